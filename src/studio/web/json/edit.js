// Changes one value in a JSON text. All other characters stay: comments, layout, and fields of any name.

import { format, formatInline } from './format.js';
import { parse } from './parse.js';
import { isObject, sameName, sameValue, startsWith } from './values.js';

/** @import { JsonNode, Member } from './parse.js' */

/** The rest of a line, if it holds nothing or only a comment. */
const LINE_END = /^[ \t]*(\/\/.*|\/\*(?:(?!\*\/).)*\*\/[ \t]*)?(?=\n)/;

/**
 * Sets the value at `path`, and makes any objects on the way. The index after a list's last appends.
 * Of a list or an object that is there already, only the parts that differ are written.
 * @param {string} text
 * @param {Path} path
 * @param {Json} value
 * @returns {string}
 */
export function setValue(text, path, value) {
  const { node, rest } = descend(text, path);
  if (rest.length === 0 && sameValue(node.value, value)) return text;
  const parts = rest.length === 0 ? differences(node.value, value) : undefined;
  if (parts)
    return parts.reduce(
      (result, [step, part]) =>
        part === undefined ? removeValue(result, [...path, step]) : setValue(result, [...path, step], part),
      text,
    );
  const [key, ...deeper] = rest;
  if (typeof key === 'number' ? Array.isArray(node.value) : key !== undefined && isObject(node.value)) {
    return append(text, node, key, nest(deeper, value));
  }
  return splice(text, node.start, node.end, formatAt(text, node.start, nest(rest, value)));
}

/**
 * The members to remove and then to set, so that `old` becomes `value`. Nothing, if the two have too little in common.
 * @param {Json} old
 * @param {Json} value
 * @returns {[string | number, Json | undefined][] | undefined}
 */
function differences(old, value) {
  if (typeof old !== 'object' || typeof value !== 'object' || !old || !value) return undefined;
  if (Array.isArray(old) !== Array.isArray(value)) return undefined;
  const [before, after] = [old, value].map(
    (whole) =>
      new Map(
        /** @type {[string | number, Json][]} */ (Array.isArray(whole) ? [...whole.entries()] : Object.entries(whole)),
      ),
  );
  if (![...before.keys()].some((step) => after.has(step))) return undefined;
  const gone = [...before.keys()].filter((step) => !after.has(step)).reverse();
  const differing = [...after].filter(([step, part]) => !sameValue(before.get(step), part));
  return [...gone.map((step) => /** @type {[string | number, undefined]} */ ([step, undefined])), ...differing];
}

/**
 * Puts a new item into a list, before the one that `path` leads to.
 * @param {string} text
 * @param {Path} path
 * @param {Json} value
 */
export function insertValue(text, path, value) {
  const list = path.slice(0, -1);
  const last = membersAt(text, list).length;
  return moveItem(setValue(text, [...list, last], value), list, last, Math.min(Number(path.at(-1)), last));
}

/**
 * Gives the field at `path` another name.
 * @param {string} text
 * @param {Path} path
 * @param {string} name
 */
export function renameField(text, path, name) {
  const member = memberAt(text, path);
  const written = member && /^("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[^\s:/]+)/.exec(text.slice(member.start))?.[0];
  return written ? splice(text, member.start, member.start + written.length, JSON.stringify(name)) : text;
}

/**
 * Removes the field or the item at `path`, if it is there.
 * @param {string} text
 * @param {Path} path
 */
export function removeValue(text, path) {
  const { node: parent, rest } = descend(text, path.slice(0, -1));
  const member = rest.length === 0 ? memberOf(parent, path[path.length - 1]) : undefined;
  if (!member) return text;
  const before = text.slice(0, member.start);
  const after = withoutComma(text, member).slice(member.node.end);
  const [startsLine, endsLine] = [/\n[ \t]*$/.test(before), /^[ \t]*\n/.test(after)];
  let shorter = before.trimEnd() + after;
  if (startsLine && endsLine) shorter = before.slice(0, before.lastIndexOf('\n')) + after;
  else if (startsLine || member === parent.members[0]) shorter = before + after.trimStart();
  // If it was the last, the one before it now is.
  return member.comma === undefined ? withoutComma(shorter, parent.members.at(-2)) : shorter;
}

/**
 * @param {string} text
 * @param {Member | undefined} member
 */
function withoutComma(text, member) {
  return member?.comma === undefined ? text : splice(text, member.comma, member.comma + 1, '');
}

/**
 * Moves an item of the list at `path`, with its comments: those in it, above it, and after it on its line.
 * @param {string} text
 * @param {Path} path
 * @param {number} from
 * @param {number} to
 */
export function moveItem(text, path, from, to) {
  const places = placesOf(text, descend(text, path).node);
  const items = places.map((place) => itemIn(text, place));
  items.splice(to, 0, ...items.splice(from, 1));
  return places.reduceRight((result, place, index) => put(result, place, items[index]), text);
}

/**
 * Copies an item, as it is written and with its comments, to before the item at `to`, which may be in another list.
 * @param {string} text
 * @param {Path} from
 * @param {Path} to
 */
export function copyItem(text, from, to) {
  const source = placeAt(text, from);
  const longer = insertValue(text, to, null);
  const target = placeAt(longer, to.with(-1, Math.min(Number(to.at(-1)), membersAt(text, to.slice(0, -1)).length)));
  const { body, remark } = itemIn(text, source);
  const indented = body.replaceAll(`\n${indentAt(text, source.start)}`, `\n${indentAt(longer, target.start)}`);
  return put(longer, target, { body: indented, remark });
}

/**
 * Moves an item, with its comments, to before the item at `to`. Both paths are those before the move.
 * @param {string} text
 * @param {Path} from
 * @param {Path} to Not inside `from`.
 */
export function moveValue(text, from, to) {
  const depth = to.length - 1;
  const isPushedOn = startsWith(from, to.slice(0, depth)) && Number(from[depth]) >= Number(to[depth]);
  const source = isPushedOn ? from.with(depth, Number(from[depth]) + 1) : from;
  const copied = copyItem(text, from, to);
  return removeValue(put(copied, placeAt(copied, source), { body: 'null', remark: '' }), source);
}

/** @typedef {{ start: number, end: number, remarkStart: number, remarkEnd: number }} Place An item and its comments. */

/**
 * @param {string} text
 * @param {JsonNode} list
 * @returns {Place[]}
 */
function placesOf(text, list) {
  const remarkAt = (/** @type {number} */ offset) => LINE_END.exec(text.slice(offset))?.[0].trimEnd().length ?? 0;
  let gapStart = list.start + 1 + remarkAt(list.start + 1);
  return list.members.map(({ start, node, comma }) => {
    const above = text.slice(gapStart, start).trimStart();
    const remarkStart = comma === undefined ? node.end : comma + 1;
    gapStart = remarkStart + remarkAt(remarkStart);
    return { start: start - above.length, end: node.end, remarkStart, remarkEnd: gapStart };
  });
}

/**
 * @param {string} text
 * @param {Path} path An item's.
 */
function placeAt(text, path) {
  return placesOf(text, descend(text, path.slice(0, -1)).node)[Number(path.at(-1))];
}

/**
 * @param {string} text
 * @param {Place} place
 */
function itemIn(text, { start, end, remarkStart, remarkEnd }) {
  return { body: text.slice(start, end), remark: text.slice(remarkStart, remarkEnd) };
}

/**
 * @param {string} text
 * @param {Place} place
 * @param {{ body: string, remark: string }} item
 */
function put(text, { start, end, remarkStart, remarkEnd }, { body, remark }) {
  // Whatever follows on the line must not become part of the remark.
  const lineEnd = remark && !/^[ \t]*\n/.test(text.slice(remarkEnd)) ? `\n${indentAt(text, start)}` : '';
  return splice(splice(text, remarkStart, remarkEnd, remark + lineEnd), start, end, body);
}

/**
 * @param {string} text
 * @param {Path} path
 */
function membersAt(text, path) {
  const { node, rest } = descend(text, path);
  return rest.length === 0 ? node.members : [];
}

/**
 * @param {string} text
 * @param {Path} path
 */
function memberAt(text, path) {
  const { node, rest } = descend(text, path.slice(0, -1));
  return rest.length === 0 ? memberOf(node, path[path.length - 1]) : undefined;
}

/**
 * Follows `path` as far as the text has it.
 * @param {string} text
 * @param {Path} path
 */
function descend(text, path) {
  let node = parse(text);
  if (!node) throw new SyntaxError('Mend the JSON first.');
  for (const [index, step] of path.entries()) {
    const member = memberOf(node, step);
    if (!member) return { node, rest: path.slice(index) };
    node = member.node;
  }
  return { node, rest: [] };
}

/**
 * @param {JsonNode} node
 * @param {string | number} step
 * @returns {Member | undefined}
 */
function memberOf(node, step) {
  const exact = node.members.find(({ key }) => key === step);
  return exact ?? node.members.find(({ key }) => typeof key === typeof step && sameName(key, step));
}

/**
 * @param {Path} path
 * @param {Json} value
 */
function nest(path, value) {
  return path.reduceRight((inner, step) => (typeof step === 'number' ? [inner] : { [step]: inner }), value);
}

/**
 * @param {string} text
 * @param {JsonNode} parent
 * @param {string | number} key
 * @param {Json} value
 */
function append(text, parent, key, value) {
  const name = typeof key === 'string' ? `${JSON.stringify(key)}: ` : '';
  const last = parent.members.at(-1);
  if (!last) {
    const holdsComment = text.slice(parent.start + 1, parent.end - 1).trim() !== '';
    return holdsComment
      ? splice(text, parent.start + 1, parent.start + 1, ` ${name}${formatInline(value)}`)
      : splice(text, parent.start, parent.end, formatAt(text, parent.start, nest([key], value)));
  }
  const hasComma = last.comma !== undefined;
  const end = last.comma === undefined ? last.node.end : last.comma + 1;
  const [opening, closing] = hasComma ? ['', ','] : [',', ''];
  const hasLines = text.slice(parent.start, last.start).includes('\n');
  if (!hasLines) return splice(text, end, end, `${opening} ${name}${formatAt(text, last.start, value)}${closing}`);
  // A comment after the last member stays on that member's line.
  const remark = LINE_END.exec(text.slice(end))?.[0] ?? '';
  const line = `${indentAt(text, last.start)}${name}${formatAt(text, last.start, value)}`;
  return splice(text, end, end + remark.length, `${opening}${remark}\n${line}${closing}`);
}

/**
 * @param {string} text
 * @param {number} offset
 */
function indentAt(text, offset) {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';
}

/**
 * Writes `value` as the text around `offset` is indented.
 * @param {string} text
 * @param {number} offset
 * @param {Json} value
 */
function formatAt(text, offset, value) {
  return format(value, indentAt(text, offset), /^[ \t]+(?=\S)/m.exec(text)?.[0]);
}

/**
 * @param {string} text
 * @param {number} start
 * @param {number} end
 * @param {string} replacement
 */
function splice(text, start, end, replacement) {
  return text.slice(0, start) + replacement + text.slice(end);
}
