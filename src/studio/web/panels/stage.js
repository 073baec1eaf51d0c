// The preview: the picture on its backdrop, with the tools above it and the player's buttons below.

import { preview } from '../model/preview.js';
import { project } from '../model/project.js';
import { tabs } from '../model/selection.js';
import { takeDrops } from '../stage/drop.js';
import { handles } from '../stage/handles.js';
import { layerBoxes } from '../stage/layer-boxes.js';
import { referenceVideo } from '../stage/reference-video.js';
import { steerLayers } from '../stage/steering.js';
import { textEditor } from '../stage/text-editor.js';
import { toolbar } from '../stage/toolbar.js';
import { setVariables } from '../ui/dom.js';
import { group, live, shownIf } from '../ui/view.js';
import { notices } from './notices.js';
import { pictureCanvas } from './picture.js';
import { backdrop, transport } from './transport.js';

/** The picture is seen clean unless the user is at its layers. */
const AT_LAYERS = ':is(.viewport, .toolbar, .alignment, .layer-row):hover, :is(.overlay, .layer-row):focus-within';

/** @param {HTMLElement} overlay With `:has()` at the page's root, any change anywhere would restyle all of it. */
function followAttention(overlay) {
  const follow = () => overlay.classList.toggle('attended', document.querySelector(AT_LAYERS) !== null);
  for (const type of ['pointerover', 'pointerout', 'focusin', 'focusout'])
    addEventListener(type, () => requestAnimationFrame(follow));
}

export function stage() {
  const { canvas, sign } = pictureCanvas();
  const overlay = group(
    {
      class: 'overlay',
      tabindex: 0,
      role: 'application',
      'aria-label': 'Canvas: the arrow keys move the selected layers',
    },
    layerBoxes(),
    handles(),
    textEditor(),
  );
  const frame = group(
    'frame',
    referenceVideo(),
    canvas,
    shownIf(() => tabs.page === 'editor', overlay),
    sign,
  );
  const sized = live(frame.element, (element) => {
    const [width, height] = preview.outline?.size ?? [1920, 1080];
    setVariables(element, { width, height, backdrop: backdrop.color ?? 'transparent' });
    element.classList.toggle('checkered', backdrop.color === undefined);
    frame.update();
  });
  const viewport = group('viewport', sized, notices());
  steerLayers(viewport.element, overlay.element);
  followAttention(overlay.element);
  takeDrops(frame.element);
  const all = group(
    'stage',
    shownIf(() => !project.isPreset, toolbar()),
    viewport,
    transport(),
  );
  return live(all.element, (element) => {
    // The start page covers it. It keeps its size, so that its picture is ready when that page is left.
    element.inert = tabs.page === 'start';
    all.update();
  });
}
