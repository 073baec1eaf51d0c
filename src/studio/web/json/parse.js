// Reads JSON into values that know their place in the text. The engine explains faults, so this only notices them.

import { isMeaningful, tokenize } from './tokens.js';

/** @import { Token } from './tokens.js' */
/** @typedef {{ key: string | number, start: number, node: JsonNode, comma?: number }} Member */
/** @typedef {{ value: Json, start: number, end: number, members: Member[] }} JsonNode */

/** @type {Map<string, Json>} */
const WORDS = new Map(Object.entries({ true: true, false: false, null: null }));

/**
 * @param {string} text
 * @returns {JsonNode | undefined} Nothing, if the text is not JSON.
 */
export function parse(text) {
  const tokens = tokenize(text).filter(isMeaningful).reverse();
  try {
    const root = readValue(tokens);
    return tokens.length === 0 ? root : undefined;
  } catch {
    return undefined;
  }
}

/** @param {Token[]} tokens The next one last. */
function take(tokens) {
  const token = tokens.pop();
  if (!token) throw new SyntaxError('the text ends early');
  return token;
}

/**
 * @param {Token[]} tokens
 * @returns {JsonNode}
 */
function readValue(tokens) {
  const token = take(tokens);
  if (token.text !== '{' && token.text !== '[') {
    return { value: scalar(token), start: token.start, end: token.end, members: [] };
  }
  const isObject = token.text === '{';
  const members = readMembers(tokens, isObject);
  const value = isObject
    ? Object.fromEntries(members.map(({ key, node }) => [key, node.value]))
    : members.map(({ node }) => node.value);
  return { value, start: token.start, end: take(tokens).end, members };
}

/**
 * @param {Token[]} tokens
 * @param {boolean} isObject
 */
function readMembers(tokens, isObject) {
  const isAtEnd = () => tokens.at(-1)?.text === (isObject ? '}' : ']');
  /** @type {Member[]} */
  const members = [];
  while (!isAtEnd()) {
    const start = tokens.at(-1)?.start ?? 0;
    const key = isObject ? readKey(tokens) : members.length;
    const node = readValue(tokens);
    const comma = isAtEnd() ? undefined : take(tokens);
    if (comma && comma.text !== ',') throw new SyntaxError('a comma is missing');
    members.push({ key, start, node, comma: comma?.start });
  }
  return members;
}

/** @param {Token[]} tokens */
function readKey(tokens) {
  const name = take(tokens);
  if (name.kind === 'mark' || take(tokens).text !== ':') throw new SyntaxError('a name is missing');
  return name.kind === 'string' ? String(scalar(name)) : name.text;
}

/**
 * @param {Token} token
 * @returns {Json}
 */
function scalar({ kind, text }) {
  if (kind === 'string') {
    const requoted = () =>
      text.replace(/\\'|\\.|["']/g, (part) => ({ "\\'": "'", '"': '\\"', "'": '"' })[part] ?? part);
    return JSON.parse((text.startsWith('"') ? text : requoted()).replaceAll('\t', '\\t'));
  }
  const value = WORDS.has(text) ? WORDS.get(text) : Number(text);
  if (value === undefined || Number.isNaN(value)) throw new SyntaxError('this is no value');
  return value;
}
