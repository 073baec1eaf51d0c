// Declaring variables and variants.

import { selectField, switchField } from '../controls/choice.js';
import { listField } from '../controls/list.js';
import { numberField } from '../controls/number.js';
import { textField } from '../controls/text.js';
import { asList, isObject } from '../json/values.js';
import { changed } from '../model/changes.js';
import { FORMATS, setFormat } from '../model/format.js';
import { built } from '../model/preview.js';
import { offerUndo, shownVariant } from '../model/project.js';
import {
  FIRST_VALUES,
  addVariable,
  bindDeclaration,
  bindVariable,
  removeVariable,
  renameVariable,
  variableLabel,
  variableNames,
  variableType,
} from '../model/variables.js';
import { addVariant, editing, removeVariant, renameVariant, variantNames } from '../model/variants.js';
import { button, iconButton } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { openMenu } from '../ui/menu.js';
import { toast } from '../ui/toast.js';
import { group, live, rebuilt, shownIf } from '../ui/view.js';
import { labelOf } from '../ui/wording.js';
import { row, section } from './fields.js';
import { nameField } from './place.js';
import { foldedSection, marked } from './scene-form.js';
import { itemFields, variableControl } from './variable-controls.js';

const TYPES = Object.keys(FIRST_VALUES).map((value) => ({
  value,
  label: { image: 'Picture', boolean: 'On or off', integer: 'Whole number' }[value] ?? labelOf(value),
}));

/** @type {number | undefined} The index of the variable whose declaration is open. */
let opened;

/**
 * @param {string} words
 * @param {import('../ui/menu.js').Choice[]} choices
 * @param {(value: string) => void} choose
 */
export function addMenu(words, choices, choose) {
  const open = (/** @type {HTMLElement} */ anchor) => openMenu(anchor, choices, choose);
  return button({ class: 'add-button', 'aria-haspopup': 'menu' }, open, icon('plus'), words);
}

export function variablesSection() {
  const add = (/** @type {string} */ type) => {
    const name = addVariable(type, {
      type,
      default: FIRST_VALUES[type],
      ...(type === 'choice' && { options: ['one', 'two'] }),
    });
    opened = variableNames().indexOf(name);
  };
  const shape = () => [variableNames().map((name) => [name, variableLabel(name), variableType(name)]), opened];
  const rows = rebuilt('stack', shape, () => variableNames().map(variableRows));
  return marked(['variables'], section('Variables', [rows, addMenu('Add a variable', TYPES, add)]));
}

/**
 * @param {string} name
 * @param {number} index
 */
function variableRows(name, index) {
  const toggle = () => {
    opened = opened === index ? undefined : index;
    changed();
  };
  const declare = iconButton('more', `Declaration of ${name}`, toggle);
  declare.ariaExpanded = `${opened === index}`;
  const value = row(variableLabel(name), group('list-item', variableControl(name, name), declare), `{${name}}`);
  value.element.classList.toggle('wide', variableType(name) === 'list');
  return group('stack', marked(['variables', 'default'], value), opened === index && declaration(name));
}

/** @param {string} name */
function declaration(name) {
  const type = variableType(name);
  /** @type {(field: string, label: string, control: (label: string, binding: Binding) => View) => View} */
  const fieldRow = (field, label, control) =>
    marked(['variables', field], row(label, control(`Variable ${label.toLowerCase()}`, bindDeclaration(name, field))));
  const remove = () => {
    const refusal = removeVariable(name);
    if (refusal) return toast(refusal);
    opened = undefined;
    return offerUndo(`Deleted {${name}}. What used it keeps its value.`);
  };
  const options = (/** @type {string} */ label, /** @type {Binding} */ all) => {
    const kept = { ...all, set: (/** @type {Json | undefined} */ list) => list && all.set(list) };
    return listField(
      label,
      kept,
      (item, title) => textField(title, item),
      ({ length }) => `option ${length + 1}`,
      'choice',
    );
  };
  const isNumber = type === 'number' || type === 'integer';
  return group(
    'stack nested',
    row(
      'Name',
      nameField(
        'Variable name',
        () => name,
        (next) => renameVariable(name, next),
      ),
    ),
    fieldRow('type', 'Type', (label, binding) => selectField(label, binding, TYPES)),
    fieldRow('label', 'Label', textField),
    fieldRow('description', 'Help', textField),
    isNumber && fieldRow('min', 'Least', numberField),
    isNumber && fieldRow('max', 'Most', numberField),
    type === 'choice' && fieldRow('options', 'Options', options),
    type === 'list' && row('Fields', textField('Fields of each item', bindItemFields(name), 'e.g. role, name')),
    h('div', 'row', button('button', remove, 'Delete the variable')),
  );
}

/**
 * The names of the fields of a list's items, between commas. Values keep their order.
 * @param {string} name
 * @returns {Binding}
 */
function bindItemFields(name) {
  const set = (/** @type {Json | undefined} */ typed) => {
    const [old, fields] = [itemFields(name), [...(String(typed ?? '').match(/[\p{L}\p{N}_-]+/gu) ?? [])]];
    const reshaped = (/** @type {Json} */ item) => {
      const values = isObject(item) ? old.map((field) => item[field] ?? '') : [item];
      const valueOf = (/** @type {string} */ field, /** @type {number} */ index) =>
        values[old.includes(field) ? old.indexOf(field) : fields.includes(old[index]) ? -1 : index] ?? '';
      return fields.length > 0
        ? Object.fromEntries(fields.map((field, index) => [field, valueOf(field, index)]))
        : values[0];
    };
    bindVariable(name).set(asList(bindVariable(name).get()).map(reshaped));
  };
  return { get: () => itemFields(name).join(', '), set };
}

export function variantsSection() {
  const add = async (/** @type {string} */ name) => {
    const size = FORMATS.find((format) => format.name === name)?.size;
    addVariant(name);
    await built();
    if (size) setFormat(size);
  };
  const choices = [
    ...FORMATS.map(({ name, label }) => ({ value: name, label })),
    { value: 'other', label: 'The same format' },
  ];
  const variantRow = (/** @type {string} */ name) => {
    const remove = () => {
      removeVariant(name);
      offerUndo(`Deleted the variant “${name}”.`);
    };
    const field = nameField(
      `Variant ${name}`,
      () => name,
      (next) => (next ? renameVariant(name, next) : undefined),
    );
    return group('list-item', field, iconButton('minus', `Delete the variant ${name}`, remove));
  };
  const rows = () => [
    rebuilt('stack', variantNames, () => variantNames().map(variantRow)),
    addMenu('Add a variant', choices, add),
  ];
  return marked(['variants'], foldedSection('Variants', rows, variantNames().length > 0));
}

/** Says where changes go while a variant is shown. */
export function variantNote() {
  /** @type {Binding} */
  const only = {
    get: () => editing.isVariantOnly,
    set: (value) => {
      editing.isVariantOnly = Boolean(value);
      changed();
    },
  };
  const words = live(h('span', 'grow-text'), (element) => {
    const what = editing.isVariantOnly ? 'All changes here are' : 'Places and sizes are';
    element.textContent = `${what} for “${labelOf(shownVariant() ?? '')}” alone.`;
  });
  const label = 'Change everything in this variant alone';
  const toggle = switchField(label, only);
  toggle.element.title = label;
  return shownIf(() => shownVariant() !== undefined, group('variant-note', words, h('span', 'muted', 'All'), toggle));
}
