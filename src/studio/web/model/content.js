// The fields of a rect, a picture or a shape, each of which may be written as only its size or its path.

import { isObject, valueAt } from '../json/values.js';
import { round } from '../ui/wording.js';
import { outlineOf, resolvedAt } from './preview.js';
import { read, write } from './project.js';
import { layerKind } from './tree.js';
import { goesToVariant, readShown, writeShown } from './variants.js';

/**
 * @param {Path} layer
 * @param {string} name
 * @returns {Binding}
 */
export function bindContent(layer, name) {
  const kind = layerKind(layer);
  const [whole, short] = [[...layer, kind], kind === 'rect' ? 'size' : 'path'];
  const path = [...whole, name];
  const isShort = () => !isObject(readShown(whole));
  const set = (/** @type {Json | undefined} */ value) => {
    if (isShort() && name === short && value !== undefined && !goesToVariant(path)) return writeShown(whole, value);
    if (!isObject(read(whole))) write(whole, { [short]: read(whole) ?? null });
    return writeShown(path, value);
  };
  return {
    get: () => valueAt(isShort() ? { [short]: readShown(whole) ?? null } : readShown(whole), [name]),
    set,
    fallback: () => resolvedAt(path),
  };
}

/**
 * Has a rect lie around the layers with these ids. With none, it keeps the size and the place that it has.
 * @param {Path} rect
 * @param {Json[]} ids
 */
export function setAround(rect, ids) {
  const [around, padding] = ['around', 'padding'].map((name) => bindContent(rect, name));
  const [wasPlate, block] = [around.get() !== undefined, outlineOf(rect)?.block ?? [0, 0, 200, 100]];
  around.set(ids.length > 1 ? ids : ids[0]);
  const place = (/** @type {string} */ name, /** @type {Json | undefined} */ value) => write([...rect, name], value);
  if (ids.length > 0 && !wasPlate) {
    // Its position would now be an offset from them, and its size would keep it from following them.
    for (const name of ['position', 'anchor']) place(name, undefined);
    write([...rect, 'rect', 'size'], undefined);
    if (padding.get() === undefined) write([...rect, 'rect', 'padding'], [32, 20]);
  } else if (ids.length === 0 && wasPlate) {
    const [left, top, right, bottom] = block;
    write([...rect, 'rect', 'size'], [round(right - left, 0), round(bottom - top, 0)]);
    write([...rect, 'rect', 'padding'], undefined);
    place('anchor', undefined);
    place('position', [round((left + right) / 2, 0), round((top + bottom) / 2, 0)]);
  }
}
