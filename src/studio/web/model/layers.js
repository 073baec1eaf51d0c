// Naming, adding, copying, ordering and removing layers.

import { asList, sameValue, startsWith } from '../json/values.js';
import { round } from '../ui/wording.js';
import { anchorFractions, sizeOf } from './geometry.js';
import { MADE_UP_ID, unusedId } from './ids.js';
import { anchorPoint } from './placement.js';
import { player, seek } from './player.js';
import { built, outlineOf, preview } from './preview.js';
import { copyTo, insert, moveTo, offerUndo, project, read, write } from './project.js';
import { forget, renewIds } from './references.js';
import { layerPath, select, selectedLayers, tabs } from './selection.js';
import { childrenOf, enclosedBy, isStacked, layerKind, layersIn, lineage, parentOf } from './tree.js';
import { filledIn } from './variables.js';
import { variantNames } from './variants.js';

/** @type {Record<string, (unit: number) => JsonObject>} The unit is a px of a canvas whose short side has 1080. */
const NEW_LAYERS = {
  text: (unit) => ({ text: 'New text', style: { font_size: Math.round(96 * unit) } }),
  rect: (unit) => ({ rect: { size: [640, 16].map((px) => Math.ceil(px * unit)), radius: 8 }, style: PAINT }),
  ellipse: (unit) => ({ shape: { ellipse: [200, 200].map((px) => Math.ceil(px * unit)) }, style: PAINT }),
  path: (unit) => ({ shape: { path: 'M50 0L100 86H0Z', size: [Math.ceil(200 * unit), null] }, style: PAINT }),
};
const PAINT = { color: '#7c8cff' };

export function layerCount() {
  return childrenOf().length;
}

/** A preset's file has no layers of its own, and the form shows none. */
export function canEditLayers() {
  return !project.isPreset && tabs.page === 'editor';
}

/** @param {Path} layer */
export function layerText(layer) {
  return filledIn(String(read([...layer, 'text']) ?? ''));
}

/** @param {Path} layer */
export function layerName(layer) {
  const id = String(read([...layer, 'id']) ?? '');
  const words = read([...layer, 'markup']) ? layerText(layer).replace(/<[^<>]*>/g, '') : layerText(layer);
  return ((MADE_UP_ID.test(id) ? '' : id) || words.trim() || kindName(layer)).slice(0, 80);
}

/** @param {Path} layer */
function kindName(layer) {
  const has = (/** @type {Path} */ ...path) => Boolean(read([...layer, ...path]));
  const file = read([...layer, 'image', 'path']) ?? read([...layer, 'image']) ?? read([...layer, 'text_file']);
  if (typeof file === 'string') return filledIn(file).split('/').at(-1) || 'Picture';
  if (has('repeat')) return 'Repeat';
  if (has('stack')) return read([...layer, 'stack', 'direction']) === 'row' ? 'Row' : 'Column';
  if (has('sequence')) return 'Sequence';
  if (has('rect', 'around')) return 'Plate';
  if (has('shape', 'ellipse')) return 'Ellipse';
  return { text: 'Text', rect: 'Rectangle', image: 'Picture', shape: 'Shape', group: 'Group' }[layerKind(layer)];
}

/** One px of a canvas whose short side has 1080. */
export function canvasUnit() {
  return read(['size']) === 'auto' ? 1 : Math.min(...(preview.outline?.canvas ?? [1080])) / 1080;
}

/** @param {string} kind */
export function addLayer(kind) {
  insertLayer(NEW_LAYERS[kind](canvasUnit()));
}

/**
 * Adds a layer that fades in, and out if others leave. It joins the selected layer's stack, or else goes on top.
 * @param {JsonObject} content
 */
export function insertLayer(content) {
  const selected = layerPath();
  const joinsStack = layerCount() > 0 && isStacked(selected) && !content.position;
  const layer = joinsStack ? selected.with(-1, Number(selected.at(-1)) + 1) : ['layers', layerCount()];
  const leaves = layersIn().some((other) => read([...other, 'out']));
  const place = joinsStack || content.position ? {} : placeUnder(lineage(selected).at(-1) ?? selected);
  /** @type {JsonObject} */
  const placed = { ...content, ...place };
  // A place in px could be out of sight in a variant's format.
  if (placed.position && variantNames().length > 0)
    placed.position = asList(placed.position).map(
      (px, axis) => `${round((100 * Number(px)) / (preview.outline?.canvas[axis] ?? 1), 1)}%`,
    );
  insert(layer, { ...placed, in: 'fade', ...(leaves ? { out: 'fade-out' } : {}) });
  // Its words, size and colour come first. In a small window, the panel that shows stays.
  tabs.inspector = 'design';
  select({ layer });
  built().then(() => reveal(layer));
}

/**
 * A place that is lined up with a layer and does not cover it.
 * @param {Path} layer
 * @returns {JsonObject}
 */
function placeUnder(layer) {
  const [outline, [width, height]] = [outlineOf(layer), preview.outline?.canvas ?? [0, 0]];
  if (!outline?.block || sizeOf(outline.bounds)[1] > height / 2 || read(['size']) === 'auto') return {};
  const [left, top, right, bottom] = outline.bounds;
  const [across] = enclosedBy(layer).length > 0 ? [0.5] : anchorFractions(read([...layer, 'anchor']));
  const [gap, isLow] = [12 * canvasUnit(), bottom > height * 0.86];
  const position = [Math.min(Math.max(left + (right - left) * across, 0), width), isLow ? top - gap : bottom + gap];
  const anchor = `${isLow ? 'bottom' : 'top'}${['_left', '', '_right'][across * 2]}`;
  return { position: position.map(Math.round), anchor };
}

/**
 * Takes the playhead to where a layer has entered, unless it is at rest there already.
 * @param {Path} layer
 */
export function reveal(layer) {
  const outlines = lineage(layer).flatMap((each) => outlineOf(each) ?? []);
  const phases = outlines.flatMap((outline) => outline.phases);
  const from = Math.max(...outlines.map(({ start }) => start), ...phases.map((it) => (it.slot === 'in' ? it.end : 0)));
  const to = Math.min(
    ...outlines.map(({ end }) => end),
    ...phases.map((it) => (it.slot === 'out' ? it.start : Infinity)),
  );
  if (!player.isPlaying && outlines.length > 0 && (player.time < from || player.time >= to))
    seek(Math.ceil(round(from * player.fps)));
}

/** Those in the same group as the selected one. */
export function selectAll() {
  if (canEditLayers() && layerCount() > 0) select({ layer: layerPath(), layers: childrenOf(parentOf(layerPath())) });
}

export function duplicateLayer() {
  if (!canEditLayers() || layerCount() === 0) return;
  /** @type {Path[]} */
  let copies = [];
  for (const layer of selectedLayers().reverse()) {
    const copy = layer.with(-1, Number(layer.at(-1)) + 1);
    copyTo(layer, copy);
    renewIds(copy, unusedId);
    copies = [copy, ...copies.map((later) => afterInsertion(later, copy))];
  }
  select({ layer: copies[copies.length - 1], layers: copies });
}

/** @param {Path[]} [layers] In the file's order. */
export function removeLayer(layers = selectedLayers()) {
  if (!canEditLayers() || layers.length === 0) return;
  const what = layers.length > 1 ? `${layers.length} layers` : `the layer “${layerName(layers[0])}”`;
  forget(layers.flatMap((layer) => [layer, ...layersIn(layer)]));
  for (const layer of layers.toReversed()) write(layer, undefined);
  select({ layer: layers[0].with(-1, Math.max(Number(layers[0].at(-1)) - 1, 0)) });
  offerUndo(`Deleted ${what}.`);
}

/**
 * Where a layer is once another has been put at `place`, or with a step of -1 has been taken from there.
 * @param {Path} layer
 * @param {Path} place
 */
export function afterInsertion(layer, place, step = 1) {
  const depth = place.length - 1;
  const isLater = Number(layer[depth]) >= Number(place[depth]) + Number(step < 0);
  return startsWith(layer, place.slice(0, depth)) && isLater ? layer.with(depth, Number(layer[depth]) + step) : layer;
}

/**
 * Gives a layer the position at which its stack or its group has put it, for when it leaves that.
 * @param {Path} layer
 */
export function pinInPlace(layer) {
  const outline = outlineOf(layer);
  const isCarried = lineage(parentOf(layer)).some((group) => read([...group, 'stack']) || read([...group, 'position']));
  if (!outline?.block || !isCarried || enclosedBy(layer).length > 0) return;
  write([...layer, 'position'], anchorPoint(outline, read([...layer, 'anchor'])).map(Math.round));
}

/**
 * Moves a layer to before the one at `to`, in any group.
 * @param {Path} from
 * @param {Path} to
 */
export function moveLayer(from, to) {
  if (!canEditLayers() || startsWith(to, from)) return;
  if (!sameValue(parentOf(from), parentOf(to))) {
    pinInPlace(from);
    // Only a layer outside any group can be that.
    if (parentOf(to)) write([...from, 'fixed'], undefined);
  }
  moveTo(from, to);
  select({ layer: afterInsertion(to, afterInsertion(from, to), -1) });
}

/**
 * @param {Path} layer
 * @param {'up' | 'down' | 'in' | 'out'} way `in` is into the group above it in the list.
 */
export function stepLayer(layer, way) {
  const [index, parent] = [Number(layer.at(-1)), parentOf(layer)];
  const above = layer.with(-1, index - 1);
  if (way === 'up' && index > 0) moveLayer(layer, above);
  else if (way === 'down' && index < childrenOf(parent).length - 1) moveLayer(layer, layer.with(-1, index + 2));
  else if (way === 'out' && parent) moveLayer(layer, parent.with(-1, Number(parent.at(-1)) + 1));
  else if (way === 'in' && index > 0 && layerKind(above) === 'group')
    moveLayer(layer, [...above, 'group', asList(read([...above, 'group'])).length]);
}
