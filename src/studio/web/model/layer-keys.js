// The keys of a layer's transform, opacity and blur, and those of the camera. The key at the playhead is the selected one.

import { asList, isObject, valueAt } from '../json/values.js';
import { toast } from '../ui/toast.js';
import { round } from '../ui/wording.js';
import { boxOf } from './boxes.js';
import { idFor } from './ids.js';
import { layerName } from './layers.js';
import { player } from './player.js';
import { outlineOf, preview, resolvedAt } from './preview.js';
import { throughVariable } from './variables.js';
import { bindShown, readShown, writeShown } from './variants.js';

/** @type {Record<string, Json>} The fields that may have keys, and their values at rest. */
export const KEYED = { offset: [0, 0], scale: 1, rotation: 0, rotation_x: 0, rotation_y: 0, opacity: 1, blur: 0 };

const NEW_EASING = 'ease_in_out_cubic';

/**
 * @typedef {object} KeyList Keys as the timeline and the inspector handle them. Times are the scene's.
 * @property {() => JsonObject[]} keys As they are written.
 * @property {(index: number) => number | undefined} timeOf
 * @property {(index: number, time: number) => void} move It stays between its neighbours.
 * @property {(time: number) => void} add
 * @property {(index: number) => void} remove
 */

/**
 * The index of the key at the playhead, or -1.
 * @param {KeyList} list
 */
export function keyAtPlayhead({ keys, timeOf }) {
  return keys().findIndex((_, index) => Math.abs((timeOf(index) ?? Infinity) - player.time) * player.fps <= 0.501);
}

/**
 * @param {Pick<KeyList, 'timeOf'>} list
 * @param {number} index
 * @param {number} time
 * @param {number} earliest
 */
function betweenNeighbours({ timeOf }, index, time, earliest) {
  const [frame, before, after] = [1 / player.fps, timeOf(index - 1), timeOf(index + 1)];
  return Math.max(Math.min(time, (after ?? Infinity) - frame), before === undefined ? earliest : before + frame);
}

/**
 * @param {Path} layer
 * @param {string} field
 */
export function layerKeys(layer, field) {
  const path = [...layer, field];
  const start = () => outlineOf(layer)?.start ?? 0;
  const keys = () => (Array.isArray(readShown(path)) ? asList(readShown(path)).filter(isObject) : []);
  const timeOf = (/** @type {number} */ index) => {
    const times = [valueAt(keys(), [index, 'time']), resolvedAt([...path, index, 'time'])];
    const time = keys()[index] && times.find((each) => typeof each === 'number');
    return typeof time === 'number' ? start() + time : undefined;
  };

  /** At the playhead. */
  const value = () => {
    if (keys().length === 0) return isObject(readShown(path)) ? undefined : throughVariable(bindShown(path)).get();
    const written = valueAt(keys(), [keyAtPlayhead(list), 'value']);
    const between = asList(boxOf(layer)?.values?.[field]).map((part) => round(Number(part), 2));
    const isPair = field === 'offset' || keys().some((key) => Array.isArray(key.value));
    return written ?? (isPair ? between : between[0]);
  };

  const put = (/** @type {number} */ sceneTime, /** @type {Json} */ next) => {
    const time = Math.max(sceneTime, start());
    const index = keys().findIndex((_, each) => ((timeOf(each) ?? 0) - time) * player.fps >= -0.501);
    const isThere = index >= 0 && ((timeOf(index) ?? 0) - time) * player.fps <= 0.501;
    if (isThere) return writeShown(path, keys().with(index, { ...keys()[index], value: next }));
    const key = { time: round(time - start()), value: next, interp: NEW_EASING };
    return writeShown(path, keys().toSpliced(index < 0 ? keys().length : index, 0, key));
  };

  /** @type {KeyList} */
  const list = {
    keys,
    timeOf,
    move: (index, time) => {
      const moved = round(betweenNeighbours(list, index, time, start()) - start());
      writeShown(path, keys().with(index, { ...keys()[index], time: moved }));
    },
    add: (time) => put(time, value() ?? KEYED[field]),
    // The last key leaves its value behind.
    remove: (index) => writeShown(path, keys().length > 1 ? keys().toSpliced(index, 1) : keys()[0].value),
  };

  /** @type {Binding} Once there are keys, a change makes one at the playhead. */
  const binding = {
    get: value,
    set: (next) =>
      keys().length > 0 ? put(player.time, next ?? KEYED[field]) : throughVariable(bindShown(path)).set(next),
    fallback: () => KEYED[field],
  };
  return { ...list, binding };
}

/**
 * @param {() => Path[]} [framed] What a new key shows. Without any, the whole canvas.
 * @returns {KeyList}
 */
export function cameraKeys(framed = () => []) {
  const keys = () => asList(readShown(['camera'])).filter(isObject);
  const timeOf = (/** @type {number} */ index) => {
    const written = valueAt(keys(), [index, 'time']);
    return typeof written === 'number' ? written : preview.outline?.camera.find(([key]) => key === index)?.[1];
  };
  const add = (/** @type {number} */ time) => {
    const ids = framed().map(idFor);
    const moving = framed().find((layer) => layerKeys(layer, 'offset').keys().length > 0);
    // Its keys may have taken it out of the new view, which then looks empty.
    if (moving) toast(`The camera frames the Position of “${layerName(moving)}”, and does not follow its Offset keys.`);
    /** @type {JsonObject} */
    const view = ids.length > 0 ? { frame: ids.length > 1 ? ids : ids[0], padding: '10%' } : {};
    // A first key alone would hold its view from the start.
    const old = keys().length === 0 && time > 0 && ids.length > 0 ? [{ time: 0, interp: NEW_EASING }] : keys();
    const place = old.findLastIndex((_, index) => ((timeOf(index) ?? 0) - time) * player.fps <= 0.501) + 1;
    const isThere = place > 0 && Math.abs((timeOf(place - 1) ?? 0) - time) * player.fps <= 0.501;
    const key = { time: round(time), ...view, interp: NEW_EASING };
    writeShown(['camera'], old.toSpliced(place - Number(isThere), Number(isThere), key));
  };
  return {
    keys,
    timeOf,
    add,
    move: (index, time) => {
      const moved = round(betweenNeighbours({ timeOf }, index, time, 0));
      writeShown(['camera'], keys().with(index, { ...keys()[index], time: moved }));
    },
    remove: (index) => writeShown(['camera'], keys().length > 1 ? keys().toSpliced(index, 1) : undefined),
  };
}
