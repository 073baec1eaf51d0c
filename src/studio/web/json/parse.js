// Reads JSON into values that know their place in the text. The engine explains faults, so this only notices them.

import { getLocation, visit } from '../vendor/jsonc-parser.js';
import { toStrict } from './strict.js';

/** @typedef {{ key: string | number, start: number, node: JsonNode, comma?: number }} Member */
/** @typedef {{ value: Json, start: number, end: number, members: Member[] }} JsonNode */

/**
 * @param {string} text
 * @returns {JsonNode | undefined} Nothing, if the text is not JSON.
 */
export function parse(text) {
  const { strict, original } = toStrict(text);
  /** @type {JsonNode[]} Those that are not closed yet, in a list that holds the root. */
  const open = [{ value: [], start: 0, end: 0, members: [] }];
  /** @type {{ key: string, start: number } | undefined} */
  let name;
  const siblings = () => open[open.length - 1].members;
  const add = (/** @type {Json} */ value, /** @type {number} */ offset, /** @type {number} */ length) => {
    const node = { value, start: original(offset), end: original(offset + length), members: [] };
    siblings().push({ key: siblings().length, start: node.start, ...name, node });
    name = undefined;
    return node;
  };
  const begin = (/** @type {number} */ offset) => void open.push(add(null, offset, 1));
  const end = (/** @type {number} */ offset, /** @type {Json} */ value) =>
    Object.assign(open.pop() ?? {}, { value, end: original(offset + 1) });
  /** @type {Parameters<typeof visit>[1]} */
  const visitor = {
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectEnd: (offset) => end(offset, Object.fromEntries(siblings().map(({ key, node }) => [key, node.value]))),
    onArrayEnd: (offset) =>
      end(
        offset,
        siblings().map(({ node }) => node.value),
      ),
    onObjectProperty: (key, offset) => (name = { key, start: original(offset) }),
    onLiteralValue: add,
    onSeparator: (mark, offset) => mark === ',' && Object.assign(siblings().at(-1) ?? {}, { comma: original(offset) }),
    onError: () => {
      throw new SyntaxError('this is not JSON');
    },
  };
  try {
    visit(strict, visitor, { allowTrailingComma: true });
    return open[0].members[0]?.node;
  } catch {
    // Too deep a text overflows the stack, and is refused here too.
    return undefined;
  }
}

/**
 * The path of the innermost value at a place in the text. It is empty if the text is not JSON.
 * @param {string} text
 * @param {number} offset
 */
export function pathAt(text, offset) {
  const inside = (/** @type {JsonNode | undefined} */ node) =>
    node?.members.find((member) => member.start <= offset && offset < member.node.end);
  /** @type {Path} */
  const path = [];
  for (let member = inside(parse(text)); member; member = inside(member.node)) path.push(member.key);
  return path;
}

/**
 * What is being typed at the end of an unfinished text: the value at `path`, or else the last name of that path.
 * @param {string} text
 * @returns {{ path: Path, isName: boolean }}
 */
export function placeAfter(text) {
  const { strict } = toStrict(text);
  const { path, isAtPropertyKey } = getLocation(strict, strict.length);
  return { path, isName: isAtPropertyKey };
}
