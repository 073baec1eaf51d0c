// Editing the selected preset's tracks and their keys.

import { asList } from '../json/values.js';
import { round } from '../ui/wording.js';
import { catalog } from './catalog.js';
import { bindPreset, inlinePreset, selectedPreset } from './presets.js';
import { move, read, write } from './project.js';
import { select, selection } from './selection.js';
import { durationOf, periodOf, stretch, stretchKeys } from './track-time.js';

/** @import { PlacedTrack } from './track-time.js' */

/** @type {Record<string, Json>} Where a new track starts from, for the types that `startOf` would not show well. */
const STARTS = {
  rotation: -30,
  translation: [0, 60],
  shear: [-25, 0],
  shadow_offset: [8, 8],
  blur: 12,
  stroke_width: 4,
  shadow_blur: 16,
  line_spacing: 40,
  rotation_x: 90,
  rotation_y: 90,
  font_variation: [300, 0],
  scramble: 8,
  path_offset: -200,
  image_offset: [1, 0],
  size: [0, 1],
  bevel: 6,
  long_shadow: 200,
  depth_angle: 90,
  light_angle: 180,
  radial: [1, 0],
  wave: [0.15, 0],
  bulge: [0.6, 0],
  twist: 90,
  turbulence: [0.06, 0],
  drip: [0.4, 0.05],
  envelope: [0.3, 0.3],
  mosaic: 0.15,
  pivot: [0.5, 1],
};

export const NEW_DURATION = 0.6;
const NEW_PERIOD = 2;

export function selectedTrack() {
  return selectedPreset()?.tracks[selection().track ?? -1];
}

/**
 * Makes sure that the file holds the selected preset itself, and gives one of its tracks.
 * @param {number} [index] Without it, the selected one.
 * @returns {PlacedTrack | undefined}
 */
export function inlineTrack(index = selection().track ?? -1) {
  const preset = selectedPreset();
  if (!preset?.tracks[index]) return undefined;
  const root = inlinePreset(preset);
  return { root, path: [...root, 'tracks', index], outline: preset.tracks[index] };
}

/** @param {string} name */
export function trackType(name) {
  return catalog.track_types.find((type) => type.name === name) ?? catalog.track_types[0];
}

/**
 * A value that is seen to do something.
 * @param {string} name
 */
export function startOf(name) {
  const { kind, identity, is_px: isPx } = trackType(name);
  if (kind === 'color') return '#7c8cff';
  return STARTS[name] ?? (asList(identity).some(Boolean) ? 0 : isPx ? 30 : 1);
}

/** @param {string} name */
export function addTrack(name) {
  const preset = selectedPreset();
  if (!preset) return;
  const root = inlinePreset(preset);
  const usual = read([...root, 'defaults', 'duration']);
  // There and back takes as long as the loop does, which so stays seamless.
  const isLoop = preset.slot === 'loop';
  const time = isLoop ? (Math.max(0, ...preset.tracks.map(periodOf)) || NEW_PERIOD) / 2 : (usual ?? NEW_DURATION);
  const [away, rest] = [startOf(name), trackType(name).identity];
  const [first, last] = preset.slot === 'in' ? [away, rest] : [rest, away];
  const interp = { in: 'ease_out_cubic', out: 'ease_in_cubic' }[String(preset.slot)] ?? 'ease_in_out_sine';
  const hasDelay = ['character_delay', 'character_delay_frames'].some(
    (field) => read([...root, 'defaults', field]) !== undefined,
  );
  const index = asList(read([...root, 'tracks'])).length;
  write([...root, 'tracks', index], {
    type: name,
    ...(hasDelay ? {} : { character_delay: 0.04 }),
    ...(isLoop ? { loop: 'ping_pong' } : {}),
    ...(isLoop && usual !== undefined ? { duration: time } : {}),
    keyframes: [
      { time: 0, value: first, interp },
      { time, value: last },
    ],
  });
  // A shadow is unseen until it has a colour.
  if (/^shadow_(offset|blur)$/.test(name) && !preset.tracks.some(({ type }) => type === 'shadow_color'))
    write([...root, 'tracks', index + 1], { type: 'shadow_color', value: '#00000099', character_delay: 0 });
  select({ ...selection(), track: index, key: undefined });
}

/**
 * @param {number} from
 * @param {number} to
 */
export function moveTrack(from, to) {
  const preset = selectedPreset();
  if (preset) move([...inlinePreset(preset), 'tracks'], from, to);
  select({ ...selection(), track: to, key: undefined });
}

/** @param {number} index */
export function toggleTrack(index) {
  const isEnabled = selectedPreset()?.tracks[index].options.enabled !== false;
  const byDefault = bindPreset(['defaults', 'enabled']).get() ?? true;
  bindPreset(['tracks', index, 'enabled']).set(byDefault === !isEnabled ? undefined : !isEnabled);
}

/** @param {number} index */
export function removeTrack(index) {
  bindPreset(['tracks', index]).set(undefined);
  select({ ...selection(), track: undefined, key: undefined });
}

/**
 * A field of the selected track. Fields that need or exclude each other are kept in step.
 * @param {string} field
 * @returns {Binding}
 */
export function bindTrack(field) {
  const bind = (/** @type {string} */ name) => bindPreset(['tracks', selection().track ?? 0, name]);
  const rival = { character_delay: 'character_delay_frames', character_delay_frames: 'character_delay' }[field];
  const set = (/** @type {Json | undefined} */ value) => {
    const track = field === 'duration' && typeof value === 'number' && inlineTrack();
    if (track) return stretch(track, Number(value));
    if (rival && value !== undefined) bind(rival).set(undefined);
    if (value === 'total_duration' && !selectedTrack()?.options.total_text_duration) bind('total_text_duration').set(2);
    bind(field).set(value);
  };
  return { get: () => bind(field).get(), set, fallback: () => selectedTrack()?.options[field] };
}

/**
 * A field of all the selected preset's tracks, which give up any values of their own for it.
 * @param {string} field
 * @returns {Binding}
 */
export function bindAllTracks(field) {
  const usual = bindPreset(['defaults', field]);
  const set = (/** @type {Json | undefined} */ value) => {
    const old = usual.get();
    if (value !== undefined)
      selectedPreset()?.tracks.forEach((_, index) => follow(inlineTrack(index), field, old, value));
    usual.set(value);
  };
  return { get: usual.get, set };
}

/**
 * @param {PlacedTrack | undefined} track
 * @param {string} field
 * @param {Json | undefined} old The preset's default.
 * @param {Json} value The new one.
 */
function follow(track, field, old, value) {
  if (!track) return;
  if (field === 'duration' && typeof value === 'number') {
    // A track that is shorter or longer on purpose keeps its proportion.
    const isOwn = read([...track.path, field]) !== undefined && typeof old === 'number' && old > 0;
    const seconds = isOwn ? round((durationOf(track) * value) / old, 6) : value;
    stretchKeys(track, seconds);
    return write([...track.path, field], isOwn ? seconds : undefined);
  }
  write([...track.path, field], undefined);
  if (field !== 'interp') return;
  asList(read([...track.path, 'keyframes'])).forEach((_, index) => {
    const easing = [...track.path, 'keyframes', index, field];
    // A jump is part of the motion, and not its easing.
    if (!/^(constant|hold|step)/i.test(String(read(easing)))) write(easing, undefined);
  });
}
