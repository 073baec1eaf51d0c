// Rows for the fields of a scene, of a layer, or of an object in one. The schema picks each control unless one is given,
// so a new field of the engine shows up by itself. Each follows the shown variant, and can be bound to a variable.

import { isObject } from '../json/values.js';
import { resolvedAt } from '../model/preview.js';
import { project } from '../model/project.js';
import { splitAtLayer } from '../model/tree.js';
import { throughVariable } from '../model/variables.js';
import { bindShown } from '../model/variants.js';
import { group, rebuilt, shownIf } from '../ui/view.js';
import { labelOf } from '../ui/wording.js';
import { form, row, section, valueSwitch } from './fields.js';
import { HINTS } from './hints.js';
import { withVariableMenu } from './variable-menu.js';

/** @import { Field } from '../model/schema.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { Hint } from './hints.js' */
/**
 * @typedef {object} Special What a schema does not say about a field.
 * @property {(label: string, binding: Binding) => View} [control]
 * @property {Binding} [binding] In place of the field as it is written.
 * @property {string} [variable] The type of variable that it takes, or nothing for none.
 * @property {Record<string, Special & Hint>} [parts] For an object's own fields.
 * @property {JsonObject} [first] What an object holds when it is switched on.
 */
/** @typedef {Record<string, Special & Hint>} Specials */
/** @typedef {ReturnType<typeof sceneForm>} SceneForm */

/**
 * Says which field of the schema a control is for, as in `layers.style.color`. A test looks for them all.
 * @template {View} V
 * @param {Path} path
 * @param {V} view
 */
export function marked(path, view) {
  const [layer, rest] = splitAtLayer(path);
  view.element.dataset.field = [...(layer ? ['layers'] : []), ...rest.filter((step) => typeof step === 'string')].join(
    '.',
  );
  return view;
}

/** @param {Field} field */
function variableTypeOf({ types, choices }) {
  const [type] = ['Color', 'Easing', 'boolean', 'integer'].filter((each) => types.includes(each));
  if (type || types.includes('array')) return type?.toLowerCase();
  if (choices.length > 0) return 'choice';
  return types.includes('number') ? 'number' : undefined;
}

/**
 * @param {Record<string, Field>} fields
 * @param {Path} path The object's.
 * @param {Specials} [specials]
 * @param {(name: string) => Binding} [bindOwn]
 */
export function sceneForm(fields, path, specials = {}, bindOwn = (name) => bindShown([...path, name])) {
  const placed = new Set();
  const hints = Object.fromEntries(Object.keys(fields).map((name) => [name, { ...HINTS[name], ...specials[name] }]));
  const own = (/** @type {string} */ name) => specials[name]?.binding ?? bindOwn(name);
  const bind = (/** @type {string} */ name) => {
    const field = own(name);
    const isDerived = () => [field.get()].flat().some((part) => typeof part === 'string' && /[{%]/.test(part));
    placed.add(name);
    return {
      ...throughVariable(field),
      fallback: () => (isDerived() ? resolvedAt([...path, name]) : undefined) ?? specials[name]?.binding?.fallback?.(),
    };
  };
  const plain = form(fields, bind, hints);

  /** Marks a view as a field's, and gives it the menu of variables. */
  const finish = (/** @type {string} */ name, /** @type {View} */ view) => {
    const [hint, field] = [hints[name], fields[name]];
    const type = 'variable' in hint ? hint.variable : variableTypeOf(field);
    const options = field.choices.map(({ value }) => value);
    const target = { path: [...path, name], label: hint.label ?? labelOf(name), field: own(name), options };
    placed.add(name);
    const usual = () => plain.binding(name).fallback();
    return marked(target.path, type && !project.isPreset ? withVariableMenu(view, { ...target, type, usual }) : view);
  };

  /** @type {(name: string) => View} */
  const rowOf = (name) => {
    const [{ control, parts, label = labelOf(name), first = {} }, field] = [hints[name], fields[name]];
    if (control) return finish(name, row(label, control(label, plain.binding(name)), field.description));
    if (!field.types.includes('object') || Object.keys(field.fields).length === 0) return finish(name, plain.row(name));
    const [whole, isOn] = [own(name), () => isObject(own(name).get())];
    const toggle = valueSwitch(label, whole, isOn, first);
    const inner = group('stack nested', ...sceneForm(field.fields, [...path, name], parts).rest());
    placed.add(name);
    return marked([...path, name], group('stack', row(label, toggle, field.description), shownIf(isOn, inner)));
  };

  const unplaced = () => Object.keys(fields).filter((name) => !placed.has(name));
  return {
    path,
    finish,
    binding: plain.binding,
    row: rowOf,
    rows: (/** @type {string[]} */ ...names) => names.map(rowOf),
    compact: (/** @type {string} */ name) => finish(name, plain.compact(name)),
    /** Whether any of these is written. */
    has: (/** @type {string[]} */ ...names) => names.some((name) => own(name).get() !== undefined),
    /** Says that these have their controls elsewhere. */
    skip: (/** @type {string[]} */ ...names) => names.forEach((name) => placed.add(name)),
    unplaced,
    /** Rows for all the fields that have not been placed. */
    rest: () => unplaced().map(rowOf),
  };
}

/**
 * A section whose controls are made once it is opened.
 * @param {string} title
 * @param {() => (View | Child)[]} build
 * @param {boolean} [open] Until the user has opened or closed it.
 * @returns {View}
 */
export function foldedSection(title, build, open = false) {
  const isOpen = () => view.element.hasAttribute('open');
  /** @type {View} */
  const view = section(title, [rebuilt('stack', isOpen, () => (isOpen() ? build() : []))], { open });
  view.element.addEventListener('toggle', view.update);
  return view;
}
