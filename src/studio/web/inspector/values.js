// Controls for a track's value: one for all units, or one that each unit finds by chance, by its place or by a formula.

import { selectField, switchField } from '../controls/choice.js';
import { colorField } from '../controls/color.js';
import { numberField } from '../controls/number.js';
import { pairField } from '../controls/pair.js';
import { textField } from '../controls/text.js';
import { asList, sameValue, valueAt } from '../json/values.js';
import { startOf, trackType } from '../model/tracks.js';
import { h } from '../ui/dom.js';
import { group, rebuilt } from '../ui/view.js';
import { partOf, row } from './fields.js';
import { listRows } from './lists.js';

const VARIATIONS = [
  { value: 'fixed', label: 'Fixed', hint: 'The same for all' },
  { value: 'random', label: 'Random', hint: 'Each draws its own, between two values' },
  { value: 'spread', label: 'Spread', hint: 'From the first to the last' },
  { value: 'wiggle', label: 'Wiggle', hint: 'Each wanders between two values' },
  { value: 'expression', label: 'Expression', hint: 'A formula of time, place and sound' },
];

const FORMULA_NAMES = 'Use t (0 to 1), time, index, count, x, y, level or bass, as in 20 * sin(t * tau + index).';

/**
 * One formula, or one for each half of a pair.
 * @param {string} label
 * @param {Binding} expression
 * @param {string} letters Those of the halves, if it has any.
 */
export function formulaRows(label, expression, letters = '') {
  const whole = { get: expression.get, set: (/** @type {Json | undefined} */ next) => expression.set(next ?? 0) };
  const half = (/** @type {string} */ letter, /** @type {number} */ index) => {
    const both = () => [0, 1].map((which) => asList(whole.get()).at(-which) ?? 0);
    const binding = {
      get: () => both()[index],
      set: (/** @type {Json | undefined} */ next) => whole.set(both().with(index, next ?? 0)),
    };
    return row(`${label} ${letter}`, textField(`${label} ${letter}`, binding));
  };
  const fields = letters ? [...letters].map(half) : [row(label, textField(label, whole))];
  return group('stack formula', ...fields, h('p', 'note', FORMULA_NAMES));
}

/**
 * @param {string} type
 * @param {Binding} value
 * @param {() => void} [giveLength] Called when the value becomes one that needs its track to have a duration.
 */
export function valueRows(type, value, giveLength) {
  const { kind, identity } = trackType(type);
  const variation = () =>
    VARIATIONS.find((choice) => valueAt(value.get(), [choice.value]) !== undefined)?.value ?? 'fixed';
  const varied = () => partOf(value, variation());
  const vary = (/** @type {Json | undefined} */ next) => {
    const listed = variation() === 'expression' ? [] : asList(varied().get());
    const values = variation() === 'fixed' ? [value.get() ?? 0] : listed;
    const [first = identity] = values;
    const isAtRest = asList(first).every((lane) => asList(identity).every((rest) => sameValue(lane, rest)));
    const second = values[1] ?? (isAtRest ? (type === 'opacity' ? 0.4 : startOf(type)) : identity);
    if (next === 'wiggle' || next === 'expression') giveLength?.();
    // A colour's text is no formula, so that starts as white.
    if (next === 'expression') value.set({ expression: kind === 'color' ? 1 : first });
    else value.set(next === 'fixed' ? first : { [String(next)]: [first, second] });
  };
  const valueRow = (/** @type {string} */ label, /** @type {Binding} */ binding) =>
    row(label, valueControl(label, type, binding));
  const spread = () =>
    listRows(varied(), {
      noun: 'value',
      least: 2,
      item: (item, index, remove) =>
        row(`Value ${index + 1}`, group('row', valueControl(`Value ${index + 1}`, type, item), remove)),
      make: (_, add) => add(asList(varied().get())[0]),
    });
  const ends = () => [0, 1].map((index) => valueRow(`Value ${index + 1}`, partOf(varied(), index)));
  const frequency = { ...partOf(value, 'frequency'), fallback: () => 2 };
  return rebuilt('stack', variation, () => [
    variation() === 'fixed' && valueRow('Value', value),
    variation() === 'spread' && spread(),
    variation() === 'expression' && formulaRows('Formula', varied(), kind === 'vector' ? 'XY' : ''),
    ...(['random', 'wiggle'].includes(variation()) ? ends() : []),
    row(
      'By unit',
      selectField('By unit', { get: variation, set: vary }, VARIATIONS),
      'Whether each unit gets a value of its own',
    ),
    variation() === 'wiggle' &&
      row('Jumps', switchField('Jumps', partOf(value, 'hold')), 'It jumps and does not glide'),
    variation() === 'wiggle' &&
      row('Frequency', numberField('Frequency', frequency, { unit: 'Hz', step: 0.1, min: 0 })),
  ]);
}

/**
 * @param {string} label
 * @param {string} type
 * @param {Binding} binding
 */
export function valueControl(label, type, binding) {
  const { kind, identity, is_px: isPx } = trackType(type);
  if (kind === 'color') return colorField(label, binding);
  const isAngle = /^(rotation|shear|twist)|_angle$/.test(type);
  const step = isPx || isAngle || type === 'font_variation' || type === 'scramble' ? 1 : 0.01;
  if (kind === 'vector') return pairField(label, { ...binding, usual: () => identity }, { step });
  return numberField(label, binding, { step, unit: isPx ? 'px' : (isAngle && '°') || undefined });
}
