// Editing the selected track's keys. They stay in order of time.

import { asList } from '../json/values.js';
import { player } from './player.js';
import { bindPreset, selectedPreset } from './presets.js';
import { insert, move, read, write } from './project.js';
import { layerPath, select, selection } from './selection.js';
import { durationOf, keyTimeAt, keyTimes, setEnd } from './track-time.js';
import { inlineTrack, selectedTrack } from './tracks.js';
import { round } from '../ui/wording.js';

/** @type {Map<string, number>} The durations that tracks had before a new key lengthened them, by their paths. */
const earlierEnds = new Map();

/** The key that the inspector shows: the selected one, or else the first. */
export function shownKey() {
  const written = bindPreset(['tracks', selection().track ?? 0, 'keyframes']).get();
  const count = asList(written).length || (selectedTrack()?.motion?.keys.length ?? 1);
  return Math.max(0, Math.min(selection().key ?? 0, count - 1));
}

/** Writes out a track's `from` and `to`, or its `value`, as keys. */
function trackWithKeys() {
  const keys = selectedTrack()?.motion?.keys;
  const track = keys && inlineTrack();
  if (!track || asList(read([...track.path, 'keyframes'])).length > 0) return track;
  const shorthands = keys.length === 1 ? ['value'] : ['from', 'to'];
  const keyframes = keys.map(({ time, value }, index) => ({
    time: index === 0 ? time : durationOf(track),
    value: read([...track.path, shorthands[index]]) ?? value,
  }));
  shorthands.forEach((field) => write([...track.path, field], undefined));
  write([...track.path, 'keyframes'], keyframes);
  return track;
}

/**
 * A field of the shown key.
 * @param {keyof TrackMotion['keys'][0]} field
 * @returns {Binding}
 */
export function bindKey(field) {
  const inTrack = (/** @type {Path} */ path) => bindPreset(['tracks', selection().track ?? 0, ...path]);
  const resolved = () => selectedTrack()?.motion?.keys[shownKey()]?.[field];
  const shorthand = () => {
    const names =
      field === 'value' && !asList(inTrack(['keyframes']).get()).length ? ['value', ['from', 'to'][shownKey()]] : [];
    return names.map((name) => inTrack([name])).find((binding) => binding.get() !== undefined);
  };
  const set = (/** @type {Json | undefined} */ value) => {
    if (field === 'time' && typeof value === 'number') return moveKey(shownKey(), value);
    if (value === undefined && (field === 'time' || field === 'value')) return;
    if (shorthand()) return shorthand()?.set(value);
    const track = trackWithKeys();
    if (track) write([...track.path, 'keyframes', shownKey(), field], value);
  };
  return {
    get: () => inTrack(['keyframes', shownKey(), field]).get() ?? shorthand()?.get() ?? resolved(),
    fallback: () => resolved() ?? (field === 'interp' ? (selectedTrack()?.options.interp ?? 'linear') : undefined),
    set,
  };
}

/**
 * A stretched entrance or exit would squeeze its keys back into its length, so its stretch becomes its speed.
 * @param {import('./track-time.js').PlacedTrack} track
 */
function releaseLength({ root, outline }) {
  const length = [...layerPath(), `${selectedPreset()?.slot}_duration`];
  if (read(length) === undefined || !outline.motion?.rate) return;
  write([...root, 'speed'], round(1 / Math.abs(outline.motion.rate)));
  write(length, undefined);
}

/**
 * The track's duration follows its last key, since a key after the end would never be reached.
 * @param {number} index
 * @param {number} time On the track's own clock.
 */
export function moveKey(index, time) {
  const track = trackWithKeys();
  if (!track) return;
  const [times, duration] = [keyTimes(track), durationOf(track)];
  const others = times.toSpliced(index, 1);
  write([...track.path, 'keyframes', index, 'time'], time);
  if (times[index] === duration || time > duration) {
    releaseLength(track);
    setEnd(track, duration, Math.max(time, ...others));
  }
  // Among keys of one time, it keeps its turn.
  const place = others.filter((other, rank) => other < time || (other === time && rank < index)).length;
  if (place === index) return;
  move([...track.path, 'keyframes'], index, place);
  select({ ...selection(), key: place });
}

/** @param {number} sceneTime Where there is a key already, that one is selected. */
export function addKey(sceneTime) {
  const outline = selectedTrack();
  if (!outline?.motion) return;
  const time = keyTimeAt(outline, sceneTime);
  const halfFrame = 0.5 / player.fps / Math.abs(outline.motion.rate || 1);
  const isHere = (/** @type {number} */ other) => Math.abs(other - time) < halfFrame;
  const choose = (/** @type {number} */ key) => select({ ...selection(), key });
  const known = outline.motion.keys.findIndex((key) => isHere(key.time));
  if (known >= 0) return choose(known);

  const track = trackWithKeys();
  if (!track) return;
  const [times, duration] = [keyTimes(track), durationOf(track)];
  // The outline may not have the newest key yet.
  if (times.some(isHere)) return choose(times.findIndex(isHere));
  const index = times.findLastIndex((other) => other <= time) + 1;
  // It starts as a copy of the key before it.
  const model = (/** @type {string} */ field) => read([...track.path, 'keyframes', Math.max(index - 1, 0), field]);
  const interp = model('interp');
  insert([...track.path, 'keyframes', index], { time, value: model('value') ?? 0, ...(interp ? { interp } : {}) });
  if (time > duration) {
    earlierEnds.set(`${track.path} ${time}`, duration);
    releaseLength(track);
    setEnd(track, duration, time);
  }
  choose(index);
}

/** @param {number} index */
export function removeKey(index) {
  const track = trackWithKeys();
  if (!track) return;
  const [times, duration] = [keyTimes(track), durationOf(track)];
  write([...track.path, 'keyframes', index], undefined);
  const end = Math.max(earlierEnds.get(`${track.path} ${duration}`) ?? 0, ...times.toSpliced(index, 1));
  // A lone key that is left holds for as long as the track ran.
  if (times[index] === duration && (end > 0 || earlierEnds.has(`${track.path} ${duration}`)))
    setEnd(track, duration, end);
  select({ ...selection(), key: Math.max(index - 1, 0) });
}
