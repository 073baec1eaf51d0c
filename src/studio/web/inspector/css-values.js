// Takes apart the usual forms of the CSS that a style holds. What they cannot read is edited as text.

import { readColor } from '../controls/color-values.js';
import { asList } from '../json/values.js';

/** @typedef {{ lengths: number[], color?: string }} Effect A shadow or a glow. */
/** @typedef {{ kind: string, angle?: number, stops: { color: string, place: string }[] }} Gradient */

/**
 * @param {string} text
 * @param {RegExp} separator It does not count inside brackets.
 */
export function split(text, separator) {
  const parts = [''];
  let depth = 0;
  for (const character of text) {
    depth += Number(character === '(') - Number(character === ')');
    if (depth === 0 && separator.test(character)) parts.push('');
    else parts[parts.length - 1] += character;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/**
 * @param {Json | undefined} value
 * @returns {Effect | undefined} Nothing, unless there is exactly one.
 */
export function readEffect(value) {
  const effects = asList(value).flatMap((item) => split(String(item), /,/));
  if (effects.length !== 1 || effects[0] === 'none') return undefined;
  const words = split(effects[0], /\s/);
  const isLength = (/** @type {string} */ word) => /^[-+]?[\d.]+px$|^[-+]?(\d{1,5}|\d*\.\d+)$/.test(word);
  const others = words.filter((word) => !isLength(word));
  if (others.length > 1 || !others.every(readColor)) return undefined;
  return { lengths: words.filter(isLength).map(parseFloat), color: others[0] };
}

/** @param {Effect} effect */
export function writeEffect({ lengths, color }) {
  return [...lengths.map((length) => `${length}px`), color].filter(Boolean).join(' ');
}

/**
 * @param {Json | undefined} value
 * @returns {Gradient | undefined}
 */
export function readGradient(value) {
  const [, kind, inside] = /^(linear|radial)-gradient\((.*)\)$/.exec(String(value)) ?? [];
  if (!kind) return undefined;
  const parts = split(inside, /,/);
  const angle = /^-?[\d.]+deg$/.test(parts[0]) ? parseFloat(parts.shift() ?? '') : undefined;
  const stops = parts.map((part) => split(part, /\s/)).map(([color, ...place]) => ({ color, place: place.join(' ') }));
  return stops.every(({ color }) => readColor(color)) ? { kind, angle, stops } : undefined;
}

/** @param {Gradient} gradient */
export function writeGradient({ kind, angle, stops }) {
  const direction = kind === 'linear' && angle !== undefined ? [`${angle}deg`] : [];
  return `${kind}-gradient(${[...direction, ...stops.map(({ color, place }) => `${color} ${place}`.trim())].join(', ')})`;
}
