// Names, numbers and messages, as people read them.

import { h } from './dom.js';

/**
 * `fill_color` gives "Fill colour".
 * @param {string} name
 */
export function labelOf(name) {
  const words = name
    .replace(/[-_]/g, ' ')
    .replace(/\bcolor\b/, 'colour')
    .replace(/\bcenter\b/, 'centre');
  return sentence(words.replace(/\b[xy]$|\b3d\b/, (part) => part.toUpperCase()));
}

/** @param {string} text One that starts with a file's name, or the like, stays as it is. */
export function sentence(text) {
  return /^\S*[./_]\S/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * A message and its help, with what the engine quotes in backticks set as code.
 * @param {Problem} problem
 */
export function explanation({ message, help }) {
  const prose = (/** @type {string} */ text) =>
    sentence(text)
      .split('`')
      .map((part, index) => (index % 2 ? h('code', {}, part) : part));
  return h('span', 'explanation', ...prose(message), help && h('span', 'muted', ...prose(help)));
}

/**
 * @param {number} value
 * @param {number} decimals
 */
export function round(value, decimals = 3) {
  return Number(value.toFixed(decimals));
}
