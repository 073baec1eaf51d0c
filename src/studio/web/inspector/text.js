// What a text says, how it is set, and the texts that it changes to.

import { iconToggle, segments, selectField } from '../controls/choice.js';
import { fileField, fontField } from '../controls/file.js';
import { listField } from '../controls/list.js';
import { textArea } from '../controls/text.js';
import { asList, isObject } from '../json/values.js';
import { catalog } from '../model/catalog.js';
import { project, read, write } from '../model/project.js';
import { lineage } from '../model/tree.js';
import { isVariable, mentionsIn, soleVariable, throughVariable } from '../model/variables.js';
import { bindShown } from '../model/variants.js';
import { bindText } from '../stage/text-editor.js';
import { group, rebuilt, shownIf } from '../ui/view.js';
import { labelOf } from '../ui/wording.js';
import { row, section } from './fields.js';
import { SECONDS } from './hints.js';
import { foldedSection, marked } from './scene-form.js';
import { variableControl } from './variable-controls.js';

/** @import { SceneForm, Specials } from './scene-form.js' */

const ALIGNMENTS = /** @type {const} */ (['left', 'center', 'right', 'justify']).map((value) => ({
  value,
  label: labelOf(value),
  icon: value,
}));

/** Stands in the menu of changes for an exit and an entrance. */
const PAIR = 'pair';
const CHANGES = [
  ...['scroll', 'rearrange', 'morph', 'retype', 'split-flap'].map((value) => ({ value, label: labelOf(value) })),
  { value: PAIR, label: 'An exit and an entrance' },
];

/**
 * @param {Path} layer
 * @returns {Specials}
 */
export function textSpecials(layer) {
  const file = {
    get: () => read([...layer, 'text_file']),
    // A layer has one or the other.
    set: (/** @type {Json | undefined} */ name) => {
      write([...layer, 'text_file'], name);
      write([...layer, 'text'], name === undefined ? (read([...layer, 'text']) ?? 'Text') : undefined);
    },
  };
  const later = (/** @type {Binding} */ item, /** @type {string} */ name) => textArea(name, item, { isValue: true });
  const then = bindShown([...layer, 'then']);
  return {
    text: { variable: 'text' },
    text_file: {
      label: 'From a file',
      binding: file,
      control: (label, binding) => fileField(label, binding, ['text']),
    },
    then: { control: (label) => listField(label, then, later, () => 'Next', 'later text') },
    change: { control: changeField },
    change_duration: { ...SECONDS, label: 'Takes', from: 0.6 },
    stay: { ...SECONDS, label: 'Each stays', usual: 1.5 },
  };
}

/**
 * The menu sets the first font, and any fallbacks stay.
 * @param {Binding} fonts
 * @returns {Binding}
 */
export function bindFirstFont(fonts) {
  const set = (/** @type {Json | undefined} */ font) => {
    const fallbacks = asList(fonts.get()).slice(1);
    fonts.set(fallbacks.length > 0 ? [font ?? 'Inter', ...fallbacks] : font);
  };
  return { get: () => asList(fonts.get())[0], set };
}

/** @param {Path} layer */
export function fallbackFonts(layer) {
  const fonts = bindShown([...layer, 'style', 'font']);
  /** @type {Binding} */
  const fallbacks = {
    get: () => asList(fonts.get()).slice(1),
    set: (others) => fonts.set([asList(fonts.get())[0] ?? 'Inter', ...asList(others)]),
  };
  const list = listField(
    'Fallback font',
    fallbacks,
    (item, name) => fontField(name, throughVariable(item)),
    () => 'Inter',
    'font',
  );
  return row('Fallbacks', list, 'Fonts for the characters that the first lacks');
}

/**
 * @param {SceneForm} layer
 * @param {SceneForm} style
 */
export function textSection(layer, style) {
  const toggle = (/** @type {'italic' | 'underline' | 'uppercase'} */ name) =>
    marked([...style.path, name], iconToggle(name, labelOf(name), style.binding(name)));
  const markup = iconToggle('markup', 'Read tags, such as <b> and <wave>', layer.binding('markup'));
  const text = project.isPreset ? bindText(layer.path) : bindShown([...layer.path, 'text']);
  const hasFile = () => layer.has('text_file');
  return section('Text', [
    shownIf(() => !hasFile(), layer.finish('text', group('stack', textArea('Text', text)))),
    shownIf(hasFile, layer.row('text_file')),
    variableRows(() => variablesOf(layer.path)),
    style.finish('font', group('stack', fontField('Font', style.binding('font')))),
    group('pair', style.compact('font_size'), style.compact('font_weight')),
    group('pair', style.compact('line_height'), style.compact('letter_spacing')),
    group(
      'pair',
      segments('Alignment', style.binding('align'), ALIGNMENTS),
      group(
        'toggles',
        toggle('italic'),
        toggle('underline'),
        toggle('uppercase'),
        marked([...layer.path, 'markup'], markup),
      ),
    ),
  ]);
}

/**
 * Those that a text mentions. In a repeated group, an item's fields stand for its list.
 * @param {Path} layer
 */
function variablesOf(layer) {
  const list = lineage(layer).flatMap((group) => soleVariable(read([...group, 'repeat'])) ?? [])[0];
  const names = mentionsIn(read([...layer, 'text'])).map((name) => (isVariable(name) ? name : (list ?? name)));
  return [...new Set(names)];
}

/** @param {() => string[]} names */
function variableRows(names) {
  return rebuilt('stack', names, () => names().map((name) => row(`{${name}}`, variableControl(name, name))));
}

/**
 * @param {string} label
 * @param {Binding} change
 */
function changeField(label, change) {
  const isNamed = (/** @type {Json} */ value) => CHANGES.some((it) => String(value).startsWith(it.value));
  const isPair = () => asList(change.get()).some((value) => !isNamed(value));
  /** @type {Binding} */
  const kind = {
    get: () => (isPair() ? PAIR : change.get()),
    set: (value) => change.set(value === PAIR ? ['fade-out', 'rise'] : value),
    fallback: () => 'scroll',
  };
  const slot = (/** @type {Phase} */ phase, /** @type {number} */ index) => {
    const both = () => [0, 1].map((each) => asList(change.get())[each] ?? ['fade-out', 'fade'][each]);
    const choices = catalog.presets
      .filter((it) => it.phase === phase)
      .map(({ name }) => ({ value: name, label: labelOf(name) }));
    /** @type {Binding} */
    const binding = {
      get: () => (isObject(both()[index]) ? 'Custom' : both()[index]),
      set: (value) => change.set(both().with(index, value ?? 'fade')),
    };
    return shownIf(isPair, selectField(`${label} ${phase === 'in' ? 'entrance' : 'exit'}`, binding, choices));
  };
  return group('stack', selectField(label, kind, CHANGES), slot('out', 0), slot('in', 1));
}

/** @param {SceneForm} layer */
export function changesSection(layer) {
  const changes = () => layer.has('then', 'change') || /<swap/i.test(String(read([...layer.path, 'text'])));
  const rows = () => [
    layer.row('then'),
    shownIf(changes, group('stack', ...layer.rows('change', 'change_duration', 'stay', 'cycle'))),
  ];
  return foldedSection('Later texts', rows, changes());
}
