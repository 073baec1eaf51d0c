// Where a layer is, and how it is merged with the others.

import { layerPicker } from '../controls/layer-picker.js';
import { lineInput } from '../controls/line.js';
import { startsWith } from '../json/values.js';
import { setMatte } from '../model/arrange.js';
import { align, setAnchor } from '../model/placement.js';
import { outlineOf } from '../model/preview.js';
import { project, read } from '../model/project.js';
import { setId } from '../model/references.js';
import { select, selectedLayers } from '../model/selection.js';
import { isStacked, layerWithId, parentOf } from '../model/tree.js';
import { bindShown } from '../model/variants.js';
import { button, iconButton } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { group, live, shownIf } from '../ui/view.js';
import { lengthPair } from './compound.js';
import { section } from './fields.js';
import { keyedRows } from './keyed.js';
import { foldedSection } from './scene-form.js';

/** @import { SceneForm, Specials } from './scene-form.js' */

/** @type {[icon: import('../ui/icons.js').IconName, label: string, axis: number, fraction: number | 'spread'][]} */
const ALIGNMENTS = [
  ['align-left', 'Align left', 0, 0],
  ['align-center', 'Align centres', 0, 0.5],
  ['align-right', 'Align right', 0, 1],
  ['align-top', 'Align top', 1, 0],
  ['align-middle', 'Align middles', 1, 0.5],
  ['align-bottom', 'Align bottom', 1, 1],
  ['spread-x', 'Space evenly across', 0, 'spread'],
  ['spread-y', 'Space evenly down', 1, 'spread'],
];

/** Lines up several layers with each other, or one with the canvas. */
export function alignmentBar() {
  const buttons = ALIGNMENTS.map(([name, label, axis, fraction]) =>
    live(
      iconButton(name, label, () => align(selectedLayers(), axis, fraction)),
      (element) => (element.disabled = fraction === 'spread' && selectedLayers().length < 3),
    ),
  );
  return group({ class: 'alignment', role: 'toolbar', 'aria-label': 'Alignment on the canvas' }, ...buttons);
}

/**
 * A name that is checked before it counts.
 * @param {string} label
 * @param {() => string} shown
 * @param {(typed: string) => string | undefined | void} take Gives the reason, if it refuses the name.
 */
export function nameField(label, shown, take) {
  const { input, show } = lineInput({ 'aria-label': label, placeholder: 'None' }, shown, take);
  return live(h('label', 'field', input), show);
}

/**
 * @param {Path} layer
 * @returns {Specials}
 */
export function placeSpecials(layer) {
  const isApart = (/** @type {Path} */ other) => !startsWith(other, layer) && !startsWith(layer, other);
  const matte = {
    get: () => read([...layer, 'matte']),
    set: (/** @type {Json[]} */ [id]) => setMatte(layer, layerWithId(id)),
  };
  const anchor = {
    ...bindShown([...layer, 'anchor']),
    set: (/** @type {Json | undefined} */ to) => setAnchor(layer, to),
  };
  const position = { ...bindShown([...layer, 'position']), fallback: () => outlineOf(layer)?.position.map(Math.round) };
  const id = () => String(read([...layer, 'id']) ?? '');
  const number = { variable: 'number' };
  return {
    position: { binding: position, control: lengthPair('XY') },
    anchor: { binding: anchor, variable: undefined },
    id: {
      label: 'Name',
      control: (label) => nameField(`Layer ${label.toLowerCase()}`, id, (next) => setId(layer, next)),
    },
    matte: { control: (label) => layerPicker(label, matte, { isAllowed: isApart, isSingle: true }) },
    matte_mode: { label: 'Matte mode', usual: 'alpha' },
    blend: { usual: 'normal' },
    visible: { usual: true },
    fixed: { label: 'Ignore camera' },
    scale: number,
    rotation: number,
    rotation_x: number,
    rotation_y: number,
    opacity: number,
    blur: number,
  };
}

/** @param {SceneForm} layer */
export function placeSection(layer) {
  const toStack = () => select({ layer: parentOf(layer.path) ?? layer.path });
  const stacked = group('muted', 'Its stack places it. ', button('link', toStack, 'Select the stack'));
  const keyed = project.isPreset ? [] : ['scale', 'rotation', 'opacity', 'offset'];
  return section('Place', [
    shownIf(() => isStacked(layer.path), stacked),
    shownIf(() => !isStacked(layer.path), layer.row('position')),
    layer.row('anchor'),
    ...keyed.map((name) => keyedRows(layer, name)),
  ]);
}

/** @param {SceneForm} layer */
export function compositingSection(layer) {
  const rows = () => [
    ...layer.rows('id', 'visible', 'blend', 'matte'),
    shownIf(() => layer.has('matte'), layer.row('matte_mode')),
    ...['blur', 'rotation_x', 'rotation_y'].map((name) => keyedRows(layer, name)),
    !parentOf(layer.path) && layer.row('fixed'),
  ];
  return foldedSection('Layer', rows, layer.has('matte', 'blend', 'blur', 'rotation_x', 'rotation_y'));
}
