// Moving, resizing and turning layers. Each `grip` notes how things stand, and gives what changes them from there.

import { asList, isObject, sameValue, startsWith } from '../json/values.js';
import { round } from '../ui/wording.js';
import { boundsOfLayers, boxOf, boxesSettled, pictureBounds } from './boxes.js';
import { bindContent } from './content.js';
import {
  IDENTITY,
  anchorFractions,
  difference,
  point,
  pointIn,
  project,
  shifted,
  sizeOf,
  union,
  unproject,
} from './geometry.js';
import { layerKeys } from './layer-keys.js';
import { outlineOf, preview, resolvedAt } from './preview.js';
import { read } from './project.js';
import { childrenOf, enclosedBy, isStacked, layerKind, outermost, parentOf, stackAround } from './tree.js';
import { bindVariable, soleVariable, throughVariable } from './variables.js';
import { bindShown, readShown, writeShown } from './variants.js';

/** The share of the canvas that the engine keeps free at each edge. */
export const MARGIN = 0.05;

const canvas = () => preview.outline?.canvas ?? [1920, 1080];

/** A canvas that is fitted to its only layer would follow that layer wherever it went. */
export function canMoveLayers() {
  return readShown(['size']) !== 'auto' || childrenOf().length > 1;
}

/**
 * A pair of lengths in px, and what sets them. A percentage stays one, and a variable gets the value.
 * @param {Binding} field
 * @param {Point} usual Where the pair or a part of it is not written.
 */
function gripLengths(field, usual) {
  const written = Array.isArray(field.get()) ? asList(field.get()) : [];
  const isShare = (/** @type {number} */ axis) => /^[-+\d. ]+%$/.test(String(written[axis]));
  const start = point((axis) => {
    if (isShare(axis)) return (parseFloat(String(written[axis])) * canvas()[axis]) / 100;
    const name = soleVariable(written[axis]);
    const value = name ? Number(bindVariable(name).get()) : written[axis];
    return typeof value === 'number' && Number.isFinite(value) ? value : usual[axis];
  });
  const set = (/** @type {Point} */ lengths) => {
    const lane = (/** @type {number} */ px, /** @type {number} */ axis) => {
      const name = soleVariable(written[axis]);
      if (name && Number.isFinite(Number(bindVariable(name).get()))) bindVariable(name).set(px);
      else if (written[axis] !== null && (px !== start[axis] || written[axis] === undefined))
        return isShare(axis) ? `${round((100 * px) / canvas()[axis], 2)}%` : px;
      return written[axis];
    };
    field.set(lengths.map(lane));
  };
  return { start, set };
}

/** @param {Path} layer */
function isWhereItsLayersAre(layer) {
  return layerKind(layer) === 'group' && !readShown([...layer, 'position']) && !readShown([...layer, 'stack']);
}

/**
 * Takes px in its group's space.
 * @param {Path} layer
 * @param {number} [decimals]
 * @returns {(by: Point) => void}
 */
export function gripPosition(layer, decimals = 0) {
  if (isWhereItsLayersAre(layer)) {
    const followsOthers = (/** @type {Path} */ child) => enclosedBy(child).length > 0;
    const grips = childrenOf(layer).flatMap((child) => (followsOthers(child) ? [] : gripPosition(child, decimals)));
    return (by) => grips.forEach((grip) => grip(by));
  }
  const { start, set } = gripLengths(bindShown([...layer, 'position']), outlineOf(layer)?.position ?? [0, 0]);
  return (by) => set(point((axis) => round(start[axis] + by[axis], by[axis] ? decimals : 4)));
}

/**
 * What moves when a layer is dragged: for one in a stack the stack, and for a plate what it lies around.
 * @param {Path[]} layers
 * @returns {Path[]}
 */
export function movedWith(layers, depth = 0) {
  const moved = (/** @type {Path} */ layer) => {
    const stack = stackAround(layer);
    const others = stack ? [stack] : enclosedBy(layer);
    // A plate may lie around itself, in a scene that cannot be built.
    return others.length > 0 && depth < 32 ? movedWith(others, depth + 1) : [layer];
  };
  return outermost(layers.flatMap(moved));
}

/**
 * Takes px of the picture. A layer whose offset has keys gets one at the playhead.
 * @param {Path} layer
 * @param {number} decimals
 */
function gripOne(layer, decimals) {
  const [box, offset] = [boxOf(layer), layerKeys(layer, 'offset')];
  const [outer, from] = [box?.outer ?? IDENTITY, project(box?.transform ?? IDENTITY, box?.pivot ?? [0, 0])];
  const inGroup = (/** @type {Point} */ by) => {
    const moved = difference(unproject(outer, [from[0] + by[0], from[1] + by[1]]), unproject(outer, from));
    return point((axis) => round(moved[axis], 3) || 0);
  };
  if (offset.keys().length === 0) return { inGroup, move: gripPosition(layer, decimals) };
  const { start, set } = gripLengths(offset.binding, [0, 0]);
  return { inGroup, move: (/** @type {Point} */ by) => set(point((axis) => round(start[axis] + by[axis], decimals))) };
}

/**
 * Takes px of the picture for each layer.
 * @param {Path[]} layers None lies in another, or in a stack.
 * @param {number} [decimals]
 * @returns {(by: (index: number) => Point) => void}
 */
export function gripMove(layers, decimals = 0) {
  const grips = layers.map((layer) => gripOne(layer, decimals));
  const parents = outermost(layers.flatMap((layer) => (parentOf(layer) ? [parentOf(layer) ?? []] : [])));
  const anchored = parents.filter((parent) => !isWhereItsLayersAre(parent) && !isStacked(parent)).map(gripAnchor);
  return (by) => {
    const moves = grips.map(({ inGroup }, index) => inGroup(by(index)));
    grips.forEach(({ move }, index) => move(moves[index]));
    const moveOf = (/** @type {Path} */ child) => moves[layers.findIndex((layer) => sameValue(layer, child))];
    anchored.forEach((follow) => follow(moveOf));
  };
}

/**
 * A group with a position is placed by its box. When layers move in it, it has to follow, or they would not.
 * @param {Path} group
 */
function gripAnchor(group) {
  const members = childrenOf(group).flatMap((child) => {
    const outline = outlineOf(child);
    return outline?.block && enclosedBy(child).length === 0 ? [{ child, bounds: outline.bounds }] : [];
  });
  const [move, fractions] = [gripPosition(group, 1), anchorFractions(readShown([...group, 'anchor']))];
  const before = pointIn(union(members.map(({ bounds }) => bounds)), fractions);
  return (/** @type {(child: Path) => Point | undefined} */ moveOf) => {
    const boxes = members.map(({ child, bounds }) => shifted(bounds, moveOf(child) ?? [0, 0]));
    if (members.length > 0) move(difference(pointIn(union(boxes), fractions), before));
  };
}

/**
 * @param {Path[]} layers
 * @param {Point} by Px of the canvas.
 */
export function nudge(layers, by) {
  const scale = (preview.outline?.size[0] ?? 1) / canvas()[0];
  if (canMoveLayers()) gripMove(movedWith(layers))(() => point((axis) => by[axis] * scale));
}

/**
 * Lines up several layers with each other, or one with the canvas's margins.
 * @param {Path[]} selected
 * @param {number} axis
 * @param {number | 'spread'} fraction 0 is the left or the top. To spread them makes their gaps equal.
 */
export async function align(selected, axis, fraction) {
  await boxesSettled();
  const layers = movedWith(selected).filter((layer) => pictureBounds(boxOf(layer)));
  const [width, height] = preview.outline?.size ?? [0, 0];
  // One plate moves all that it lies around as one.
  const isOne = selected.length === 1 || layers.length === 1;
  const boxes = isOne ? layers.map(() => union(boundsOfLayers([...selected, ...layers]))) : boundsOfLayers(layers);
  const area = isOne
    ? [width, height, width, height].map((side, at) => side * (at < 2 ? MARGIN : 1 - MARGIN))
    : union(boxes);
  const [low, room] = [area[axis], area[axis + 2] - area[axis]];
  const lengths = boxes.map((box) => sizeOf(box)[axis]);
  const gap = (room - lengths.reduce((sum, length) => sum + length, 0)) / (boxes.length - 1);
  const order = [...boxes.keys()].sort((a, b) => boxes[a][axis] - boxes[b][axis]);
  const target = (/** @type {number} */ index) =>
    fraction === 'spread'
      ? order.slice(0, order.indexOf(index)).reduce((at, other) => at + lengths[other] + gap, low)
      : low + (room - lengths[index]) * fraction;
  if (canMoveLayers() && !(isOne && fraction === 'spread'))
    gripMove(layers, 1)((index) => point((along) => (along === axis ? target(index) - boxes[index][axis] : 0)));
}

/**
 * In its own space.
 * @param {LayerOutline} outline
 * @param {Json | undefined} anchor
 * @returns {Point}
 */
export function anchorPoint({ block, baseline, position }, anchor) {
  const [x, y] = block ? pointIn(block, anchorFractions(anchor)) : position;
  return [x, /baseline/i.test(String(anchor)) ? (baseline ?? y) : y];
}

/**
 * A layer that has a position stays where it is. One that has none goes to that side of the canvas.
 * @param {Path} layer
 * @param {Json | undefined} anchor
 */
export function setAnchor(layer, anchor) {
  const outline = outlineOf(layer);
  if (outline && readShown([...layer, 'position']) && !isStacked(layer) && enclosedBy(layer).length === 0) {
    const [from, to] = [readShown([...layer, 'anchor']), anchor].map((each) =>
      project(outline.transform, anchorPoint(outline, each)),
    );
    gripPosition(layer, 1)(difference(to, from));
  }
  writeShown([...layer, 'anchor'], anchor);
}

/**
 * Whether its width and its height can be set apart.
 * @param {Path} layer
 */
export function hasFreeSides(layer) {
  return (
    !hasKeys(layer, 'scale') && (layerKind(layer) === 'rect' || read([...layer, 'shape', 'ellipse']) !== undefined)
  );
}

/**
 * @param {Path} layer
 * @param {string} field
 */
function hasKeys(layer, field) {
  return layerKeys(layer, field).keys().length > 0;
}

/**
 * Changes what a designer would: a text's font size, a rect's sides, a plate's padding, and a group's scale.
 * @param {Path} layer
 * @returns {(factors: Point) => void}
 */
export function gripSize(layer) {
  const [kind, size] = [layerKind(layer), sizeOf(outlineOf(layer)?.block ?? [0, 0, 0, 0])];
  const isFitted = ['fit', 'fit_lines', 'path'].some((name) => readShown([...layer, 'style', name]));
  if (kind === 'group' || isFitted || hasKeys(layer, 'scale')) {
    const { binding } = layerKeys(layer, 'scale');
    const start = binding.get() ?? 1;
    const times = (/** @type {Json} */ part, /** @type {number} */ factor) => round(Number(part) * factor);
    if (isObject(readShown([...layer, 'scale']))) return () => {};
    return ([factor]) =>
      binding.set(Array.isArray(start) ? start.map((it) => times(it, factor)) : times(start, factor));
  }
  if (kind === 'text') {
    const path = [...layer, 'style', 'font_size'];
    const start = Number(resolvedAt(path) ?? 120);
    return ([factor]) => throughVariable(bindShown(path)).set(Math.max(Math.round(start * factor), 1));
  }
  if (enclosedBy(layer).length > 0) {
    const padding = bindContent(layer, 'padding');
    const start = pairOf(padding.fallback?.(), true).map(Number);
    const next = (/** @type {number} */ factor, /** @type {number} */ axis) =>
      Math.max(Math.round((start[axis] || 0) + (size[axis] * (factor - 1)) / 2), 0);
    return (factors) => padding.set(factors.map(next));
  }
  const name = read([...layer, 'shape', 'ellipse']) && !read([...layer, 'shape', 'size']) ? 'ellipse' : 'size';
  const { start, set } = gripLengths(bindContent(layer, name), size);
  return (factors) => set(point((axis) => Math.max(Math.round(start[axis] * factors[axis]), 1)));
}

/**
 * Takes degrees clockwise, and a step to which the result is rounded.
 * @param {Path} layer
 * @returns {(degrees: number, step: number) => void}
 */
export function gripRotation(layer) {
  const { binding } = layerKeys(layer, 'rotation');
  const start = Number(binding.get() ?? 0);
  if (isObject(readShown([...layer, 'rotation']))) return () => {};
  return (degrees, step) => binding.set(Math.round((start + degrees) / step) * step || undefined);
}

/**
 * Reads `[x, y]`, one length for both, or a text such as `800x200`.
 * @param {Json | undefined} value
 * @param {boolean} isPadding As in CSS, the first length in a padding's text is the vertical one.
 * @returns {Json[]}
 */
export function pairOf(value, isPadding) {
  if (typeof value !== 'string') return Array.isArray(value) || value === undefined ? (value ?? []) : [value, value];
  const words = value.replaceAll('px', '').match(/\{[^{}]*\}%?|[^\sx×,]+/g) ?? [];
  const [first, second = first] = words.map((word) => (Number.isFinite(Number(word)) ? Number(word) : word));
  return isPadding ? [second, first] : [first, second];
}

/**
 * Whether a layer lies in one of these, or is one.
 * @param {Path} layer
 * @param {Path[]} others
 */
export function liesIn(layer, others) {
  return others.some((other) => startsWith(layer, other));
}
