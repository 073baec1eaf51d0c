// Every field of the selected track, and its shown key.

import { easingEditor } from '../controls/easing.js';
import { numberField } from '../controls/number.js';
import { addKey, bindKey, removeKey, shownKey } from '../model/keys.js';
import { player } from '../model/player.js';
import { bindPreset } from '../model/presets.js';
import { TRACK } from '../model/schema.js';
import { select, selection } from '../model/selection.js';
import { NEW_DURATION, bindTrack, selectedTrack, trackType } from '../model/tracks.js';
import { iconButton } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { group, live, shownIf } from '../ui/view.js';
import { form, row, section } from './fields.js';
import { SECONDS } from './hints.js';
import { rangeRows } from './ranges.js';
import { valueControl, valueRows } from './values.js';

/** @type {Record<string, string[]>} The fields that only some types of track use. */
const OWN_FIELDS = {
  opacity: ['invert_opacity'],
  wipe: ['group', 'angle', 'softness', 'roughness', 'wavelength', 'band_color', 'band_width'],
  radial: ['group', 'origin'],
  wave: ['group', 'angle', 'wavelength'],
  bulge: ['group', 'origin', 'radius', 'angle'],
  twist: ['group', 'origin', 'radius'],
  turbulence: ['group', 'wavelength'],
  drip: ['wavelength'],
  envelope: ['group', 'origin', 'angle'],
  write: ['group', 'softness'],
  shine: ['group', 'angle', 'band_width', 'band_color'],
  scramble: ['characters'],
  count: ['count_mode'],
};

/** @type {Record<string, import('./hints.js').Hint>} */
const TRACK_HINTS = { radius: { unit: 'em', step: 0.05, min: 0.01, from: 1 } };

/** Gives the selected track's duration. One that has none gets one, for a value that moves by itself. */
function giveLength() {
  const duration = selectedTrack()?.motion?.duration;
  if (!duration) bindTrack('duration').set(NEW_DURATION);
  return duration || NEW_DURATION;
}

const keyCount = () => selectedTrack()?.motion?.keys.length ?? 0;

/** @param {TrackOutline} track */
export function trackSections({ type }) {
  const bind = (/** @type {string} */ name) =>
    name === 'duration' ? { ...bindTrack(name), fallback: () => selectedTrack()?.motion?.duration } : bindTrack(name);
  const fields = form(TRACK, bind, TRACK_HINTS);
  const under = (/** @type {string} */ mode, /** @type {string} */ value, /** @type {string[]} */ ...names) =>
    shownIf(() => selectedTrack()?.options[mode] === value, group('stack', ...fields.rows(...names)));
  const own = [...(OWN_FIELDS[type] ?? []), ...(trackType(type).kind === 'color' ? ['color_space'] : [])];
  return [
    shownIf(() => keyCount() > 0, section('Key', keyRows(type))),
    section('Timing', [
      ...fields.rows('start_time', 'duration', 'character_delay', 'stagger_easing', 'timing_mode'),
      shownIf(
        () => (selectedTrack()?.options.timing_mode ?? 'per_character_duration') !== 'per_character_duration',
        group('stack', ...fields.rows('total_text_duration')),
      ),
      ...fields.rows('loop', 'fill'),
    ]),
    section('Characters', [
      ...fields.rows('unit', 'order', 'application_mode'),
      under('application_mode', 'interval', 'application_interval', 'apply_to_first_char'),
      under('application_mode', 'random', 'random_probability'),
      rangeRows({ ...fields.binding('range'), usual: bindPreset(['defaults', 'range']).get }, giveLength),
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
    selectedTrack()?.motion?.keys.some(({ time }, _, keys) => time > (keys[shownKey()]?.time ?? Infinity)) ?? false;
  return [
    stepper,
    row('Time', numberField('Key time', bindKey('time'), SECONDS), "From the unit's start"),
    valueRows(type, bindKey('value'), giveLength),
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
