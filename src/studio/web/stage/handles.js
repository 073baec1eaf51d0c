// The handles that resize and turn what is selected.

import { boundsOfLayers, boxOf, onBoxes } from '../model/boxes.js';
import { IDENTITY, cornersOf, difference, point, pointIn, project, union, unproject } from '../model/geometry.js';
import { canMoveLayers, gripMove, gripRotation, gripSize, hasFreeSides } from '../model/placement.js';
import { player } from '../model/player.js';
import { selectedLayers } from '../model/selection.js';
import { enclosedBy, stackAround } from '../model/tree.js';
import { h, setAttributes, setVariables, svg } from '../ui/dom.js';
import { onDrag } from '../ui/drag.js';
import { live } from '../ui/view.js';
import { drawing, pathData, placeAt, pointerAt, pxPerScreenPx } from './space.js';
import { isEditingText } from './text-editor.js';

/** @import { Drag } from '../ui/drag.js' */
/** @typedef {{ bounds: Bounds, transform: Matrix }} Frame The box that the handles lie on, in a space of its own. */

/** @type {Record<string, Point>} */
const PLACES = {
  'top-left': [0, 0],
  'top-right': [1, 0],
  'bottom-right': [1, 1],
  'bottom-left': [0, 1],
  top: [0.5, 0],
  right: [1, 0.5],
  bottom: [0.5, 1],
  left: [0, 0.5],
};

/** Screen px between opposite sides that they need for handles, so that a thin layer can still be dragged. */
const LEAST_SIDE = 24;
/** Degrees, with Shift held. */
const ROTATION_STEP = 15;
const LEAST_FACTOR = 0.02;

/** @returns {Frame | undefined} */
function selectionFrame() {
  const layers = selectedLayers();
  const [box, all] = [layers.length === 1 ? boxOf(layers[0]) : undefined, boundsOfLayers(layers)];
  if (box) return box.bounds ? { bounds: box.bounds, transform: box.transform } : undefined;
  return all.length > 0 ? { bounds: union(all), transform: IDENTITY } : undefined;
}

export function handles() {
  const outline = svg('path');
  const { element: lines, fit } = drawing('selection', outline);
  const grips = Object.entries(PLACES).map(([name, place]) => {
    const element = h('i', { class: 'grip placed', 'data-grip': name });
    onDrag(element, (press) => resize(place, press));
    return { element, place };
  });
  const turner = h('i', {
    class: 'turner placed',
    'data-grip': 'rotation',
    title: 'Drag to turn. Shift turns in steps',
  });
  onDrag(turner, turn);
  const element = h('div', 'handles', lines, ...grips.map((grip) => grip.element), turner);

  const update = () => {
    const [frame, layers] = [selectionFrame(), selectedLayers()];
    const isAway = (/** @type {Path} */ layer) => !boxOf(layer)?.is_seen;
    element.hidden = !frame || player.isPlaying || isEditingText() || layers.every(isAway);
    if (!frame || element.hidden) return;
    const at = (/** @type {Point} */ place) => project(frame.transform, pointIn(frame.bounds, place));
    const [across, down] = [difference(at([1, 0]), at([0, 0])), difference(at([0, 1]), at([0, 0]))];
    const isFree = layers.length === 1 && hasFreeSides(layers[0]);
    const isLong = [across, down].map((side) => isFree && Math.hypot(...side) >= LEAST_SIDE * pxPerScreenPx());
    for (const grip of grips) {
      const along = grip.place.indexOf(0.5);
      placeAt(grip.element, at(grip.place)).hidden = along >= 0 && !isLong[1 - along];
    }
    setVariables(placeAt(turner, at([0.5, 0])), { angle: `${Math.atan2(across[1], across[0])}rad` });
    setAttributes(outline, { d: layers.length > 1 && pathData([cornersOf(frame.bounds)]) });
    fit();
  };
  onBoxes(update);
  return live(element, update);
}

/**
 * What takes each layer's anchor to where a change of the whole selection puts it.
 * @param {Path[]} layers
 * @returns {(change: (at: Point) => Point) => void}
 */
function gripAnchors(layers) {
  const free = layers.filter((layer) => canMoveLayers() && !stackAround(layer) && enclosedBy(layer).length === 0);
  const pivots = free.map(boxOf).map((box) => project(box?.transform ?? IDENTITY, box?.pivot ?? [0, 0]));
  const move = gripMove(free, 1);
  return (change) => move((index) => difference(change(pivots[index]), pivots[index]));
}

/**
 * The opposite handle stays where it is, or with Alt the middle.
 * @param {Point} place
 * @param {PointerEvent} press
 * @returns {Drag | undefined}
 */
function resize(place, press) {
  const [frame, layers] = [selectionFrame(), selectedLayers()];
  if (!frame) return undefined;
  const { bounds, transform } = frame;
  const [sizes, moveAnchors, start] = [
    layers.map(gripSize),
    gripAnchors(layers),
    unproject(transform, pointerAt(press)),
  ];
  const isFree = layers.length === 1 && hasFreeSides(layers[0]);
  const isPlate = layers.length === 1 && enclosedBy(layers[0]).length > 0;
  const move = (/** @type {number} */ _dx, /** @type {number} */ _dy, /** @type {PointerEvent} */ event) => {
    const fixed = pointIn(
      bounds,
      point((axis) => (event.altKey || isPlate ? 0.5 : 1 - place[axis])),
    );
    const arm = difference(pointIn(bounds, place), fixed);
    const pulled = difference(unproject(transform, pointerAt(event)), start);
    const both = 1 + (pulled[0] * arm[0] + pulled[1] * arm[1]) / (arm[0] ** 2 + arm[1] ** 2);
    const own = (/** @type {number} */ axis) => (arm[axis] ? 1 + pulled[axis] / arm[axis] : 1);
    const factors = point((axis) => Math.max(isFree && !event.shiftKey ? own(axis) : both, LEAST_FACTOR));
    if (!factors.every(Number.isFinite)) return;
    sizes.forEach((size) => size(factors));
    moveAnchors((at) => {
      const from = difference(unproject(transform, at), fixed);
      return project(
        transform,
        point((axis) => fixed[axis] + from[axis] * factors[axis]),
      );
    });
  };
  return { move };
}

/**
 * One layer turns about its anchor, and several about their middle.
 * @param {PointerEvent} press
 * @returns {Drag | undefined}
 */
function turn(press) {
  const [frame, layers] = [selectionFrame(), selectedLayers()];
  if (!frame) return undefined;
  const pivot = layers.length === 1 ? boxOf(layers[0])?.pivot : undefined;
  const centre = project(frame.transform, pivot ?? pointIn(frame.bounds, [0.5, 0.5]));
  const angleOf = (/** @type {PointerEvent} */ event) => {
    const [x, y] = difference(pointerAt(event), centre);
    return (Math.atan2(y, x) * 180) / Math.PI;
  };
  const [rotations, moveAnchors] = [layers.map(gripRotation), gripAnchors(pivot ? [] : layers)];
  let [last, degrees] = [angleOf(press), 0];
  const move = (/** @type {number} */ _dx, /** @type {number} */ _dy, /** @type {PointerEvent} */ event) => {
    // It adds up, so that a layer can be turned more than once round.
    degrees += ((angleOf(event) - last + 540) % 360) - 180;
    last = angleOf(event);
    const step = event.shiftKey ? ROTATION_STEP : 1;
    const whole = pivot ? degrees : Math.round(degrees / step) * step;
    rotations.forEach((rotate) => rotate(whole, pivot ? step : 1));
    const [cos, sin] = [Math.cos, Math.sin].map((of) => of((whole * Math.PI) / 180));
    moveAnchors((at) => project([cos, sin, 0, -sin, cos, 0, ...centre, 1], difference(at, centre)));
  };
  return { move };
}
