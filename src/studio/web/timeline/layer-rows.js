// The tree of layers, and the rows of their presets.

import { revealControl } from '../inspector/reveal.js';
import { sameValue, startsWith } from '../json/values.js';
import { changed } from '../model/changes.js';
import { layerName, moveLayer, removeLayer, stepLayer } from '../model/layers.js';
import { presetAt, presetName, removePreset, selectedPreset } from '../model/presets.js';
import { outlineOf, preview } from '../model/preview.js';
import { project, read, write } from '../model/project.js';
import { TRACK } from '../model/schema.js';
import { isSelected, layerPath, select, selectLayer, selectedLayers, selection } from '../model/selection.js';
import { gripEnd, gripStart, gripTrimStart, inWholeFrames } from '../model/timing.js';
import { addTrack } from '../model/tracks.js';
import { childrenOf, layerKind, layersIn } from '../model/tree.js';
import { bindShown, readShown } from '../model/variants.js';
import { iconButton } from '../ui/buttons.js';
import { fill, h, setVariables } from '../ui/dom.js';
import { onDrag } from '../ui/drag.js';
import { icon } from '../ui/icons.js';
import { openMenu } from '../ui/menu.js';
import { live, rebuilt } from '../ui/view.js';
import { onTimeDrag, place } from './axis.js';
import { cameraRow, keyRow, keyedFields, soundRow } from './key-rows.js';
import { timelineRow } from './row.js';

/** @import { IconName } from '../ui/icons.js' */

/** @type {Record<string, 'up' | 'down' | 'in' | 'out'>} With Alt. */
const STEPS = { ArrowUp: 'up', ArrowDown: 'down', ArrowRight: 'in', ArrowLeft: 'out' };

/** @type {Set<string>} The groups that are closed, by their paths. */
const closed = new Set();
/** @type {WeakMap<Element, Path>} */
const layerOfRow = new WeakMap();

/** @param {Path} group One that holds a selected layer is open. */
function isOpen(group) {
  return !closed.has(String(group)) || selectedLayers().some((it) => it.length > group.length && startsWith(it, group));
}

/**
 * @param {Path} [group]
 * @returns {Path[]}
 */
function shownLayers(group) {
  return childrenOf(group).flatMap((layer) => [layer, ...(isOpen(layer) ? shownLayers(layer) : [])]);
}

/**
 * @param {Path} layer
 * @returns {IconName}
 */
function iconOf(layer) {
  const has = (/** @type {Path} */ ...path) => Boolean(read([...layer, ...path]));
  if (has('repeat')) return 'loop';
  if (has('stack')) return read([...layer, 'stack', 'direction']) === 'row' ? 'row' : 'column';
  if (has('sequence')) return 'sequence';
  if (has('rect', 'around')) return 'plate';
  return has('shape', 'ellipse') ? 'ellipse' : layerKind(layer);
}

/** All that decides which of these rows there are. */
export function treeShape() {
  const layers = shownLayers().map((layer) => [
    layer,
    iconOf(layer),
    isOpen(layer),
    Boolean(read([...layer, 'matte'])),
  ]);
  return [layers, keyedFields(layerPath()), !preview.outline?.sound, !readShown(['camera'])];
}

/** @param {(View | false | null | undefined)[]} presets The rows that go under the selected layer. */
export function treeRows(presets) {
  const rowsOf = (/** @type {Path} */ layer) => {
    const own = sameValue(layer, layerPath()) ? [...keyedFields(layer).map((it) => keyRow(layer, it)), ...presets] : [];
    const rows = [layerRow(layer), ...own];
    rows.forEach((row) => row && setVariables(row.element, { depth: layer.length / 2 - 1 }));
    return rows;
  };
  const hasCamera = Boolean(readShown(['camera']));
  return [preview.outline?.sound && soundRow(), hasCamera && cameraRow(), ...shownLayers().flatMap(rowsOf)];
}

/** @param {Path} layer */
function layerRow(layer) {
  const name = h('span', { class: 'grow', dir: 'auto' });
  const hasMatte = Boolean(read([...layer, 'matte']));
  const row = timelineRow({
    kind: 'layer-row',
    label: [
      layerKind(layer) === 'group' && disclosure(layer),
      icon(iconOf(layer)),
      live(name, () => name.textContent === layerName(layer) || (name.textContent = layerName(layer))),
      hasMatte && h('span', { class: 'badge', title: 'It shows through another layer' }, 'Matte'),
      !project.isPreset && iconButton('trash', 'Delete the layer', () => removeLayer([layer])),
      !project.isPreset && eye(layer),
    ],
    lane: lane(layer),
    choose: (event) => selectLayer(layer, event),
    isChosen: () => isSelected(layer) && !selectedPreset(),
  });
  layerOfRow.set(row.element, layer);
  onDrag(name, (press) => dragRow(layer, press));
  const rename = () => {
    select({ layer });
    revealControl('design', 'Layer', '[data-field="layers.id"] input');
  };
  name.addEventListener('dblclick', rename);
  row.element.addEventListener('keydown', (event) => {
    if (event.key === 'F2') rename();
    if (!event.altKey || !STEPS[event.key]) return;
    event.preventDefault();
    stepLayer(layer, STEPS[event.key]);
  });
  return row;
}

/** @param {Path} group */
function disclosure(group) {
  const toggle = () => {
    if (!isOpen(group)) closed.delete(String(group));
    else {
      closed.add(String(group));
      if (layersIn(group).some(isSelected)) select({ layer: group });
    }
    changed();
  };
  const element = iconButton('down', `Layers of ${layerName(group)}`, toggle);
  element.classList.add('disclosure');
  element.ariaExpanded = `${isOpen(group)}`;
  return element;
}

/** @param {Path} layer */
function eye(layer) {
  const visible = bindShown([...layer, 'visible']);
  const toggle = () => visible.set(visible.get() === false ? undefined : false);
  return live(iconButton('shown', 'Hide the layer', toggle), (element) => {
    const isHidden = `${visible.get() === false}`;
    // A variable decides then.
    element.disabled = typeof visible.get() === 'string';
    if (element.ariaPressed !== isHidden)
      fill(element, icon(isHidden === 'true' ? 'muted' : 'shown')).ariaPressed = isHidden;
  });
}

/** @param {Path} layer */
function lane(layer) {
  const outline = () => outlineOf(layer) ?? { start: 0, end: 0, phases: [] };
  const [first, last] = [
    h('i', { class: 'trim', title: 'Drag to start later, and end at the same time' }),
    h('i', { class: 'edge edge-end', title: 'Drag to set the duration' }),
  ];
  const bar = h('div', 'bar layer-bar timed', ...(project.isPreset ? [] : [first, last]));
  const drags = (/** @type {HTMLElement} */ element, /** @type {typeof gripStart} */ grip) =>
    onTimeDrag(element, () => {
      // The bar of one of several selected layers takes the others along.
      const layers = isSelected(layer) && grip === gripStart ? selectedLayers() : [layer];
      if (layers.length === 1) select({ layer });
      const grips = project.isPreset
        ? []
        : layers.sort((a, b) => (outlineOf(a)?.end ?? 0) - (outlineOf(b)?.end ?? 0)).map(grip);
      return (seconds) => grips.forEach((each) => each(seconds));
    });
  drags(bar, gripStart);
  drags(first, gripTrimStart);
  drags(last, gripEnd);
  const phase = (/** @type {LayerOutline['phases'][0]} */ { slot, start, end }) =>
    place(h('i', `phase timed slot-${slot}`), start, end);
  return [
    live(bar, () => place(bar, outline().start, outline().end)),
    rebuilt(
      '',
      () => outline().phases,
      () => outline().phases.map(phase),
    ),
  ];
}

/**
 * The layer goes above or below the row under the pointer, or into it if that is a group's middle.
 * @param {Path} layer
 * @param {PointerEvent} press
 * @returns {import('../ui/drag.js').Drag}
 */
function dragRow(layer, press) {
  const rows = [...document.querySelectorAll('.layer-row')];
  const unmark = () => rows.forEach((row) => row.classList.remove('drop-above', 'drop-below', 'drop-inside'));
  /** @type {Path | undefined} */
  let to;
  return {
    move: (_dx, _dy, { clientY }) => {
      const row = rows.findLast((each) => each.getBoundingClientRect().top <= clientY) ?? rows[0];
      const [{ top, height }, other] = [row.getBoundingClientRect(), layerOfRow.get(row) ?? layer];
      const [share, isGroup, index] = [(clientY - top) / height, layerKind(other) === 'group', Number(other.at(-1))];
      const isDownwards = rows.indexOf(row) > rows.findIndex((each) => layerOfRow.get(each) === layer);
      let mark = share < (isGroup ? 0.25 : isDownwards ? 0.3 : 0.7) ? 'above' : 'below';
      if (isGroup && mark === 'below' && (share < 0.75 || (isOpen(other) && share <= 1))) mark = 'inside';
      const places = {
        above: other,
        below: other.with(-1, index + 1),
        inside: [...other, 'group', childrenOf(other).length],
      };
      to = startsWith(other, layer) ? undefined : places[/** @type {keyof typeof places} */ (mark)];
      unmark();
      if (to) row.classList.add(`drop-${mark}`);
    },
    end: (hasMoved) => {
      unmark();
      if (to) moveLayer(layer, to);
      else if (!hasMoved) selectLayer(layer, press);
    },
  };
}

/** @param {PresetOutline} first As it is when the row is built. */
export function presetRow(first) {
  const { path, slot } = first;
  const preset = () => presetAt(path) ?? first;
  const choose = () => select({ layer: selection().layer, preset: path });
  const stretches = slot === 'in' || slot === 'out';
  const edge = h('i', { class: `edge edge-${slot === 'in' ? 'end' : 'start'}`, title: 'Drag to stretch' });
  const bar = h(
    'div',
    'bar preset-bar timed',
    h('span', 'grow', presetName(first)),
    stretches && !project.isPreset && edge,
  );
  onTimeDrag(bar, () => void choose());
  onTimeDrag(edge, () => {
    const { start, end } = preset();
    return (seconds) =>
      write([...layerPath(), `${slot}_duration`], inWholeFrames(end - start + (slot === 'in' ? seconds : -seconds), 1));
  });
  const chooseType = (/** @type {HTMLElement} */ anchor) =>
    openMenu(anchor, TRACK.type.choices, (type) => {
      choose();
      addTrack(type);
    });
  return timelineRow({
    kind: `preset-row slot-${slot}`,
    label: [
      icon(slot),
      h('span', 'grow', presetName(first)),
      !project.isPreset && iconButton('trash', `Remove ${presetName(first)}`, () => removePreset(preset())),
      iconButton('plus', `Add a track to ${presetName(first)}`, chooseType),
    ],
    lane: [live(bar, () => place(bar, preset().start, preset().end))],
    choose,
    isChosen: () => selectedPreset() === preset() && selection().track === undefined,
  });
}
