// Controls for a fill, a shadow and a glow.

import { selectField } from '../controls/choice.js';
import { colorField } from '../controls/color.js';
import { numberField } from '../controls/number.js';
import { pairField } from '../controls/pair.js';
import { textField } from '../controls/text.js';
import { asList } from '../json/values.js';
import { chooseFile } from '../model/media.js';
import { iconButton } from '../ui/buttons.js';
import { group, rebuilt } from '../ui/view.js';
import { readEffect, readGradient, writeEffect, writeGradient } from './css-values.js';
import { remembered, row, valueSwitch } from './fields.js';

/** @import { Gradient } from './css-values.js' */

const FILLS = [
  { value: 'solid', label: 'Solid' },
  { value: 'linear', label: 'Linear gradient' },
  { value: 'radial', label: 'Radial gradient' },
  { value: 'picture', label: 'Picture…' },
];

/** @type {Gradient} */
const FIRST_GRADIENT = {
  kind: 'linear',
  angle: 90,
  stops: ['#ffd84d', '#ff5c8a'].map((color) => ({ color, place: '' })),
};

/**
 * @param {Binding} fill A gradient or a picture in place of the colour.
 * @param {{ color: () => View, picture: () => View }} rows The controls of a plain colour, and of a picture.
 */
export function fillRows(fill, rows) {
  const gradient = () => readGradient(fill.get());
  const isPicture = () => String(fill.get()).startsWith('url(');
  const kind = () => (isPicture() ? 'picture' : fill.get() ? gradient()?.kind : 'solid');
  const memory = remembered('Fill', fill);
  /** @type {number | undefined} */
  let lastAngle;
  const change = (/** @type {Partial<Gradient>} */ parts) => {
    const next = { ...(gradient() ?? readGradient(memory.last()) ?? FIRST_GRADIENT), ...parts };
    // A radial gradient is written with no angle.
    if (next.angle !== undefined) lastAngle = next.angle;
    fill.set(writeGradient({ ...next, angle: parts.kind ? lastAngle : next.angle }));
  };
  const choose = (/** @type {Json | undefined} */ next) => {
    if (next === 'picture') chooseFile(['picture'], ({ name }) => fill.set(`url(${name})`));
    else if (next === 'solid') memory.remove();
    else change({ kind: String(next) });
  };
  const angle = {
    get: () => gradient()?.angle,
    fallback: () => 180,
    set: (/** @type {Json | undefined} */ next) => change({ angle: Number(next ?? 180) }),
  };
  return rebuilt(
    'stack',
    () => [kind(), gradient()?.stops.length],
    () => [
      row('Fill', selectField('Fill', { get: kind, set: choose }, FILLS, { unset: 'Custom' })),
      kind() === 'solid' && rows.color(),
      kind() === 'picture' && rows.picture(),
      kind() === undefined && row('CSS', textField('Fill as CSS', fill)),
      kind() === 'linear' && row('Angle', numberField('Angle', angle, { unit: '°' })),
      ...(gradient()?.stops ?? []).map((_, index) =>
        stopRow(
          index,
          () => gradient()?.stops ?? [],
          (stops) => change({ stops }),
        ),
      ),
    ],
  );
}

/**
 * @param {number} index
 * @param {() => Gradient['stops']} stops
 * @param {(stops: Gradient['stops']) => void} setStops
 */
function stopRow(index, stops, setStops) {
  const label = `Colour ${index + 1}`;
  const set = (/** @type {Json | undefined} */ color) =>
    color && setStops(stops().with(index, { ...stops()[index], color: String(color) }));
  const add = iconButton('plus', 'Add a colour', () => setStops([...stops(), { color: '#7c8cff', place: '' }]));
  const remove = iconButton('minus', `Remove ${label.toLowerCase()}`, () => setStops(stops().toSpliced(index, 1)));
  remove.disabled = stops().length <= 2;
  return row(
    label,
    group('row', colorField(label, { get: () => stops()[index]?.color, set }), index === 0 ? add : remove),
  );
}

/** @param {Binding} shadow */
export function shadowRows(shadow) {
  return effectRows('Shadow', shadow, '0px 8px 24px #000000aa', (lengths) => [
    row('Offset', pairField('Shadow offset', lengths(0, 2))),
    row('Blur', numberField('Shadow blur', lengths(2, 1), { unit: 'px', min: 0, max: 1000 })),
  ]);
}

/** @param {Binding} glow */
export function glowRows(glow) {
  return effectRows('Glow', glow, '32px #7c8cff', (lengths) => [
    row('Radius', numberField('Glow radius', lengths(0, 1), { unit: 'px', min: 0, max: 1000 })),
  ]);
}

/**
 * A switch, and under it the controls of one effect, or the text of several.
 * @param {string} label
 * @param {Binding} binding
 * @param {string} first What the switch turns on.
 * @param {(lengths: (start: number, count: number) => Binding) => View[]} lengthRows
 */
function effectRows(label, binding, first, lengthRows) {
  const isOn = () => asList(binding.get()).some((effect) => effect !== 'none');
  const effect = () => readEffect(binding.get()) ?? { lengths: [] };
  const lengths = (/** @type {number} */ start, /** @type {number} */ count) => ({
    get: () => (count === 1 ? effect().lengths[start] : effect().lengths.slice(start, start + count)),
    fallback: () => 0,
    set: (/** @type {Json | undefined} */ value) => {
      const numbers = value === undefined ? Array(count).fill(0) : asList(value).map(Number);
      binding.set(writeEffect({ ...effect(), lengths: effect().lengths.toSpliced(start, count, ...numbers) }));
    },
  });
  const color = {
    get: () => effect().color,
    set: (/** @type {Json | undefined} */ value) => binding.set(writeEffect({ ...effect(), color: value?.toString() })),
  };
  const details = () =>
    readEffect(binding.get())
      ? [...lengthRows(lengths), row('Colour', colorField(`${label} colour`, color))]
      : [textField(label, binding)];
  return group(
    '',
    row(label, valueSwitch(label, binding, isOn, first)),
    rebuilt(
      'stack nested',
      () => [isOn(), !readEffect(binding.get())],
      () => (isOn() ? details() : []),
    ),
  );
}
