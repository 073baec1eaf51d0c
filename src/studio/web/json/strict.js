// The engine also reads single quotes, bare names and numbers such as `.5`, which `jsonc-parser` does not.

/** A comment, a string in either kind of quotes, a word with the colon that makes it a name, or an unusual space. */
const PIECE =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|[^\s{}[\]:,"'/]+(?=((?:\s|\/\*[^*]*\*\/)*:)?)|[^\S \t\n]/g;

/**
 * @param {string} piece
 * @param {boolean} isName
 */
function rewrite(piece, isName) {
  if (piece[0] === '/') return piece;
  if (piece[0] === '"') return piece.replaceAll('\t', '\\t');
  if (piece[0] === "'")
    return piece.replace(/\\.|["'\t]/g, (part) => ({ "\\'": "'", '"': '\\"', "'": '"', '\t': '\\t' })[part] ?? part);
  if (piece.trim() === '') return ' ';
  if (isName) return JSON.stringify(piece);
  return Number.isFinite(Number(piece)) ? String(Number(piece)) : piece;
}

/**
 * The same value as JSON with comments, and the way from an offset in that back to one in `text`.
 * @param {string} text
 */
export function toStrict(text) {
  /** @type {number[]} Where each piece that changed its length ends in the strict text, in order. */
  const ends = [];
  /** @type {number[]} By how much the text has grown up to there. */
  const growths = [0];
  const strict = text.replace(PIECE, (piece, colon, offset) => {
    const next = rewrite(piece, colon !== undefined);
    if (next.length === piece.length) return next;
    ends.push(offset + growths[ends.length] + next.length);
    growths.push(growths[ends.length - 1] + next.length - piece.length);
    return next;
  });
  let passed = 0;
  /** @param {number} offset That of a token's start or end, and no less than the last one. */
  const original = (offset) => {
    while (ends[passed] <= offset) passed += 1;
    return offset - growths[passed];
  };
  return { strict, original };
}
