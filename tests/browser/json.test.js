// The page's edits of a JSON text. They need no browser.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  copyItem,
  insertValue,
  moveItem,
  moveValue,
  removeValue,
  renameField,
  setValue,
} from '../../src/studio/web/json/edit.js';
import { parse } from '../../src/studio/web/json/parse.js';

test('JSON is read as people write it, and a broken text is not', () => {
  assert.deepEqual(parse(`{ // a\n size: [.5, +1,], 'it\\'s "x"': "//", /* b */ }`)?.value, {
    size: [0.5, 1],
    'it\'s "x"': '//',
  });
  for (const text of ['', '{', '[1 2]', '{"a" 1}', '{"a": }', '"open', '[1]]', '[NaN]', '['.repeat(100_000)]) {
    assert.equal(parse(text), undefined, text.slice(0, 10));
  }
});

test('a value is set in its place, however its name is spelt', () => {
  assert.equal(setValue('{ "Font Size" : 1 /* px */ }', ['font_size'], 2), '{ "Font Size" : 2 /* px */ }');
  assert.equal(setValue('{"a": 1}', ['b', 'c', 0], 2), '{"a": 1, "b": { "c": [2] }}');
  assert.equal(setValue('{"a": null}', ['a', 'b'], 2), '{"a": { "b": 2 }}');
});

test('a new field follows the layout around it, and takes no comment from the last', () => {
  assert.equal(setValue('{\n\t"a": 1 // why\n}', ['b'], 2), '{\n\t"a": 1, // why\n\t"b": 2\n}');
  assert.equal(setValue('[\n  1,\n]', [1], 2), '[\n  1,\n  2,\n]');
  assert.equal(setValue('{ // none\n}', ['a'], 1), '{ "a": 1 // none\n}');
});

test('a removed value takes its line and its comma, and leaves comments', () => {
  assert.equal(removeValue('{\n  "a": 1, // why\n  "b": 2\n}', ['b']), '{\n  "a": 1 // why\n}');
  assert.equal(removeValue('{ "a": 1, "b": 2, "c": 3 }', ['a']), '{ "b": 2, "c": 3 }');
  assert.equal(removeValue('[1, 2, 3]', [1]), '[1, 3]');
  assert.equal(removeValue('{"a": 1}', ['b', 'a']), '{"a": 1}');
});

test('a moved item takes the comments inside it', () => {
  assert.equal(moveItem('[{/* x */}, 2, "three"]', [], 0, 2), '[2, "three", {/* x */}]');
});

test('of a list or an object, only the parts that differ are written', () => {
  const size = '{ size: [\n  320, // wide\n  1.8e2 // high\n] }';
  assert.equal(setValue(size, ['size'], [640, 180]), size.replace('320', '640'));
  assert.equal(setValue("{ a: .5, /* b */ b: 'x', c: 1 }", [], { a: 0.5, b: 'y' }), '{ a: .5, /* b */ b: "y" }');
  assert.equal(renameField("{ a /* x */ : 1, 'b': 2 }", ['b'], 'c'), '{ a /* x */ : 1, "c": 2 }');
});

test('the comments above an item and after it go wherever it goes', () => {
  const list = '[ // all\n  // one\n  1, // first\n  /* two */ 2\n]';
  assert.equal(moveItem(list, [], 0, 1), '[ // all\n  /* two */ 2,\n  // one\n  1 // first\n]');
  assert.equal(insertValue(list, [0], 0), '[ // all\n  0,\n  // one\n  1, // first\n  /* two */ 2\n]');
  assert.equal(copyItem(list, [1], [2]), '[ // all\n  // one\n  1, // first\n  /* two */ 2,\n  /* two */ 2\n]');
  const tree = '[\n  // one\n  1e0,\n  [\n    2\n  ]\n]';
  const nested = '[\n  [\n    // one\n    1e0,\n    2\n  ]\n]';
  assert.equal(moveValue(tree, [0], [1, 0]), nested);
  assert.equal(moveValue(nested, [0, 0], [0]), tree);
});

test('with any spacing and comments, an edit changes only its own value', () => {
  const gaps = ['', ' ', '\n  ', ' /* c */ ', ' // c\n'];
  const comments = (/** @type {string} */ text) => text.match(/\/[/*] c/g)?.length ?? 0;
  for (let layout = 0; layout < 2 * gaps.length ** 5; layout += 1) {
    const [a, b, c, d, e] = [0, 1, 2, 3, 4].map(
      (place) => gaps[Math.floor(layout / gaps.length ** place) % gaps.length],
    );
    const text = `[${a}1${b},${c}2${d}${layout < gaps.length ** 5 ? '' : ','}${e}]`;
    /** @type {[string, number[]][]} */
    const edits = [
      [setValue(text, [2], 3), [1, 2, 3]],
      [moveItem(text, [], 0, 1), [2, 1]],
      [moveValue(text, [1], [0]), [2, 1]],
      [insertValue(text, [0], 3), [3, 1, 2]],
      [removeValue(text, [0]), [2]],
      [removeValue(text, [1]), [1]],
    ];
    for (const [edited, expected] of edits) {
      assert.deepEqual(
        [parse(edited)?.value, comments(edited)],
        [expected, comments(text)],
        JSON.stringify([text, edited]),
      );
    }
  }
});
