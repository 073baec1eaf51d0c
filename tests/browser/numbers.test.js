// Numbers as people type them. It needs no browser.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { readNumber } from '../../src/studio/web/controls/number-values.js';

const SECONDS = { unit: 's', step: 0.01, fps: 25 };

test('a number is read as it is meant', () => {
  /** @type {[string, number, object?][]} */
  const cases = [
    ['30000/1001', 30000 / 1001, { unit: 'fps' }],
    ['1/30', 1 / 30, SECONDS],
    ['1,280', 1280],
    ['1 280 px', 1280],
    ['1,280.5', 1280.5],
    ['1,5', 1.5],
    ['0,125', 0.125, SECONDS],
    ['0:05', 5, SECONDS],
    ['1:02.5', 62.5, SECONDS],
    ['250ms', 0.25, SECONDS],
    ['1s + 25f', 2, SECONDS],
    ['50%', 0.5, { max: 1 }],
    ['−(2 + 4) * .5', -3],
    ['1.8e2', 180],
    ['１２．５', 12.5],
  ];
  for (const [text, value, field] of cases) assert.equal(readNumber(text, field), value, text);
});

test('what is no number, or may be either of two, is refused', () => {
  for (const text of [
    '',
    'x',
    '12abc',
    '1/0',
    '0:05',
    '1.2.3',
    '1,2,3',
    '(1',
    '1 2',
    '50%',
    '0x10',
    '('.repeat(99_999),
  ])
    assert.equal(readNumber(text), undefined, text.slice(0, 9));
  for (const text of ['1,250', '0:99', '5px']) assert.equal(readNumber(text, SECONDS), undefined, text);
});
