// The boxes by which layers are picked. Only what is seen at the playhead has one, and what is selected.

import { valueAt } from '../json/values.js';
import { allBoxes, boxOf, onBoxes, pictureBounds } from '../model/boxes.js';
import { cornersOf, sizeOf } from '../model/geometry.js';
import { player } from '../model/player.js';
import { outlineOf } from '../model/preview.js';
import { selectedLayers } from '../model/selection.js';
import { layerAt } from '../model/tree.js';
import { h, setAttributes, svg } from '../ui/dom.js';
import { live } from '../ui/view.js';
import { drawing, pathData } from './space.js';

/** @param {LayerBox} box */
function isPickable({ layer, bounds, is_seen: isSeen }) {
  const outline = outlineOf(layerAt(layer));
  const showsItself = outline?.children.length === 0 || valueAt(outline?.resolved, ['style', 'box_color']);
  return isSeen && bounds !== null && Boolean(showsItself);
}

/** Those that a click or a marquee can select. */
export function pickableBoxes() {
  return allBoxes().filter(isPickable);
}

/** @param {EventTarget | null} target */
export function layerUnder(target) {
  const address = target instanceof Element ? target.getAttribute('data-layer') : null;
  return address === null ? undefined : layerAt(address.split(',').map(Number));
}

/** @param {LayerBox} box */
function area(box) {
  const [width, height] = sizeOf(pictureBounds(box) ?? [0, 0, 0, 0]);
  return width * height;
}

export function layerBoxes() {
  const { element, fit } = drawing('boxes');
  const update = () => {
    const selected = selectedLayers().map(boxOf);
    // Small boxes lie on top, so that a text can be picked on its plate, and what is not seen lies under all.
    const shown = allBoxes()
      .filter((box) => box.bounds && (selected.includes(box) || isPickable(box)))
      .sort((a, b) => Number(a.is_seen) - Number(b.is_seen) || area(b) - area(a));
    // The elements are used again, since a double click needs the one that the first click hit.
    while (element.children.length > shown.length) element.lastElementChild?.remove();
    shown.forEach((box, index) =>
      setAttributes(element.children[index] ?? element.appendChild(svg('path')), {
        class: `layer-box${selected.includes(box) ? ' selected' : ''}${box.is_seen ? '' : ' unseen'}`,
        d: pathData(box.bounds ? [cornersOf(box.bounds, box.transform)] : []),
        'data-layer': String(box.layer),
      }),
    );
    element.classList.toggle('playing', player.isPlaying);
    fit();
  };
  onBoxes(update);
  return live(h('div', {}, element), update);
}
