// The preview: the picture on its backdrop, and the boxes by which layers are selected and moved.

import { canMove } from '../model/layers.js';
import { preview } from '../model/preview.js';
import { write } from '../model/project.js';
import { select, selection } from '../model/selection.js';
import { h, setVariables } from '../ui/dom.js';
import { onDrag } from '../ui/drag.js';
import { group, live, rebuilt } from '../ui/view.js';
import { notices } from './notices.js';
import { pictureCanvas } from './picture.js';
import { backdrop, transport } from './transport.js';

/** Screen px within which a layer's middle snaps to the canvas's. */
const SNAP = 6;

export function stage() {
  const layers = () => preview.outline?.layers ?? [];
  // Small boxes lie on top, so that a text can be picked on its plate.
  const bySize = () => [...layers().keys()].sort((a, b) => area(layers()[b]) - area(layers()[a]));
  const boxes = rebuilt('boxes', bySize, () => bySize().map(layerBox));
  const frame = group('frame', pictureCanvas(), boxes);
  const sized = live(frame.element, (element) => {
    const [width, height] = preview.outline?.size ?? [1920, 1080];
    setVariables(element, { width, height, backdrop: backdrop.color ?? 'transparent' });
    element.classList.toggle('checkered', backdrop.color === undefined);
    frame.update();
  });
  return group('stage', group('viewport', sized, notices()), transport());
}

/** @param {LayerOutline} layer */
function area({ bounds: [left, top, right, bottom] }) {
  return (right - left) * (bottom - top);
}

/** @param {number} index */
function layerBox(index) {
  const element = h('div', { class: 'layer-box', 'data-layer': index });
  element.addEventListener('dblclick', () => document.querySelector('.inspector')?.querySelector('textarea')?.select());
  onDrag(element, () => {
    if (selection().layer !== index) select({ layer: index });
    return canMove(index) ? moveLayer(index, /** @type {HTMLElement} */ (element.closest('.frame'))) : undefined;
  });
  return live(element, () => {
    const [left, top, right, bottom] = preview.outline?.layers[index].bounds ?? [0, 0, 0, 0];
    setVariables(element, { left, top, right, bottom });
    element.classList.toggle('selected', selection().layer === index);
    element.classList.toggle('movable', canMove(index));
  });
}

/**
 * @param {number} index
 * @param {HTMLElement} frame
 * @returns {import('../ui/drag.js').Drag | undefined}
 */
function moveLayer(index, frame) {
  if (!preview.outline) return undefined;
  const { size, layers } = preview.outline;
  const { bounds, position: start } = layers[index];
  const scale = size[0] / frame.clientWidth;
  const guides = ['snaps-x', 'snaps-y'];
  return {
    move: (dx, dy, event) => {
      const lockedAxis = event.shiftKey ? Number(Math.abs(dx) > Math.abs(dy)) : -1;
      const position = [dx, dy].map((pulled, axis) => {
        const distance = axis === lockedAxis ? 0 : pulled * scale;
        const toMiddle = (size[axis] - bounds[axis] - bounds[axis + 2]) / 2;
        const snaps = !event.altKey && axis !== lockedAxis && Math.abs(distance - toMiddle) < SNAP * scale;
        frame.classList.toggle(guides[axis], snaps);
        return Math.round(start[axis] + (snaps ? toMiddle : distance));
      });
      write(['layers', index, 'position'], position);
    },
    end: () => frame.classList.remove(...guides),
  };
}
