// The bar over the preview: what adds and arranges layers, and the scene's variants.

import { segments } from '../controls/choice.js';
import { addPlate, groupSelected, ungroupSelected } from '../model/arrange.js';
import { addLayer, layerCount } from '../model/layers.js';
import { chooseFile, useMedium } from '../model/media.js';
import { shownVariant } from '../model/project.js';
import { layerPath, tabs } from '../model/selection.js';
import { layerKind } from '../model/tree.js';
import { showVariant, variantNames } from '../model/variants.js';
import { addCameraKey } from '../timeline/key-rows.js';
import { button } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { openMenu } from '../ui/menu.js';
import { group, live, rebuilt, shownIf } from '../ui/view.js';
import { labelOf } from '../ui/wording.js';
import { editText } from './text-editor.js';

/** @import { Choice } from '../ui/menu.js' */
/** @import { IconName } from '../ui/icons.js' */

/** @type {Choice[]} */
const SHAPES = [
  { value: 'rect', label: 'Rectangle', icon: 'rect' },
  { value: 'ellipse', label: 'Ellipse', icon: 'ellipse' },
  { value: 'path', label: 'Path', icon: 'shape' },
];

/** @type {Choice[]} */
const FILES = [
  { value: 'picture', label: 'Picture or logo…', icon: 'image' },
  { value: 'font', label: 'Font…', icon: 'size' },
  { value: 'sound', label: 'Sound…', icon: 'sound' },
  { value: 'video', label: 'Video to work over…', icon: 'video' },
  { value: 'text', label: 'Text file…', icon: 'text' },
];

/** @type {Choice} */
const CAMERA_KEY = {
  value: 'camera',
  label: 'Camera key',
  icon: 'video',
  hint: 'At the playhead, the camera frames the selected layers',
};

/** @type {Choice[]} */
export const GROUPINGS = [
  { value: 'group', label: 'Group', icon: 'group', hint: 'They move, fade and blend as one' },
  { value: 'column', label: 'Stack in a column', icon: 'column', hint: 'One under another, whatever their words' },
  { value: 'row', label: 'Stack in a row', icon: 'row', hint: 'Side by side, whatever their words' },
  { value: 'sequence', label: 'Play in sequence', icon: 'sequence', hint: 'Each starts as the one before ends' },
];

/** @param {string} value One of `GROUPINGS`, or `none`. */
export function arrange(value) {
  return value === 'none' ? ungroupSelected() : groupSelected(/** @type {'group'} */ (value));
}

/**
 * All that can be added, in one menu.
 * @param {HTMLElement} anchor
 */
export function openAddMenu(anchor) {
  /** @type {Choice[]} */
  const choices = [{ value: 'text', label: 'Text', icon: 'text' }, ...SHAPES, FILES[0], FILES[2], CAMERA_KEY];
  openMenu(anchor, choices, (kind) => {
    if (kind === 'picture' || kind === 'sound') chooseFile([kind], useMedium);
    else if (kind === 'camera') addCameraKey();
    else addLayer(kind);
  });
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {string} title What it does.
 * @param {(anchor: HTMLElement) => unknown} action
 */
function tool(name, label, title, action) {
  return button({ class: 'tool', 'aria-label': title, title }, action, icon(name), h('span', {}, label));
}

export function toolbar() {
  const addText = () => {
    addLayer('text');
    editText(layerPath());
  };
  /** @type {() => Choice[]} */
  const groupings = () =>
    layerKind(layerPath()) === 'group' ? [...GROUPINGS, { value: 'none', label: 'Ungroup', icon: 'none' }] : GROUPINGS;
  const addFile = (/** @type {string} */ kind) => chooseFile([/** @type {MediumKind} */ (kind)], useMedium);
  const needsLayer = (/** @type {HTMLButtonElement} */ element) =>
    live(element, () => (element.disabled = !layerCount()));
  const tools = group(
    { class: 'tools', role: 'toolbar', 'aria-label': 'Layers' },
    tool('text', 'Text', 'Add a text', addText),
    tool('shape', 'Shape', 'Add a shape', (anchor) => openMenu(anchor, SHAPES, addLayer)),
    tool('image', 'Picture', 'Add a picture or a logo', () => addFile('picture')),
    tool('sound', 'Media', 'Add media: a font, a sound or a video', (anchor) =>
      openMenu(anchor, FILES.slice(1), addFile),
    ),
    h('i', 'divider'),
    needsLayer(tool('plate', 'Plate', 'Put a plate behind the selected layers', addPlate)),
    needsLayer(tool('group', 'Group', 'Group the selected layers', (anchor) => openMenu(anchor, groupings(), arrange))),
  );
  return group(
    'toolbar',
    shownIf(() => tabs.page === 'editor', tools),
    variantSwitch(),
  );
}

function variantSwitch() {
  // No variant's name starts with `$`.
  const binding = {
    get: () => shownVariant() ?? '$',
    set: (/** @type {Json | undefined} */ name) => showVariant(name === '$' ? undefined : String(name)),
  };
  const choices = () => [
    { value: '$', label: 'Main' },
    ...variantNames().map((value) => ({ value, label: labelOf(value) })),
  ];
  return rebuilt('variants', variantNames, () => [choices().length > 1 && segments('Variant', binding, choices())]);
}
