// Editing the selected preset's tracks and their keys.

import { asList } from '../json/values.js';
import { round } from '../ui/wording.js';
import { catalog } from './catalog.js';
import { removeLayer } from './layers.js';
import { bindPreset, inlinePreset, removePreset, selectedPreset } from './presets.js';
import { move, read, write } from './project.js';
import { select, selection } from './selection.js';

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
};

const NEW_DURATION = 0.6;

export function selectedTrack() {
  return selectedPreset()?.tracks[selection().track ?? -1];
}

/** The key that the inspector shows: the selected one, or else the first. */
export function shownKey() {
  return Math.max(0, Math.min(selection().key ?? 0, (selectedTrack()?.motion?.keys.length ?? 1) - 1));
}

/** @param {string} name */
export function trackType(name) {
  return catalog.track_types.find((type) => type.name === name) ?? catalog.track_types[0];
}

/**
 * A value that is seen to do something.
 * @param {string} name
 */
function startOf(name) {
  const { kind, identity, is_px: isPx } = trackType(name);
  if (kind === 'color') return '#7c8cff';
  return STARTS[name] ?? (asList(identity).some(Boolean) ? 0 : isPx ? 30 : 1);
}

/** @param {string} name */
export function addTrack(name) {
  const preset = selectedPreset();
  if (!preset) return;
  const root = inlinePreset(preset);
  const time = read([...root, 'defaults', 'duration']) ?? NEW_DURATION;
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
    ...(preset.slot === 'loop' ? { loop: 'ping_pong' } : {}),
    keyframes: [
      { time: 0, value: first, interp },
      { time, value: last },
    ],
  });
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

/** Removes the innermost thing that is selected. */
export function removeSelected() {
  const [{ preset: path, track, key }, preset] = [selection(), selectedPreset()];
  if (!path) removeLayer();
  else if (track === undefined) void (preset && removePreset(preset));
  else if (key !== undefined && (selectedTrack()?.motion?.keys.length ?? 0) > 1) removeKey(key);
  else removeTrack(track);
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
    if (rival && value !== undefined) bind(rival).set(undefined);
    if (value === 'total_duration' && !selectedTrack()?.options.total_text_duration) bind('total_text_duration').set(2);
    bind(field).set(value);
  };
  return { get: () => bind(field).get(), set, fallback: () => selectedTrack()?.options[field] };
}

/** Writes out a track's `from` and `to`, or its `value`, as keys. Gives the path of the track. */
function trackWithKeys() {
  const [preset, keys] = [selectedPreset(), selectedTrack()?.motion?.keys];
  if (!preset || !keys) return undefined;
  const path = [...inlinePreset(preset), 'tracks', selection().track ?? 0];
  if (asList(read([...path, 'keyframes'])).length > 0) return path;
  const shorthands = keys.length === 1 ? ['value'] : ['from', 'to'];
  const keyframes = keys.map(({ time, value }, index) => ({
    time,
    value: read([...path, shorthands[index]]) ?? value,
  }));
  shorthands.forEach((field) => write([...path, field], undefined));
  write([...path, 'keyframes'], keyframes);
  return path;
}

/**
 * A field of the shown key.
 * @param {keyof TrackMotion['keys'][0]} field
 * @returns {Binding}
 */
export function bindKey(field) {
  const inTrack = (/** @type {Path} */ path) => bindPreset(['tracks', selection().track ?? 0, ...path]).get();
  const resolved = () => selectedTrack()?.motion?.keys[shownKey()]?.[field];
  const shorthand = () =>
    field === 'value' ? (inTrack(['value']) ?? inTrack([['from', 'to'][shownKey()]])) : undefined;
  const set = (/** @type {Json | undefined} */ value) => {
    if (field === 'time' && typeof value === 'number') return moveKey(shownKey(), value);
    const path = value !== undefined || (field !== 'time' && field !== 'value') ? trackWithKeys() : undefined;
    if (path) write([...path, 'keyframes', shownKey(), field], value);
  };
  return {
    get: () => inTrack(['keyframes', shownKey(), field]) ?? shorthand() ?? resolved(),
    fallback: () => resolved() ?? (field === 'interp' ? (selectedTrack()?.options.interp ?? 'linear') : undefined),
    set,
  };
}

/**
 * The track's duration follows its last key, since a key after the end would never be reached.
 * @param {number} index
 * @param {number} time On the track's own clock.
 */
export function moveKey(index, time) {
  const [track, path] = [selectedTrack(), trackWithKeys()];
  if (!track?.motion || !path) return;
  const { keys, duration } = track.motion;
  write([...path, 'keyframes', index, 'time'], time);
  const latest = Math.max(time, ...keys.filter((_, other) => other !== index).map((key) => key.time));
  const wasLast = keys[index]?.time === duration;
  if (track.options.duration !== undefined && (wasLast || time > duration)) write([...path, 'duration'], latest);
}

/** @param {number} sceneTime */
export function addKey(sceneTime) {
  const [motion, path] = [selectedTrack()?.motion, trackWithKeys()];
  if (!motion || !path) return;
  const time = round(Math.max(0, (sceneTime - motion.origin) / (motion.rate || 1)));
  const index = motion.keys.findLastIndex((key) => key.time <= time) + 1;
  // It starts as a copy of the key before it.
  const model = (/** @type {string} */ field) => read([...path, 'keyframes', Math.max(index - 1, 0), field]);
  const interp = model('interp');
  const last = motion.keys.length;
  write([...path, 'keyframes', last], { time, value: model('value') ?? 0, ...(interp ? { interp } : {}) });
  moveKey(last, time);
  move([...path, 'keyframes'], last, index);
  select({ ...selection(), key: index });
}

/** @param {number} index */
export function removeKey(index) {
  const path = trackWithKeys();
  if (path) write([...path, 'keyframes', index], undefined);
  select({ ...selection(), key: Math.max(index - 1, 0) });
}
