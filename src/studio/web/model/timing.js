// Moving and trimming layers in time. Each `grip` notes how things stand, and gives what takes the seconds from there.

import { round } from '../ui/wording.js';
import { player } from './player.js';
import { outlineOf } from './preview.js';
import { read, write } from './project.js';
import { hasExit, lineage, parentOf } from './tree.js';
import { soleVariable, throughVariable } from './variables.js';
import { bindShown } from './variants.js';

/**
 * @param {number} seconds
 * @param {number} leastFrames
 */
export function inWholeFrames(seconds, leastFrames) {
  return round(Math.max(Math.round(seconds * player.fps), leastFrames) / player.fps);
}

/** @param {Path} path */
const bindTime = (path) => throughVariable(bindShown(path));

/**
 * What lengthens the scene and each group around a layer, so that they hold it until the scene's time that it takes.
 * @param {Path} layer
 */
function gripRoom(layer) {
  const holders = [...lineage(parentOf(layer)), []].flatMap((holder) => {
    const duration = bindTime([...holder, 'duration']);
    const [start, length] = [outlineOf(holder)?.start ?? 0, duration.get()];
    return typeof length === 'number' ? [{ duration, start, length }] : [];
  });
  return (/** @type {number} */ end) =>
    holders.forEach(({ duration, start, length }) => duration.set(Math.max(length, round(end - start))));
}

/** @param {Path} layer */
function timesOf(layer) {
  const { start = 0, end = 0 } = outlineOf(layer) ?? {};
  const [own, duration] = [bindTime([...layer, 'start']), bindTime([...layer, 'duration'])];
  return {
    start,
    end,
    own,
    duration,
    ownStart: Number(own.get() ?? 0) || 0,
    length: Number(duration.get() ?? end - start),
  };
}

/**
 * The layer keeps its length, and the scene grows to hold it. Where nothing sets a length, one that has an exit goes on
 * leaving with the others, and the scene finds its own length.
 * @param {Path} layer
 * @returns {(seconds: number) => void}
 */
export function gripStart(layer) {
  const { start, end, own, ownStart, duration, length } = timesOf(layer);
  const isInSequence = read([...(parentOf(layer) ?? layer), 'sequence']) && parentOf(layer);
  // Its length is its sequence's to give, or its scrolling's, or it is meant to follow a variable.
  const follows = isInSequence || read([...layer, 'scroll']) || soleVariable(read(['duration']));
  const [isOpen, makeRoom] = [duration.get() === undefined, gripRoom(layer)];
  const isUntimed = [...lineage(layer), []].every((each) => bindTime([...each, 'duration']).get() === undefined);
  const leavesWithOthers = isUntimed && hasExit(layer);
  return (seconds) => {
    const latest = isOpen && follows && !isInSequence ? (end - start) * 0.9 : Infinity;
    const next = inWholeFrames(ownStart + Math.min(seconds, latest), 0);
    own.set(next || (soleVariable(read([...layer, 'start'])) ? 0 : undefined));
    if ((isOpen && follows) || leavesWithOthers) return;
    if (isOpen) write([...layer, 'duration'], next === ownStart || length <= 0 ? undefined : round(length));
    makeRoom(start + next - ownStart + length);
  };
}

/**
 * Its end stays where it is.
 * @param {Path} layer
 * @returns {(seconds: number) => void}
 */
export function gripTrimStart(layer) {
  const { own, ownStart, duration, length } = timesOf(layer);
  const hasDuration = duration.get() !== undefined;
  return (seconds) => {
    const next = inWholeFrames(ownStart + Math.min(seconds, length - 1 / player.fps), 0);
    own.set(next || undefined);
    if (hasDuration) duration.set(round(length - next + ownStart));
  };
}

/**
 * @param {Path} layer
 * @returns {(seconds: number) => void}
 */
export function gripEnd(layer) {
  const [{ start, end, duration }, makeRoom] = [timesOf(layer), gripRoom(layer)];
  return (seconds) => {
    const length = inWholeFrames(end - start + seconds, 1);
    duration.set(length);
    makeRoom(start + length);
  };
}
