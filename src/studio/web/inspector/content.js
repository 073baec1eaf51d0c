// What a rect, a picture, a shape or a group holds.

import { selectField } from '../controls/choice.js';
import { fileField } from '../controls/file.js';
import { layerPicker } from '../controls/layer-picker.js';
import { startsWith } from '../json/values.js';
import { makeStack, ungroupSelected } from '../model/arrange.js';
import { bindContent, setAround } from '../model/content.js';
import { pinInPlace } from '../model/layers.js';
import { outlineOf } from '../model/preview.js';
import { offerUndo, read, write } from '../model/project.js';
import { LAYER } from '../model/schema.js';
import { childrenOf, enclosedBy, layersIn } from '../model/tree.js';
import {
  FIRST_VALUES,
  addVariable,
  mentionsIn,
  soleVariable,
  variableLabel,
  variableNames,
  variableType,
} from '../model/variables.js';
import { readShown } from '../model/variants.js';
import { button } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { group, rebuilt, shownIf } from '../ui/view.js';
import { lengthPair } from './compound.js';
import { section } from './fields.js';
import { marked, sceneForm } from './scene-form.js';
import { itemFields, variableControl } from './variable-controls.js';

/** @import { SceneForm, Specials } from './scene-form.js' */

/**
 * @param {Path} layer
 * @param {'rect' | 'image' | 'shape'} kind
 */
export function contentSection(layer, kind) {
  /** @type {(other: Path, depth?: number) => boolean} Whether that one's box depends on this one's. */
  const needs = (other, depth = 0) =>
    startsWith(other, layer) ||
    startsWith(layer, other) ||
    (depth < 8 && enclosedBy(other).some((it) => needs(it, depth + 1)));
  const around = { get: bindContent(layer, 'around').get, set: (/** @type {Json[]} */ ids) => setAround(layer, ids) };
  /** @type {Specials} */
  const specials = {
    size: { control: lengthPair('WH', { takesNull: true, min: 0 }) },
    ellipse: { label: 'Diameters', control: lengthPair('WH', { min: 0 }) },
    padding: { control: lengthPair('XY', { isPadding: true, min: 0 }) },
    around: { control: (label) => layerPicker(label, around, { isAllowed: (other) => !needs(other) }) },
    path:
      kind === 'image'
        ? {
            label: 'File',
            variable: 'image',
            control: (label, file) => fileField(label, file, ['picture'], { isNeeded: true }),
          }
        : { label: 'SVG path' },
  };
  const form = sceneForm(LAYER[kind].fields, [...layer, kind], specials, (name) => bindContent(layer, name));
  // A shape is one or the other, and only a plate has a padding.
  const onlyWith = (/** @type {string} */ name, other = name) =>
    name in LAYER[kind].fields && shownIf(() => form.has(other), form.row(name));
  const rows = [
    onlyWith('path'),
    onlyWith('ellipse'),
    form.row('size'),
    kind === 'rect' && form.row('around'),
    onlyWith('padding', 'around'),
  ];
  const title = { rect: 'Rectangle', image: 'Picture', shape: 'Shape' }[kind];
  return marked([...layer, kind], section(title, [...rows, ...form.rest()]));
}

/** @param {Path} group */
function groupBoxes(group) {
  return childrenOf(group).map((child) => (enclosedBy(child).length > 0 ? undefined : outlineOf(child)?.bounds));
}

/**
 * @param {Path} layer A group.
 * @returns {Specials}
 */
export function groupSpecials(layer) {
  /** @type {Binding} */
  const stack = {
    get: () => readShown([...layer, 'stack']),
    set: (value) => {
      if (value) return makeStack(layer, 'column', groupBoxes(layer));
      childrenOf(layer).forEach(pinInPlace);
      return write([...layer, 'stack'], undefined);
    },
  };
  const direction = { usual: 'column' };
  return {
    stack: {
      binding: stack,
      parts: { direction, gap: { unit: 'px', percent: true, usual: 0 }, align: { usual: 'start' } },
    },
    sequence: { parts: { overlap: { unit: 's', step: 0.01, usual: 0 }, keep: { label: 'Keep each' } } },
    repeat: { label: 'Repeat for', control: (label) => repeatField(label, layer) },
  };
}

/**
 * @param {string} label
 * @param {Path} layer
 */
function repeatField(label, layer) {
  const list = () => soleVariable(read([...layer, 'repeat']));
  const choices = async () => [
    { value: '', label: 'Once' },
    ...variableNames().flatMap((value) =>
      variableType(value) === 'list' ? [{ value, label: variableLabel(value) }] : [],
    ),
    { value: '{new}', label: 'For each item of a new list' },
  ];
  const set = (/** @type {Json | undefined} */ choice) => {
    const texts = layersIn(layer).filter((each) => typeof read([...each, 'text']) === 'string');
    if (choice === undefined) {
      // Its texts could not be built without an item.
      const first = [read(['variables', list() ?? '', 'default'])].flat()[0] ?? '';
      const fill = (/** @type {string} */ piece, /** @type {string} */ name) =>
        read(['variables', name]) === undefined
          ? String({ item_number: 1, item: first }[name] ?? Object(first)[name] ?? '')
          : piece;
      for (const each of texts)
        write([...each, 'text'], String(read([...each, 'text'])).replace(/\{([^{}]+)\}/g, fill));
      return write([...layer, 'repeat'], undefined);
    }
    const name =
      choice === '{new}' ? addVariable('items', { type: 'list', default: FIRST_VALUES.list }) : String(choice);
    write([...layer, 'repeat'], `{${name}}`);
    // Copies that were neither stacked nor played in turn would cover each other.
    if (!read([...layer, 'stack']) && !read([...layer, 'sequence'])) makeStack(layer, 'column', groupBoxes(layer));
    const field = itemFields(name)[0] ?? 'item';
    if (texts.length === 0 || texts.some((each) => mentionsIn(read([...each, 'text'])).includes(field)))
      return undefined;
    write([...texts[0], 'text'], `{${field}}`);
    return offerUndo(`Its first text is now {${field}}, which stands for each item.`);
  };
  return group(
    'stack',
    selectField(label, { get: () => list() && variableLabel(list() ?? ''), set }, choices, { unset: 'Once' }),
    rebuilt('stack', list, (name = list()) => [name !== undefined && variableControl(name, name)]),
  );
}

/** @param {SceneForm} layer */
export function groupSection(layer) {
  const ungroup = h('div', 'row', button('button', ungroupSelected, 'Ungroup'));
  return marked([...layer.path, 'group'], section('Group', [...layer.rows('stack', 'sequence', 'repeat'), ungroup]));
}
