// Changes one value in a JSON text. All other characters stay: comments, layout, and fields of any name.

import { format, formatInline } from './format.js';
import { parse } from './parse.js';
import { isObject, sameName } from './values.js';

/** @import { JsonNode, Member } from './parse.js' */

/** The rest of a line, if it holds nothing or only a comment. */
const LINE_END = /^[ \t]*(\/\/.*|\/\*.*?\*\/[ \t]*)?(?=\n)/;

/**
 * Sets the value at `path`, and makes any objects on the way. The index after a list's last appends.
 * @param {string} text
 * @param {Path} path
 * @param {Json} value
 */
export function setValue(text, path, value) {
  const { node, rest } = descend(text, path);
  const [key, ...deeper] = rest;
  if (typeof key === 'number' ? Array.isArray(node.value) : key !== undefined && isObject(node.value)) {
    return append(text, node, key, nest(deeper, value));
  }
  return splice(text, node.start, node.end, formatAt(text, node.start, nest(rest, value)));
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
 * Moves an item of the list at `path`, with the comments inside it.
 * @param {string} text
 * @param {Path} path
 * @param {number} from
 * @param {number} to
 */
export function moveItem(text, path, from, to) {
  const places = descend(text, path).node.members.map(({ node }) => node);
  const items = places.map(({ start, end }) => text.slice(start, end));
  items.splice(to, 0, ...items.splice(from, 1));
  return places.reduceRight((result, { start, end }, index) => splice(result, start, end, items[index]), text);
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
  return node.members.find(({ key }) => typeof key === typeof step && sameName(key, step));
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
