// How long a track runs. A duration has one meaning here: setting it stretches the keys, and moving the last key sets it.

import { asList, isObject } from '../json/values.js';
import { round } from '../ui/wording.js';
import { read, write } from './project.js';

/** Enough for a track that is squeezed and stretched again to come back as it was. */
const DECIMALS = 6;

/** @typedef {{ root: Path, path: Path, outline: TrackOutline }} PlacedTrack The paths of its preset and of itself. */

/**
 * The outline follows the text with a delay, so a number in the text counts first.
 * @param {Json | undefined} written
 * @param {number} resolved
 */
const numberOr = (written, resolved) => (typeof written === 'number' ? written : resolved);

/** @param {PlacedTrack} track */
export function keyTimes({ path, outline }) {
  const [keys, resolved] = [asList(read([...path, 'keyframes'])), outline.motion?.keys ?? []];
  if (keys.length === 0) return resolved.map(({ time }) => time);
  return keys.map((_, index) => numberOr(read([...path, 'keyframes', index, 'time']), resolved[index]?.time ?? 0));
}

/**
 * @param {PlacedTrack} track
 * @param {string} field
 */
function inEffect({ root, path }, field) {
  return read([...path, field]) ?? read([...root, 'defaults', field]);
}

/** @param {PlacedTrack} track */
export function durationOf(track) {
  const [written, resolved] = [inEffect(track, 'duration'), track.outline.motion?.duration ?? 0];
  const followsKeys = written === undefined && inEffect(track, 'range') === undefined;
  return followsKeys ? Math.max(0, ...keyTimes(track)) : numberOr(written, resolved);
}

/**
 * A track gets a value of its own only where that is not the preset's default.
 * @param {PlacedTrack} track
 * @param {string} field
 * @param {Json} value
 */
function setOwn({ root, path }, field, value) {
  write([...path, field], value === read([...root, 'defaults', field]) ? undefined : value);
}

/**
 * Arithmetic on parameters stays, with one last term that takes all changes.
 * @param {Json} written
 * @param {number} seconds
 */
function plus(written, seconds) {
  if (typeof written === 'number') return round(Math.max(written + seconds, 0.01), DECIMALS);
  const [, rest = String(written), sign = '+', last = '0'] = /^(.*[\w)]) ([-+]) ([\d.]+)$/.exec(String(written)) ?? [];
  const sum = round(Number(sign + last) + seconds, DECIMALS);
  return sum === 0 ? rest : `${rest} ${sum < 0 ? '-' : '+'} ${Math.abs(sum)}`;
}

/**
 * @param {Json | undefined} written
 * @param {number} factor
 */
function times(written, factor) {
  if (typeof written !== 'string') return round(Number(written) * factor, DECIMALS);
  const [, rest = written, last = '1'] = /^\(([^()]*)\) \* ([\d.]+)$/.exec(written) ?? [];
  return `(${rest}) * ${round(Number(last) * factor, DECIMALS)}`;
}

/**
 * A limit on the whole text's time would squeeze a longer track back, so it moves along.
 * @param {PlacedTrack} track
 * @param {number} seconds By how much the track has grown.
 */
function moveLimit(track, seconds) {
  const limit = inEffect(track, 'total_text_duration');
  if (limit !== undefined && track.outline.options.timing_mode === 'total_duration')
    setOwn(track, 'total_text_duration', plus(limit, seconds));
}

/**
 * Sets the duration, and leaves the keys where they are.
 * @param {PlacedTrack} track
 * @param {number} old
 * @param {number} seconds
 */
export function setEnd(track, old, seconds) {
  if (seconds === old) return;
  if (inEffect(track, 'duration') !== undefined) setOwn(track, 'duration', seconds);
  moveLimit(track, seconds - old);
}

/**
 * Scales the times of all keys under `path`, a range's too.
 * @param {Path} path
 * @param {number} factor
 */
function scaleKeys(path, factor) {
  const value = read(path);
  if (Array.isArray(value)) value.forEach((_, index) => scaleKeys([...path, index], factor));
  else if (isObject(value) && read([...path, 'time']) !== undefined)
    write([...path, 'time'], times(read([...path, 'time']), factor));
  else if (isObject(value)) Object.keys(value).forEach((name) => scaleKeys([...path, name], factor));
}

/**
 * Stretches a track's keys to a duration, which the caller then writes.
 * @param {PlacedTrack} track
 * @param {number} seconds
 */
export function stretchKeys(track, seconds) {
  const old = durationOf(track);
  if (old === seconds) return;
  if (old > 0 && seconds > 0) scaleKeys(track.path, seconds / old);
  moveLimit(track, seconds - old);
}

/**
 * @param {PlacedTrack} track
 * @param {number} seconds
 */
export function stretch(track, seconds) {
  stretchKeys(track, seconds);
  setOwn(track, 'duration', round(seconds, DECIMALS));
}

/**
 * The time in which a track comes round, or 0 if it does not loop.
 * @param {TrackOutline} track
 */
export function periodOf({ options, motion }) {
  return (motion?.duration ?? 0) * ({ repeat: 1, ping_pong: 2 }[String(options.loop)] ?? 0);
}

/**
 * The time of its keys at which a track's first unit is, at a time of the scene.
 * @param {TrackOutline} track
 * @param {number} sceneTime
 */
export function keyTimeAt(track, sceneTime) {
  const { origin = 0, rate = 1, duration = 0 } = track.motion ?? {};
  const [time, period] = [round((sceneTime - origin) / (rate || 1)), periodOf(track)];
  if (period === 0 || (time >= 0 && time <= duration)) return Math.max(time, 0);
  const within = time - Math.floor(time / period) * period;
  return round(within > duration ? period - within : within);
}
