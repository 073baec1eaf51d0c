// Every field of the selected track, and its shown key.

import { selectField, switchField } from '../controls/choice.js';
import { colorField } from '../controls/color.js';
import { easingEditor } from '../controls/easing.js';
import { numberField } from '../controls/number.js';
import { pairField } from '../controls/pair.js';
import { asList, valueAt } from '../json/values.js';
import { player } from '../model/player.js';
import { TRACK } from '../model/schema.js';
import { select, selection } from '../model/selection.js';
import { addKey, bindKey, bindTrack, removeKey, selectedTrack, shownKey, trackType } from '../model/tracks.js';
import { iconButton } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { group, live, rebuilt, shownIf } from '../ui/view.js';
import { labelOf } from '../ui/wording.js';
import { form, partOf, row, section } from './fields.js';
import { SECONDS } from './hints.js';

/** @type {Record<string, string[]>} The fields that only some types of track use. */
const OWN_FIELDS = {
  opacity: ['invert_opacity'],
  wipe: ['group', 'angle', 'softness'],
  shine: ['group', 'angle', 'band_width', 'band_color'],
  scramble: ['characters'],
};

const VARIATIONS = ['fixed', 'random', 'spread', 'wiggle'].map((value) => ({ value, label: labelOf(value) }));

const keyCount = () => selectedTrack()?.motion?.keys.length ?? 0;

/** @param {TrackOutline} track */
export function trackSections({ type }) {
  const bind = (/** @type {string} */ name) =>
    name === 'duration' ? { ...bindTrack(name), fallback: () => selectedTrack()?.motion?.duration } : bindTrack(name);
  const fields = form(TRACK, bind);
  const under = (/** @type {string} */ mode, /** @type {string} */ value, /** @type {string[]} */ ...names) =>
    shownIf(() => selectedTrack()?.options[mode] === value, group('stack', ...fields.rows(...names)));
  const own = [...(OWN_FIELDS[type] ?? []), ...(trackType(type).kind === 'color' ? ['color_space'] : [])];
  return [
    shownIf(() => keyCount() > 0, section('Key', keyRows(type))),
    section('Timing', [
      ...fields.rows('start_time', 'duration', 'character_delay', 'stagger_easing', 'timing_mode'),
      under('timing_mode', 'total_duration', 'total_text_duration'),
      ...fields.rows('loop', 'fill'),
    ]),
    section('Characters', [
      ...fields.rows('unit', 'order', 'application_mode'),
      under('application_mode', 'interval', 'application_interval', 'apply_to_first_char'),
      under('application_mode', 'random', 'random_probability'),
      fields.row('range'),
    ]),
    section('Effect', fields.rows('weight', 'blend_mode', ...own)),
    section(
      'More',
      fields.rest('type', 'from', 'to', 'value', 'keyframes', 'color_space', ...Object.values(OWN_FIELDS).flat()),
      { open: false },
    ),
  ];
}

/** @param {string} type */
function keyRows(type) {
  const go = (/** @type {number} */ by) => select({ ...selection(), key: (shownKey() + by + keyCount()) % keyCount() });
  const remove = iconButton('minus', 'Remove the key', () => removeKey(shownKey()), 'Delete');
  const stepper = group(
    'row stepper',
    iconButton('previous', 'Previous key', () => go(-1)),
    live(h('span'), (element) => (element.textContent = `${shownKey() + 1} of ${keyCount()}`)),
    iconButton('next', 'Next key', () => go(1)),
    h('span', 'grow'),
    iconButton('plus', 'Add a key at the playhead', () => addKey(player.time), 'K'),
    live(remove, () => (remove.disabled = keyCount() < 2)),
  );
  const leadsOn = () =>
    selectedTrack()?.motion?.keys.some(({ time }, _, keys) => time > keys[shownKey()].time) ?? false;
  return [
    stepper,
    row('Time', numberField('Key time', bindKey('time'), SECONDS), "From the unit's start"),
    valueRows(type, bindKey('value')),
    shownIf(leadsOn, easingEditor(bindKey('interp'))),
    tangentRow('Slope in', type, 'in_tangent', -1),
    tangentRow('Slope out', type, 'out_tangent', 0),
  ];
}

/**
 * Only a `cubic` segment has slopes.
 * @param {string} label
 * @param {string} type
 * @param {'in_tangent' | 'out_tangent'} field
 * @param {number} offset From the shown key to the one that the segment leaves.
 */
function tangentRow(label, type, field, offset) {
  const { kind } = trackType(type);
  const isSpline = () => {
    const key = selectedTrack()?.motion?.keys[shownKey() + offset];
    return kind !== 'color' && key !== undefined && (key.interp ?? selectedTrack()?.options.interp) === 'cubic';
  };
  const binding = bindKey(field);
  const slope = kind === 'vector' ? { ...binding, fallback: () => binding.fallback?.() ?? 0 } : binding;
  return shownIf(isSpline, row(label, valueControl(label, type, slope), 'In value per second'));
}

/**
 * One value, or several among which each unit finds its own.
 * @param {string} type
 * @param {Binding} value
 */
function valueRows(type, value) {
  const variation = () =>
    VARIATIONS.find((choice) => valueAt(value.get(), [choice.value]) !== undefined)?.value ?? 'fixed';
  const values = () => (variation() === 'fixed' ? [value.get() ?? 0] : asList(valueAt(value.get(), [variation()])));
  const vary = (/** @type {Json | undefined} */ kind) =>
    value.set(
      kind === 'fixed' ? values()[0] : { [String(kind)]: [values()[0], values()[1] ?? trackType(type).identity] },
    );
  const valueRow = (/** @type {string} */ label, /** @type {Binding} */ binding) =>
    row(label, valueControl(label, type, binding));
  const listed = (/** @type {Json} */ _, /** @type {number} */ index) =>
    valueRow(`Value ${index + 1}`, partOf(partOf(value, variation()), index));
  const frequency = { ...partOf(value, 'frequency'), fallback: () => 2 };
  return rebuilt(
    'stack',
    () => [variation(), values().length],
    () => [
      ...(variation() === 'fixed' ? [valueRow('Value', value)] : values().map(listed)),
      row(
        'By unit',
        selectField('By unit', { get: variation, set: vary }, VARIATIONS),
        'Whether each unit gets a value of its own',
      ),
      variation() === 'wiggle' &&
        row('Jumps', switchField('Jumps', partOf(value, 'hold')), 'It jumps and does not glide'),
      variation() === 'wiggle' &&
        row('Frequency', numberField('Frequency', frequency, { unit: 'Hz', step: 0.1, min: 0 })),
    ],
  );
}

/**
 * @param {string} label
 * @param {string} type
 * @param {Binding} binding
 */
function valueControl(label, type, binding) {
  const { kind, is_px: isPx } = trackType(type);
  if (kind === 'color') return colorField(label, binding);
  const isAngle = /^(rotation|shear)/.test(type);
  const step = isPx || isAngle || type === 'font_variation' || type === 'scramble' ? 1 : 0.01;
  if (kind === 'vector') return pairField(label, binding, { step });
  return numberField(label, binding, { step, unit: isPx ? 'px' : (isAngle && '°') || undefined });
}
