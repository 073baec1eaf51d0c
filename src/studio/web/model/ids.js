// Giving a layer the id by which others refer to it.

import { read, write } from './project.js';
import { layerKind, layerWithId } from './tree.js';

/** One that the studio made up says nothing, so the layer keeps its usual name. */
export const MADE_UP_ID = /^(text|rect|image|shape|group)-\d+$/;

/** @param {string} stem */
export function unusedId(stem) {
  let number = 1;
  while (layerWithId(`${stem}-${number}`)) number += 1;
  return `${stem}-${number}`;
}

/**
 * Makes one up if the layer has none.
 * @param {Path} layer
 */
export function idFor(layer) {
  const id = String(read([...layer, 'id']) ?? unusedId(layerKind(layer)));
  write([...layer, 'id'], id);
  return id;
}
