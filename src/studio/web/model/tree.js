// Finding one's way in the tree of layers. A layer is known by its path in the file.

import { asList, isObject, startsWith } from '../json/values.js';
import { read } from './project.js';

/** @typedef {'text' | 'rect' | 'image' | 'shape' | 'group'} LayerKind */

/**
 * The path of the list that holds a group's layers, or else the scene's.
 * @param {Path} [group]
 */
export function listIn(group) {
  return group ? [...group, 'group'] : ['layers'];
}

/**
 * @param {Path} [group]
 * @returns {Path[]}
 */
export function childrenOf(group) {
  return asList(read(listIn(group))).map((_, index) => [...listIn(group), index]);
}

/**
 * All that a group holds, or else the scene, each group before its layers.
 * @param {Path} [group]
 * @returns {Path[]}
 */
export function layersIn(group) {
  return childrenOf(group).flatMap((layer) => [layer, ...layersIn(layer)]);
}

/** @param {Path} layer */
export function parentOf(layer) {
  return layer.length > 2 ? layer.slice(0, -2) : undefined;
}

/**
 * The layer, and then each group that it is in.
 * @param {Path} [layer]
 * @returns {Path[]}
 */
export function lineage(layer) {
  return layer ? [layer, ...lineage(parentOf(layer))] : [];
}

/**
 * The layer that a path leads into, if any, and the rest of the way.
 * @param {Path} path
 * @returns {[Path | undefined, Path]}
 */
export function splitAtLayer(path) {
  let end = 0;
  while (path[end] === (end ? 'group' : 'layers') && typeof path[end + 1] === 'number') end += 2;
  return [end ? path.slice(0, end) : undefined, path.slice(end)];
}

/**
 * How the server names it: by its indices alone.
 * @param {Path} layer
 */
export function addressOf(layer) {
  return layer.filter((step) => typeof step === 'number');
}

/**
 * @param {number[]} address
 * @returns {Path}
 */
export function layerAt(address) {
  return address.flatMap((index, depth) => [depth ? 'group' : 'layers', index]);
}

/**
 * @param {Path} layer
 * @returns {LayerKind}
 */
export function layerKind(layer) {
  const has = (/** @type {string} */ kind) => (read([...layer, kind]) ?? undefined) !== undefined;
  return /** @type {const} */ (['rect', 'image', 'shape', 'group']).find(has) ?? 'text';
}

/**
 * The layers that a rect lies around. A plate is a rect that has some.
 * @param {Path} layer
 */
export function enclosedBy(layer) {
  return asList(read([...layer, 'rect', 'around'])).flatMap((id) => {
    const inner = layerWithId(id);
    return inner ? [inner] : [];
  });
}

/** @param {Json | undefined} id */
export function layerWithId(id) {
  return layersIn().find((layer) => id !== undefined && read([...layer, 'id']) === id);
}

/**
 * Whether its group's stack places it.
 * @param {Path} layer
 */
export function isStacked(layer) {
  const parent = parentOf(layer);
  return parent !== undefined && isObject(read([...parent, 'stack'])) && enclosedBy(layer).length === 0;
}

/**
 * The outermost stack that places it, or a group that it is in. To move it there would push the stack's other layers away.
 * @param {Path} layer
 */
export function stackAround(layer) {
  const stacked = lineage(layer).findLast(isStacked);
  return stacked && parentOf(stacked);
}

/**
 * Each once, and none that lies in another of them.
 * @param {Path[]} layers
 */
export function outermost(layers) {
  const unique = [...new Map(layers.map((layer) => [String(layer), layer])).values()];
  return unique.filter((layer) => !unique.some((other) => other !== layer && startsWith(layer, other)));
}

/**
 * Whether a layer has an exit, or holds one that has.
 * @param {Path} layer
 */
export function hasExit(layer) {
  return [layer, ...layersIn(layer)].some((each) => read([...each, 'out']));
}
