// Controls for values of several parts: pairs of lengths, and CSS such as `40px 45deg #654`.

import { segments } from '../controls/choice.js';
import { colorField } from '../controls/color.js';
import { listField } from '../controls/list.js';
import { numberField } from '../controls/number.js';
import { pairField } from '../controls/pair.js';
import { asList } from '../json/values.js';
import { pairOf } from '../model/placement.js';
import { group, shownIf } from '../ui/view.js';
import { labelOf } from '../ui/wording.js';
import { split } from './css-values.js';
import { row, valueSwitch } from './fields.js';

/**
 * @typedef {object} Part One word of a CSS value. It is a number with a unit, one of some words, or else a colour.
 * @property {string} label
 * @property {'px' | 'deg'} [unit]
 * @property {string[]} [words] The first is the usual one.
 * @property {Json} [usual]
 */

/**
 * Each may be a percentage of the canvas.
 * @param {string} letters
 * @param {{ isPadding?: boolean, takesNull?: boolean, min?: number }} [options]
 */
export function lengthPair(letters, { isPadding = false, takesNull = false, min } = {}) {
  return (/** @type {string} */ label, /** @type {Binding} */ binding) => {
    const lanes = (/** @type {Json | undefined} */ value) =>
      value === undefined || value === null ? undefined : pairOf(value, isPadding);
    const set = (/** @type {Json | undefined} */ pair) => {
      const given = asList(pair).filter((lane) => lane !== null);
      binding.set(given.length === 0 ? undefined : takesNull ? pair : asList(pair).map((lane) => lane ?? given[0]));
    };
    const pair = { get: () => lanes(binding.get()), fallback: () => lanes(binding.fallback?.()), set };
    return pairField(label, takesNull ? { ...pair, usual: () => [null, null] } : pair, { percent: true, min }, letters);
  };
}

/**
 * The word of each part, in their order.
 * @param {Json | undefined} value
 * @param {Part[]} parts
 */
function wordsOf(value, parts) {
  /** @type {(string | undefined)[]} */
  const found = parts.map(() => undefined);
  for (const word of typeof value === 'boolean' ? [] : split(String(value ?? ''), /\s/)) {
    const isNumber = /^[-+.\d]/.test(word);
    const fits = (/** @type {Part} */ { unit, words }, /** @type {number} */ index) =>
      found[index] === undefined &&
      (words ? words.includes(word) : isNumber ? unit && (unit === 'deg' || !/deg$/.test(word)) : !unit);
    found[parts.findIndex(fits)] = word;
  }
  return found;
}

/**
 * @param {string} label
 * @param {Binding} whole
 * @param {Part[]} parts
 * @param {number} index
 */
function partControl(label, whole, parts, index) {
  const { unit, words, usual = words?.[0] } = parts[index];
  const word = () => wordsOf(whole.get(), parts)[index];
  const set = (/** @type {Json | undefined} */ value) => {
    // A value starts with its first part.
    const next = value ?? (index === 0 ? usual : undefined);
    const written = typeof next === 'number' ? `${next}${unit}` : next?.toString();
    whole.set(wordsOf(whole.get(), parts).with(index, written).filter(Boolean).join(' '));
  };
  const binding = { get: word, set, fallback: () => usual };
  if (words)
    return segments(
      label,
      binding,
      words.map((value) => ({ value, label: labelOf(value) })),
    );
  if (!unit) return colorField(label, binding);
  const number = { ...binding, get: () => (word() === undefined ? undefined : parseFloat(word() ?? '')) };
  return numberField(label, number, unit === 'px' ? { unit, min: 0 } : { unit: '°', min: -360, max: 360 });
}

/**
 * A switch, and under it a row for each part.
 * @param {string} label
 * @param {Binding} binding
 * @param {string} first What the switch turns on, unless it has turned another value off.
 * @param {Part[]} parts
 */
export function compoundRows(label, binding, first, parts) {
  const isOn = () => ![undefined, null, false, 'none'].includes(/** @type {string} */ (binding.get()));
  const rows = parts.map((part, index) =>
    row(part.label, partControl(`${label} ${part.label.toLowerCase()}`, binding, parts, index)),
  );
  return group(
    'stack',
    row(label, valueSwitch(label, binding, isOn, first)),
    shownIf(isOn, group('stack nested', ...rows)),
  );
}

/** @type {Part[]} */
const STROKE = [
  { label: 'Width', unit: 'px', usual: 4 },
  { label: 'Colour', usual: 'black' },
];

/**
 * Strokes outside the first.
 * @param {string} label
 * @param {Binding} binding
 */
export function strokeList(label, binding) {
  const strokes = { ...binding, get: () => asList(binding.get()).flatMap((item) => split(String(item), /,/)) };
  const control = (/** @type {Binding} */ item, /** @type {string} */ name) =>
    group('stack', partControl(`${name} width`, item, STROKE, 0), partControl(`${name} colour`, item, STROKE, 1));
  return listField(label, strokes, control, ({ length }) => (length % 2 ? '4px #000000' : '4px #ff5c8a'), 'stroke');
}
