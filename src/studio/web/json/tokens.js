// Splits JSON as people write it: with comments, single quotes and bare names.

/** @typedef {'space' | 'comment' | 'string' | 'mark' | 'word'} TokenKind */
/** @typedef {{ kind: TokenKind, text: string, start: number, end: number }} Token */

/** @type {TokenKind[]} In the order of the pattern's groups. */
const KINDS = ['space', 'comment', 'string', 'mark', 'word'];
const PATTERN =
  /(\s+)|(\/\/.*|\/\*[^]*?(?:\*\/|$))|("(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?)|([{}[\]:,])|([^\s{}[\]:,"'/]+|\/)/g;

/**
 * The tokens cover all of any text, so a broken one can still be coloured.
 * @param {string} text
 * @returns {Token[]}
 */
export function tokenize(text) {
  return Array.from(text.matchAll(PATTERN), (match) => ({
    kind: KINDS[match.findLastIndex((group) => group !== undefined) - 1],
    text: match[0],
    start: match.index,
    end: match.index + match[0].length,
  }));
}

/** @param {Token} token */
export function isMeaningful(token) {
  return token.kind !== 'space' && token.kind !== 'comment';
}
