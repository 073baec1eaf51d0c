// Files that are dropped or pasted anywhere on the page.

import { point } from '../model/geometry.js';
import { upload, useMedium } from '../model/media.js';
import { preview } from '../model/preview.js';
import { endGesture } from '../model/project.js';
import { showTab, tabs } from '../model/selection.js';
import { h } from '../ui/dom.js';
import { pictureSize, pointerAt } from './space.js';

/**
 * @param {File[]} files
 * @param {Point} [position]
 */
async function add(files, position) {
  if (tabs.page === 'start') showTab('page', 'editor');
  for (const file of files) {
    const medium = await upload(file);
    endGesture();
    if (medium) useMedium(medium, files.length === 1 ? position : undefined);
  }
}

/** @param {HTMLElement} frame A picture that is dropped on it goes to that place. */
export function takeDrops(frame) {
  const words = h('p', {}, h('b', {}, 'Drop to add'), 'A picture, an SVG, a font, a sound, or a video to work over');
  const veil = h('div', { class: 'drop-veil', hidden: true }, words);
  document.body.append(veil);
  const holdsFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes('Files');
  addEventListener('dragover', (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    veil.hidden = false;
  });
  addEventListener('dragleave', (event) => (veil.hidden ||= event.relatedTarget === null));
  const drop = (/** @type {DragEvent} */ event) => {
    veil.hidden = true;
    if (!holdsFiles(event)) return;
    // Neither the browser nor the JSON's editor is to open the file.
    event.preventDefault();
    event.stopPropagation();
    const [at, canvas] = [pointerAt(event), preview.outline?.canvas ?? pictureSize()];
    const isOnFrame = event.target instanceof Node && frame.contains(event.target);
    const position = point((axis) => (at[axis] * canvas[axis]) / pictureSize()[axis]);
    add([...(event.dataTransfer?.files ?? [])], isOnFrame ? position : undefined);
  };
  addEventListener('drop', drop, true);
  addEventListener('paste', (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    if (files.length > 0 && !event.clipboardData?.types.includes('text/plain')) add(files);
  });
}
