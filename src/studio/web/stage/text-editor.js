// Editing a text in place. The keys and any input method go to an unseen text area. What is seen is the engine's own
// picture, with a caret and a selection drawn on its characters.

import { isComposing } from '../controls/line.js';
import { sameValue } from '../json/values.js';
import { boxOf, onBoxes } from '../model/boxes.js';
import { changed } from '../model/changes.js';
import { IDENTITY, cornersOf, project as projected, unproject } from '../model/geometry.js';
import { layerText, reveal } from '../model/layers.js';
import { pause } from '../model/player.js';
import { built, isOutlined, outlineOf, preview } from '../model/preview.js';
import { project, read } from '../model/project.js';
import { layerPath, select, showTab } from '../model/selection.js';
import { layerKind } from '../model/tree.js';
import { asLiteral, bindVariable, soleVariable } from '../model/variables.js';
import { bindShown } from '../model/variants.js';
import { h, setAttributes, svg } from '../ui/dom.js';
import { onDrag } from '../ui/drag.js';
import { live } from '../ui/view.js';
import { drawing, pathData, placeAt, pointerAt } from './space.js';

const area = h('textarea', {
  class: 'canvas-text placed',
  'aria-label': 'Text on the canvas',
  wrap: 'off',
  dir: 'auto',
});
const [field, selected, composed, caret] = ['field', 'selected', 'composed', 'caret'].map((name) =>
  svg('path', { class: `text-${name}` }),
);
const marks = drawing('text-marks', field, selected, composed, caret);
const element = h('div', { class: 'text-editor', hidden: true }, marks.element, area);

/** @type {Path | undefined} */
let edited;
/** @type {number | undefined} Where the text that an input method is composing starts. */
let compositionStart;

export function isEditingText() {
  return edited !== undefined;
}

/**
 * A text that is one variable is edited as that variable's value.
 * @param {Path} layer
 * @returns {Binding}
 */
export function bindText(layer) {
  const text = bindShown([...layer, 'text']);
  // The text that a preset is tried on has no variables, so its braces are literal.
  if (project.isPreset) return { get: () => layerText(layer), set: (value) => text.set(asLiteral(String(value))) };
  const name = soleVariable(text.get());
  return name === undefined ? text : bindVariable(name);
}

/** @param {Path} layer */
export async function editText(layer) {
  if (layerKind(layer) !== 'text' || read([...layer, 'text']) === undefined) return;
  pause();
  select({ layer });
  edited = layer;
  element.hidden = false;
  area.value = String(bindText(layer).get() ?? '');
  area.focus({ preventScroll: true });
  area.select();
  await built();
  reveal(layer);
  if (preview.problem || preview.outline?.cells || edited !== layer) return;
  // It is too long for the server to send its characters.
  showTab('inspector', 'design');
  requestAnimationFrame(() => document.querySelector('.inspector')?.querySelector('textarea')?.select());
}

/** Its characters, each with its range in the text area, in order. */
function cells() {
  if (!edited || !isOutlined(edited)) return [];
  const isFilled = project.isPreset || soleVariable(read([...edited, 'text']));
  const all = (preview.outline?.cells ?? []).map((cell) => ({
    ...cell,
    range: isFilled ? cell.expanded : cell.written,
  }));
  return all.sort((a, b) => a.range[0] - b.range[0]);
}

/**
 * The line along one side of a cell, in the layer's space.
 * @param {Cell} cell
 * @param {boolean} isAfter
 * @returns {Point[]}
 */
function edgeOf({ bounds: [left, top, right, bottom], is_rtl: isRtl, is_vertical: isVertical }, isAfter) {
  const [x, y] = [isAfter === isRtl ? left : right, isAfter ? bottom : top];
  return cornersOf(isVertical ? [left, y, right, y] : [x, top, x, bottom]).filter((_, corner) => corner % 2 === 0);
}

/** @param {number} index In the text area. */
function caretAt(index) {
  const all = cells();
  const [next, last] = [all.find(({ range }) => range[0] >= index), all.findLast(({ range }) => range[0] < index)];
  const breaks = (/** @type {number} */ from, /** @type {number} */ to) =>
    area.value.slice(from, to).split('\n').length - 1;
  if (next && (next.range[0] === index || !last || (breaks(last.range[1], index) > 0 && !breaks(index, next.range[0]))))
    return edgeOf(next, false);
  if (!last) return undefined;
  const [lines, outline] = [breaks(last.range[1], index), edited && outlineOf(edited)];
  if (lines === 0 || last.is_vertical || !outline?.block) return edgeOf(last, true);
  // An empty line has no character to stand by.
  const [x, step] = [(outline.block[0] + outline.block[2]) / 2, lines * (last.bounds[3] - last.bounds[1])];
  const start = String(read([...(edited ?? []), 'style', 'align'])) === 'left' ? outline.block[0] : x;
  return edgeOf(last, true).map(([, y]) => /** @type {Point} */ ([start, y + step]));
}

/** @param {PointerEvent} event */
function indexUnder(event) {
  const [x, y] = unproject((edited && boxOf(edited)?.transform) ?? IDENTITY, pointerAt(event));
  const stops = cells().flatMap((cell) =>
    [false, true].map((isAfter) => {
      const [[left, top], [right, bottom]] = edgeOf(cell, isAfter);
      const [across, down] = [Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0)];
      // The line counts before the place in it.
      return {
        index: cell.range[Number(isAfter)],
        distance: cell.is_vertical ? across * 1e4 + down : down * 1e4 + across,
      };
    }),
  );
  return stops.sort((a, b) => a.distance - b.distance).at(0)?.index ?? 0;
}

function showMarks() {
  const box = edited && boxOf(edited);
  if (!box) return;
  const { selectionStart: start, selectionEnd: end } = area;
  const within = (/** @type {number} */ from, /** @type {number} */ to) =>
    cells().filter(({ range }) => range[1] > from && range[0] < to && from < to);
  const corners = (/** @type {Cell} */ cell) => cornersOf(cell.bounds, box.transform);
  const line = caretAt(area.selectionDirection === 'backward' ? start : end)?.map((at) => projected(box.transform, at));
  setAttributes(field, { d: pathData(box.bounds ? [cornersOf(box.bounds, box.transform)] : []) });
  setAttributes(selected, { d: pathData(within(start, end).map(corners)) });
  setAttributes(composed, { d: pathData(within(compositionStart ?? end, end).map((cell) => corners(cell).slice(2))) });
  // An emptied text has no characters, so its caret stays where it was.
  if (line) setAttributes(caret, { d: pathData([line]) });
  setAttributes(caret, { visibility: start < end && compositionStart === undefined && 'hidden' });
  // An input method shows its candidates by the text area.
  if (line) placeAt(area, line[1]);
  marks.fit();
}

function finish() {
  [edited, element.hidden] = [undefined, true];
  changed();
}

export function textEditor() {
  area.addEventListener('input', () => edited && bindText(edited).set(area.value));
  area.addEventListener('compositionstart', () => (compositionStart = area.selectionStart));
  area.addEventListener('compositionend', () => (compositionStart = undefined));
  // An input method's own window, or another program, may take the focus for a while.
  area.addEventListener('blur', () => document.hasFocus() && finish());
  area.addEventListener('keydown', (event) => {
    const isDone = event.key === 'Escape' || (event.key === 'Enter' && (event.ctrlKey || event.metaKey));
    if (!isDone || isComposing(event)) return;
    event.preventDefault();
    /** @type {HTMLElement | null} */ (element.closest('.overlay'))?.focus({ preventScroll: true });
    finish();
  });
  document.addEventListener('selectionchange', showMarks);
  field.addEventListener('mousedown', (event) => event.preventDefault());
  field.addEventListener('dblclick', () => {
    const segments = new Intl.Segmenter(undefined, { granularity: 'word' }).segment(area.value);
    const word = segments.containing(Math.min(area.selectionStart, area.value.length - 1));
    if (word) area.setSelectionRange(word.index, word.index + word.segment.length);
  });
  onDrag(field, (press) => {
    const from = press.shiftKey ? area.selectionStart : indexUnder(press);
    const reach = (/** @type {number} */ to) => {
      area.focus({ preventScroll: true });
      area.setSelectionRange(Math.min(from, to), Math.max(from, to), to < from ? 'backward' : 'forward');
      showMarks();
    };
    reach(indexUnder(press));
    return { move: (_dx, _dy, event) => reach(indexUnder(event)) };
  });
  onBoxes(showMarks);
  return live(element, () => {
    if (edited && (!sameValue(edited, layerPath()) || layerKind(edited) !== 'text')) finish();
    const text = edited && String(bindText(edited).get() ?? '');
    // After an undo.
    if (text !== undefined && text !== area.value && compositionStart === undefined) area.value = text;
    showMarks();
  });
}
