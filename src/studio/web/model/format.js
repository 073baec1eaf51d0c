// Changing the canvas's shape, with the layers staying in their places on it.

import { asList } from '../json/values.js';
import { meets, point, sizeOf, union } from './geometry.js';
import { MARGIN, gripPosition } from './placement.js';
import { outlineOf, preview } from './preview.js';
import { childrenOf, enclosedBy, layerKind } from './tree.js';
import { readShown, writeShown } from './variants.js';

/** @type {{ name: string, label: string, size: Point }[]} */
export const FORMATS = [
  { name: 'wide', label: 'Landscape 16:9', size: [1920, 1080] },
  { name: 'tall', label: 'Vertical', size: [1080, 1920] },
  { name: 'square', label: 'Square', size: [1080, 1080] },
  { name: 'portrait', label: 'Portrait 4:5', size: [1080, 1350] },
];

/** @typedef {{ layer: Path, bounds: Bounds, position: Point, isFixed: boolean[] }} Member `isFixed`: written in px. */

/**
 * The layers that have places of their own.
 * @param {Path} [group]
 * @returns {Member[]}
 */
function members(group) {
  return childrenOf(group).flatMap((layer) => {
    const [outline, written] = [outlineOf(layer), asList(readShown([...layer, 'position']))];
    if (!outline?.block || enclosedBy(layer).length > 0) return [];
    if (layerKind(layer) === 'group' && written.length === 0 && !readShown([...layer, 'stack'])) return members(layer);
    const isFixed = [0, 1].map((axis) => typeof written[axis] === 'number');
    return [{ layer, bounds: outline.bounds, position: outline.position, isFixed }];
  });
}

/**
 * Layers that are near each other belong together, as a name, its role and a logo do.
 * @param {Point} canvas
 */
function clusters(canvas) {
  const [gap, isBackdrop] = [
    MARGIN * Math.min(...canvas),
    (/** @type {Member} */ it) => sizeOf(it.bounds)[0] >= canvas[0],
  ];
  /** @type {Member[][]} */
  let all = [];
  for (const member of members()) {
    const isNear = (/** @type {Member} */ other) =>
      !isBackdrop(member) && !isBackdrop(other) && meets(member.bounds, other.bounds, gap);
    const near = all.filter((cluster) => cluster.some(isNear));
    all = [...all.filter((cluster) => !near.includes(cluster)), [member, ...near.flat()]];
  }
  return all;
}

/**
 * Each cluster of layers keeps its share of the free space on either side, so what was in sight stays in sight.
 * @param {Point} size
 */
export function setFormat(size) {
  const old = preview.outline?.canvas;
  for (const cluster of old && readShown(['size']) !== 'auto' ? clusters(old) : []) {
    const bounds = union(cluster.map((member) => member.bounds));
    const by = point((axis) => {
      const before = old?.[axis] ?? size[axis];
      // One that the canvas places takes the others along.
      const leader = cluster.find((member) => !member.isFixed[axis]);
      if (leader) return leader.position[axis] * (size[axis] / before - 1);
      const free = before - sizeOf(bounds)[axis];
      return (size[axis] - before) * (free > 0 ? Math.min(Math.max(bounds[axis] / free, 0), 1) : 0.5);
    });
    for (const { layer, isFixed } of cluster)
      if (isFixed.includes(true)) gripPosition(layer)(point((axis) => (isFixed[axis] ? by[axis] : 0)));
  }
  writeShown(['size'], size);
}
