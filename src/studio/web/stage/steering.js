// Selecting and moving layers on the canvas, with the pointer and with the arrow keys.

import { boundsOfLayers, boxesSettled, pictureBounds } from '../model/boxes.js';
import { boundsOf, cornersOf, difference, meets, point, union } from '../model/geometry.js';
import { MARGIN, canMoveLayers, gripMove, liesIn, movedWith, nudge } from '../model/placement.js';
import { pause, player } from '../model/player.js';
import { select, selectLayer, selectedLayers, tabs } from '../model/selection.js';
import { enclosedBy, layerAt, layersIn, outermost } from '../model/tree.js';
import { setAttributes, svg } from '../ui/dom.js';
import { onDrag } from '../ui/drag.js';
import { ARROWS } from '../ui/focus.js';
import { layerUnder, pickableBoxes } from './layer-boxes.js';
import { drawing, pathData, pictureSize, pointerAt, pxPerScreenPx } from './space.js';
import { editText, isEditingText } from './text-editor.js';

/** @import { Drag } from '../ui/drag.js' */

/** Screen px within which an edge or a middle snaps to another. */
const SNAP = 5;

const [guides, marquee] = [svg('path', { class: 'guides' }), svg('path', { class: 'marquee' })];
const aids = drawing('aids', guides, marquee);

/**
 * @param {HTMLElement} viewport
 * @param {HTMLElement} overlay It has the focus while the keys are meant for the canvas.
 */
export function steerLayers(viewport, overlay) {
  overlay.append(aids.element);
  onDrag(viewport, (press) => {
    const isOnNotice = press.target instanceof Element && press.target.closest('.notices');
    if (isOnNotice || tabs.page !== 'editor') return undefined;
    const layer = layerUnder(press.target);
    aids.fit();
    return layer ? dragLayers(layer, press) : dragMarquee(press);
  });
  overlay.addEventListener('dblclick', ({ target }) => {
    const layer = layerUnder(target);
    if (layer && !isEditingText()) editText(layer);
  });
  overlay.addEventListener('keydown', (event) => {
    const [way, layers] = [ARROWS[event.key], selectedLayers()];
    if (event.target !== overlay || event.ctrlKey || event.metaKey || event.altKey || layers.length === 0) return;
    if (way)
      nudge(
        layers,
        point((axis) => way[axis] * (event.shiftKey ? 10 : 1)),
      );
    else if (event.key === 'Enter') editText(layers[0]);
    else return;
    event.preventDefault();
  });
}

/**
 * A press on a selected layer, or on one in a selected group, drags all that is selected.
 * @param {Path} layer
 * @param {PointerEvent} press
 * @returns {Drag}
 */
function dragLayers(layer, press) {
  const isHeld = liesIn(layer, selectedLayers());
  if (!isHeld) selectLayer(layer, press);
  const [moved, start] = [movedWith(selectedLayers()), pointerAt(press)];
  const [grip, snap] = [gripMove(moved), snapping(moved)];
  return {
    move: (dx, dy, event) => {
      if (player.isPlaying) pause();
      const lockedAxis = event.shiftKey ? Number(Math.abs(dx) > Math.abs(dy)) : -1;
      const pulled = difference(pointerAt(event), start);
      const snaps = pulled.map((px, axis) => (event.altKey || axis === lockedAxis ? undefined : snap(axis, px)));
      const [width, height] = pictureSize();
      const lines = [snaps[0] && `M${snaps[0].line} 0V${height}`, snaps[1] && `M0 ${snaps[1].line}H${width}`];
      setAttributes(guides, { d: lines.filter(Boolean).join('') });
      if (canMoveLayers()) grip(() => point((axis) => (axis === lockedAxis ? 0 : (snaps[axis]?.px ?? pulled[axis]))));
    },
    end: (hasMoved) => {
      setAttributes(guides, { d: undefined });
      if (isHeld && !hasMoved) selectLayer(layer, press);
    },
  };
}

/**
 * What snaps the layers' edges and middle to those of the canvas, of its margins and of the layers that stay.
 * @param {Path[]} moved
 */
function snapping(moved) {
  const plates = layersIn().filter((layer) => enclosedBy(layer).length > 0 && liesIn(movedWith([layer])[0], moved));
  const carried = [...moved, ...plates];
  const [own, reach] = [union(boundsOfLayers(carried)), SNAP * pxPerScreenPx()];
  const others = pickableBoxes().filter((box) => !liesIn(layerAt(box.layer), carried));
  const [width, height] = pictureSize();
  const margins = [width * MARGIN, height * MARGIN, width * (1 - MARGIN), height * (1 - MARGIN)];
  const boxes = [margins, ...others.map((box) => pictureBounds(box) ?? margins)];
  return (/** @type {number} */ axis, /** @type {number} */ pulled) => {
    const along = (/** @type {number[]} */ box, /** @type {number} */ share) =>
      box[axis] + (box[axis + 2] - box[axis]) * share;
    const all = [0.5, 0, 1].flatMap((share) =>
      boxes.map((box) => ({ line: along(box, share), px: along(box, share) - along(own, share) })),
    );
    const near = all.filter(({ px }) => Math.abs(px - pulled) < reach);
    return near.sort((a, b) => Math.abs(a.px - pulled) - Math.abs(b.px - pulled)).at(0);
  };
}

/**
 * @param {PointerEvent} press
 * @returns {Drag}
 */
function dragMarquee(press) {
  const [start, kept] = [pointerAt(press), press.shiftKey ? selectedLayers() : []];
  let area = boundsOf([start]);
  const end = async (/** @type {boolean} */ hasMoved) => {
    setAttributes(marquee, { d: undefined });
    if (!hasMoved) return;
    await boxesSettled();
    const touched = pickableBoxes().filter((box) => meets(pictureBounds(box) ?? area, area));
    const layers = outermost([...kept, ...touched.map((box) => layerAt(box.layer))]);
    if (layers.length > 0) select({ layer: layers[layers.length - 1], layers });
  };
  return {
    move: (_dx, _dy, event) => {
      area = boundsOf([start, pointerAt(event)]);
      setAttributes(marquee, { d: pathData([cornersOf(area)]) });
    },
    end,
  };
}
