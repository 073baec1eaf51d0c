// Rows and sections of controls. A field's schema picks its control, so a new field of the engine shows up by itself.

import { selectField, switchField } from '../controls/choice.js';
import { colorField } from '../controls/color.js';
import { easingMenu } from '../controls/easing.js';
import { numberField } from '../controls/number.js';
import { pairField } from '../controls/pair.js';
import { textField } from '../controls/text.js';
import { isObject, valueAt } from '../json/values.js';
import { selection } from '../model/selection.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { group, shownIf } from '../ui/view.js';
import { labelOf } from '../ui/wording.js';
import { HINTS } from './hints.js';

/** @import { Field } from '../model/schema.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { Hint } from './hints.js' */

/** @type {Map<string, boolean>} Whether each section that the user has toggled is open. */
const toggled = new Map();

/** @type {Map<string, Json>} */
const switchedOff = new Map();

/**
 * A value that can be switched off, and comes back as it was.
 * @param {string} name Tells it from the other values of what is selected.
 * @param {Binding} binding
 */
export function remembered(name, binding) {
  const key = () => JSON.stringify([name, selection().layer, selection().preset, selection().track]);
  return {
    last: () => switchedOff.get(key()),
    remove() {
      const value = binding.get();
      if (value !== undefined) switchedOff.set(key(), value);
      binding.set(undefined);
    },
  };
}

/**
 * @param {string} label
 * @param {Binding} binding
 * @param {() => boolean} isOn
 * @param {Json} first What it turns on for the first time.
 */
export function valueSwitch(label, binding, isOn, first) {
  const memory = remembered(label, binding);
  return switchField(label, { get: isOn, set: (on) => (on ? binding.set(memory.last() ?? first) : memory.remove()) });
}

/**
 * @param {string} title
 * @param {(View | Child)[]} parts
 * @param {{ open?: boolean }} [options]
 * @returns {View}
 */
export function section(title, parts, { open = true } = {}) {
  const body = group('stack', ...parts);
  const summary = h('summary', {}, h('h3', 'grow', title), icon('down'));
  const element = h('details', { class: 'section', open: toggled.get(title) ?? open }, summary, body.element);
  // A section at the panel's foot would open out of sight. Its contents may be built on `toggle`.
  const show = () => element.scrollIntoView({ block: 'nearest' });
  summary.addEventListener('click', () => element.addEventListener('toggle', show, { once: true }));
  element.addEventListener('toggle', () => toggled.set(title, element.open));
  return { element, update: body.update };
}

/**
 * @param {string} label
 * @param {View} control
 * @param {string} [description]
 */
export function row(label, control, description) {
  return group('labelled', h('span', { class: 'label', title: description }, label), control);
}

/**
 * A part of a value, which is set by writing the whole again.
 * @param {Binding} whole
 * @param {string | number} step
 * @returns {Binding}
 */
export function partOf(whole, step) {
  const set = (/** @type {Json | undefined} */ value) => {
    const old = whole.get() ?? whole.fallback?.();
    if (Array.isArray(old)) return whole.set(old.map((item, index) => (index === step ? (value ?? item) : item)));
    const fields = Object.entries({ ...(isObject(old) ? old : {}), [step]: value });
    whole.set(/** @type {JsonObject} */ (Object.fromEntries(fields.filter(([, field]) => field !== undefined))));
  };
  return { get: () => valueAt(whole.get(), [step]), fallback: () => valueAt(whole.fallback?.(), [step]), set };
}

/**
 * A field that the file must have, so emptying it changes nothing.
 * @param {Binding} binding
 * @returns {Binding}
 */
export function required(binding) {
  return { ...binding, set: (value) => value !== undefined && binding.set(value) };
}

/**
 * Makes rows for the fields of one object, and remembers which have been placed.
 * @param {Record<string, Field>} fields
 * @param {(name: string) => Binding} bind
 * @param {Record<string, Hint>} [hints] In place of the usual ones.
 */
export function form(fields, bind, hints = {}) {
  const placed = new Set();
  const hintOf = (/** @type {string} */ name) => hints[name] ?? HINTS[name] ?? {};
  const binding = (/** @type {string} */ name) => {
    placed.add(name);
    const bound = bind(name);
    return { ...bound, fallback: () => bound.fallback?.() ?? hintOf(name).usual ?? fields[name].usual };
  };
  const rowOf = (/** @type {string} */ name) =>
    fieldRow(hintOf(name).label ?? labelOf(name), fields[name], binding(name), hintOf(name));
  return {
    binding,
    row: rowOf,
    rows: (/** @type {string[]} */ ...names) => names.map(rowOf),
    /** A number with an icon in place of its label. */
    compact: (/** @type {string} */ name) => numberField(labelOf(name), binding(name), hintOf(name)),
    /** Rows for all the fields that have not been placed. */
    rest: (/** @type {string[]} */ ...except) =>
      Object.keys(fields)
        .filter((name) => !placed.has(name) && !except.includes(name))
        .map(rowOf),
  };
}

/**
 * @param {string} label
 * @param {Field} field
 * @param {Binding} binding
 * @param {Hint} hint
 * @returns {View}
 */
function fieldRow(label, field, binding, hint) {
  if (!field.types.includes('object') || field.types.includes('number') || Object.keys(field.fields).length === 0) {
    return row(label, control(label, field, binding, { ...hint, icon: undefined }), field.description);
  }
  return objectRows(label, field, binding, hint);
}

/**
 * A switch, and under it the object's own fields.
 * @param {string} label
 * @param {Field} field
 * @param {Binding} binding
 * @param {Hint} hint
 * @returns {View}
 */
function objectRows(label, field, binding, hint) {
  const isOn = () => isObject(binding.get() ?? binding.fallback?.());
  const toggle = valueSwitch(label, binding, isOn, {});
  const inner = form(field.fields, (name) => partOf(binding, name), hint.inner);
  return group('stack', row(label, toggle, field.description), shownIf(isOn, group('stack nested', ...inner.rest())));
}

/**
 * @param {string} label
 * @param {Field} field
 * @param {Binding} binding
 * @param {Hint} hint
 * @returns {View}
 */
function control(label, { types, choices, example, min }, binding, hint) {
  const has = (/** @type {string} */ type) => types.includes(type);
  const options = { min, whole: has('integer'), ...hint };
  if (has('Easing')) return easingMenu(label, binding);
  if (has('Color')) return colorField(label, binding);
  if (hint.letters) return pairField(label, binding, options, hint.letters);
  if (has('boolean')) return switchField(label, binding);
  if (choices.length > 0)
    return selectField(label, binding, [...(hint.unset ? [{ value: '', label: hint.unset }] : []), ...choices], hint);
  if ((has('number') || has('integer')) && !has('string')) return numberField(label, binding, options);
  return textField(label, binding, example && `e.g. ${example}`);
}
