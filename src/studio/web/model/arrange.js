// Putting the selected layers into a group, a stack or a sequence, taking them out again, and laying a plate under them.

import { sameValue } from '../json/values.js';
import { toast } from '../ui/toast.js';
import { round } from '../ui/wording.js';
import { anchorFractions, pointIn, sizeOf, union } from './geometry.js';
import { idFor } from './ids.js';
import { afterInsertion, canEditLayers, canvasUnit, layerName, pinInPlace, reveal } from './layers.js';
import { built, outlineOf, preview } from './preview.js';
import { insert, move, moveTo, offerEdit, offerUndo, read, write } from './project.js';
import { forget } from './references.js';
import { layerPath, select, selectedLayers } from './selection.js';
import {
  childrenOf,
  enclosedBy,
  hasExit,
  isStacked,
  layerKind,
  layerWithId,
  layersIn,
  lineage,
  parentOf,
} from './tree.js';

/**
 * In the file, the first of them or of the groups that hold it, among those whose list holds them all.
 * @param {Path[]} layers
 */
function firstAmongPeers(layers) {
  const holdsAll = (/** @type {Path} */ layer) =>
    layers.every((other) => layer.slice(0, -1).every((step, index) => other[index] === step));
  return lineage(layers[0]).find(holdsAll) ?? layers[0];
}

/** @param {'group' | 'column' | 'row' | 'sequence'} kind */
export async function groupSelected(kind) {
  await built();
  const layers = selectedLayers();
  if (!canEditLayers() || layers.length === 0) return;
  const group = firstAmongPeers(layers);
  const boxes = layers.map((layer) => (enclosedBy(layer).length > 0 ? undefined : outlineOf(layer)?.bounds));
  for (const layer of layers) {
    if (!sameValue(parentOf(layer), parentOf(group)) || (kind === 'group' && isStacked(layer))) pinInPlace(layer);
    write([...layer, 'fixed'], undefined);
  }
  insert(group, { group: [] });
  for (const layer of layers.toReversed()) moveTo(afterInsertion(layer, group), [...group, 'group', 0]);
  if (kind === 'sequence') write([...group, 'sequence'], { overlap: 0 });
  else if (kind !== 'group') makeStack(group, kind, boxes);
  select({ layer: group });
  if (kind === 'sequence') offerOnePlace(group, boxes);
}

/**
 * Layers that replace each other are mostly meant to share a place, but some are laid out for a camera to visit.
 * @param {Path} group
 * @param {(Bounds | undefined)[]} boxes Those of its layers. A plate has none.
 */
function offerOnePlace(group, boxes) {
  const [first, ...others] = childrenOf(group).filter((_, index) => boxes[index]);
  const placeOf = (/** @type {Path} */ layer) => ['position', 'anchor'].map((field) => read([...layer, field]));
  if (others.every((layer) => sameValue(placeOf(layer), placeOf(first)))) return;
  const gather = () => {
    const [position, anchor] = placeOf(first);
    for (const layer of others) {
      write([...layer, 'position'], position);
      write([...layer, 'anchor'], anchor);
    }
  };
  offerEdit('Each plays in its own place.', { label: 'Put all where the first is', run: gather });
}

/**
 * Stacks a group's layers in the order in which they lie, from where the first is.
 * @param {Path} group
 * @param {'column' | 'row'} direction
 * @param {(Bounds | undefined)[]} boxes Those of its layers. A plate has none.
 */
export function makeStack(group, direction, boxes) {
  const [axis, known] = [Number(direction === 'column'), boxes.filter((box) => box !== undefined)];
  const order = boxes.map((box) => (box ? pointIn(box, [0.5, 0.5])[axis] : -Infinity));
  for (let place = 0; place < order.length; place += 1) {
    const least = order.indexOf(Math.min(...order.slice(place)), place);
    if (least > place) move([...group, 'group'], least, place);
    order.splice(place, 0, ...order.splice(least, 1));
  }
  for (const layer of childrenOf(group).filter((child) => enclosedBy(child).length === 0))
    if (layerKind(layer) !== 'group' || read([...layer, 'stack'])) write([...layer, 'position'], undefined);

  const all = known.length > 0 ? union(known) : undefined;
  const spread = (/** @type {number} */ share) => {
    const places = known.map((box) => pointIn(box, [share, share])[1 - axis]);
    return Math.max(...places) - Math.min(...places);
  };
  const share = axis === 0 ? 0.5 : [0.5, 0, 1].reduce((best, next) => (spread(next) < spread(best) - 1 ? next : best));
  const free = all ? sizeOf(all)[axis] - known.reduce((sum, box) => sum + sizeOf(box)[axis], 0) : 0;
  const gap = Math.round(free > 0 && known.length > 1 ? free / (known.length - 1) : (axis ? 8 : 24) * canvasUnit());
  write([...group, 'stack'], { direction, gap, align: ['start', 'center', 'end'][share * 2] });
  if (!all || isStacked(group) || read([...group, 'position'])) return;
  // It grows away from the edge that it is near.
  const [width] = preview.outline?.canvas ?? [0];
  const side =
    Math.abs(pointIn(all, [0.5, 0])[0] - width / 2) < width / 20
      ? 'center'
      : all[0] < width - all[2]
        ? 'left'
        : 'right';
  write([...group, 'anchor'], side);
  write([...group, 'position'], pointIn(all, anchorFractions(side)).map(Math.round));
}

/** The layers stay where and when they are. What the group did to them goes with it. */
export async function ungroupSelected() {
  await built();
  const group = layerPath();
  if (!canEditLayers() || layerKind(group) !== 'group') return;
  const [name, children, outer] = [layerName(group), childrenOf(group), outlineOf(parentOf(group) ?? [])?.start ?? 0];
  if (read([...group, 'repeat'])) return void toast('Turn off Repeat before you ungroup.');
  const isNamed = read([...group, 'id']) !== undefined;
  for (const child of children) {
    pinInPlace(child);
    const { start = 0, end = 0 } = outlineOf(child) ?? {};
    write([...child, 'start'], round(start - outer) || undefined);
    if (read([...group, 'sequence']) || read([...group, 'duration'])) write([...child, 'duration'], round(end - start));
  }
  forget([group], isNamed ? children.filter((child) => enclosedBy(child).length === 0).map(idFor) : []);
  const next = group.with(-1, Number(group.at(-1)) + 1);
  for (const child of children.toReversed()) moveTo(child, next);
  write(group, undefined);
  const layers = children.map((_, index) => group.with(-1, Number(group.at(-1)) + index));
  select({ layer: layers.at(-1) ?? group, layers });
  return offerUndo(`Ungrouped “${name}”.`);
}

/** A plate lies around the selected layers and under them, comes with the first and goes with the last. */
export async function addPlate() {
  await built();
  const layers = selectedLayers();
  if (!canEditLayers() || layers.length === 0) return;
  const plate = firstAmongPeers(layers);
  const outlines = layers.flatMap((layer) => outlineOf(layer) ?? []);
  const start = Math.min(...outlines.map((outline) => outline.start));
  const late = round(start - (outlineOf(parentOf(plate) ?? [])?.start ?? 0));
  const end = layers.every((layer) => read([...layer, 'duration'])) && Math.max(...outlines.map((it) => it.end));
  const [ids, px] = [layers.map(idFor), (/** @type {number} */ size) => Math.ceil(size * canvasUnit())];
  // A card needs more room around it than one line does.
  const height = outlines.length > 0 ? sizeOf(union(outlines.map(({ bounds }) => bounds)))[1] : 0;
  const room = Math.min(Math.max(height / px(200), 1), 3);
  insert(plate, {
    rect: { around: ids.length > 1 ? ids : ids[0], padding: [px(40 * room), px(24 * room)], radius: px(12 * room) },
    style: { color: '#2b35a8' },
    ...(late > 0 && late < Infinity ? { start: late } : {}),
    ...(end && end > start ? { duration: round(end - start) } : {}),
    in: 'grow',
    ...(layers.some(hasExit) ? { out: 'fade-out' } : {}),
  });
  select({ layer: plate });
  await built();
  reveal(plate);
}

/**
 * @param {Path} layer
 * @param {Path | undefined} matte It is hidden while it serves as one, and shown again once it serves none.
 */
export function setMatte(layer, matte) {
  const old = read([...layer, 'matte']);
  write([...layer, 'matte'], matte && idFor(matte));
  if (!matte) write([...layer, 'matte_mode'], undefined);
  else if (read([...matte, 'visible']) === undefined) write([...matte, 'visible'], false);
  const freed = layerWithId(old);
  const isUsed = layersIn().some((other) => read([...other, 'matte']) === old);
  if (freed && !isUsed && read([...freed, 'visible']) === false) write([...freed, 'visible'], undefined);
}
