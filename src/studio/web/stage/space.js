// From the pointer to the picture's px, and from those to places over the preview.

import { point } from '../model/geometry.js';
import { preview } from '../model/preview.js';
import { setAttributes, setVariables, svg } from '../ui/dom.js';

export const pictureSize = () => preview.outline?.size ?? [1920, 1080];

const frameBox = () => document.querySelector('.frame')?.getBoundingClientRect() ?? new DOMRect(0, 0, 1, 1);

/** The picture's px for each of the screen's. */
export function pxPerScreenPx() {
  return pictureSize()[0] / frameBox().width;
}

/** @param {{ clientX: number, clientY: number }} event */
export function pointerAt({ clientX, clientY }) {
  const [{ x, y }, scale] = [frameBox(), pxPerScreenPx()];
  return point((axis) => [clientX - x, clientY - y][axis] * scale);
}

/**
 * @template {HTMLElement} E
 * @param {E} element It has the class `placed`.
 * @param {Point} at
 */
export function placeAt(element, [x, y]) {
  return setVariables(element, { x, y });
}

/**
 * A drawing over the whole picture, in its px.
 * @param {string} name Its class.
 * @param {SVGElement[]} shapes
 */
export function drawing(name, ...shapes) {
  const element = svg('svg', { class: `over ${name}`, preserveAspectRatio: 'none', 'aria-hidden': 'true' }, ...shapes);
  return { element, fit: () => setAttributes(element, { viewBox: `0 0 ${pictureSize().join(' ')}` }) };
}

/** @param {Point[][]} shapes */
export function pathData(shapes) {
  const drawable = shapes.filter((points) => points.flat().every(Number.isFinite));
  return drawable.map((points) => `M${points.map((at) => at.map((px) => px.toFixed(2))).join('L')}Z`).join('');
}
