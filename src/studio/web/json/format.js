// Writes values as a person would: on one line where they fit.

import { isObject } from './values.js';

const LINE_WIDTH = 72;

/**
 * @param {Json} value
 * @returns {string}
 */
export function formatInline(value) {
  if (Array.isArray(value)) return `[${value.map(formatInline).join(', ')}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const fields = Object.entries(value).map(([name, field]) => `${JSON.stringify(name)}: ${formatInline(field)}`);
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
}

/**
 * @param {Json} value
 * @param {string} indent That of the line on which the value starts.
 * @param {string} step What each level adds to it.
 * @returns {string}
 */
export function format(value, indent = '', step = '  ') {
  const inline = formatInline(value);
  if (indent.length + inline.length <= LINE_WIDTH || typeof value !== 'object' || value === null) return inline;
  const inner = indent + step;
  const isList = Array.isArray(value);
  const lines = Object.entries(value).map(
    ([name, item]) => `${inner}${isList ? '' : `${JSON.stringify(name)}: `}${format(item, inner, step)}`,
  );
  return `${isList ? '[' : '{'}\n${lines.join(',\n')}\n${indent}${isList ? ']' : '}'}`;
}
