// The button by which a field is bound to a variable.

import { asList } from '../json/values.js';
import { offerUndo } from '../model/project.js';
import {
  FIRST_VALUES,
  addVariable,
  detachedValue,
  filledIn,
  soleVariable,
  variableLabel,
  variableNames,
  variableType,
} from '../model/variables.js';
import { button } from '../ui/buttons.js';
import { setAttributes } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { openMenu } from '../ui/menu.js';
import { live } from '../ui/view.js';

/** @import { Choice } from '../ui/menu.js' */
/**
 * @typedef {object} Target
 * @property {Path} path
 * @property {string} label
 * @property {Binding} field As it is written.
 * @property {string} type That of a variable for it.
 * @property {string[]} options A choice's.
 * @property {() => Json | undefined} usual What is in effect while it has no value, or a derived one.
 */

/**
 * @param {Target} target
 * @param {string} type A variable's.
 */
function takes({ type: wanted, path }, type) {
  // A text, a picture or a list turns a layer on by not being empty.
  if (path.at(-1) === 'visible') return ['boolean', 'text', 'image', 'list'].includes(type);
  return type === wanted || (wanted === 'number' && type === 'integer') || (wanted === 'text' && type === 'number');
}

/** @param {Target} target */
function declare({ label, field, type, options, usual }) {
  const written = type === 'font' ? asList(field.get())[0] : field.get();
  const isDerived = typeof written === 'string' && /[{%]/.test(written) && !['text', 'image'].includes(type);
  const own = typeof written === 'object' || isDerived ? undefined : written;
  const value = (typeof own === 'string' ? filledIn(own) : own) ?? usual() ?? options[0] ?? FIRST_VALUES[type];
  const first = type === 'font' ? String(own ?? '') : value;
  return addVariable(label, { type, default: first, label, ...(type === 'choice' ? { options } : {}) });
}

/**
 * @param {HTMLElement} anchor
 * @param {Target} target
 */
function open(anchor, target) {
  const bound = soleVariable(target.field.get());
  const names = variableNames().filter((name) => takes(target, variableType(name)));
  /** @type {Choice[]} No variable's name has a brace. */
  const choices = [
    ...names.map((value) => ({ value, label: variableLabel(value), icon: /** @type {const} */ ('variable') })),
    { value: '{new}', label: 'New variable', icon: 'plus' },
  ];
  if (bound) choices.push({ value: '{none}', label: 'Unbind, and keep the value', icon: 'none' });
  const choose = (/** @type {string} */ choice) => {
    if (choice === '{none}') return target.field.set(detachedValue(bound ?? '', target.path));
    const name = choice === '{new}' ? declare(target) : choice;
    target.field.set(`{${name}}`);
    return (
      choice === '{new}' && offerUndo(`${target.label} is now the variable {${name}}, under Scene and in the Form.`)
    );
  };
  openMenu(anchor, choices, choose, { current: bound });
}

/**
 * So that it does not double the stops for Tab, Alt V in the control opens it too.
 * @param {View} view
 * @param {Target} target
 */
export function withVariableMenu(view, target) {
  const attributes = { class: 'bind', tabindex: -1, 'aria-label': `Bind ${target.label} to a variable` };
  const binder = button(attributes, (anchor) => open(anchor, target), icon('variable'));
  view.element.classList.add('bindable');
  view.element.append(binder);
  view.element.addEventListener('keydown', (event) => {
    if (!event.altKey || event.ctrlKey || event.code !== 'KeyV' || event.defaultPrevented) return;
    event.preventDefault();
    open(event.target instanceof HTMLElement ? event.target : binder, target);
  });
  return live(view.element, () => {
    const bound = soleVariable(target.field.get());
    const title = bound ? `Follows the variable “${variableLabel(bound)}” (Alt V)` : 'Bind to a variable (Alt V)';
    if (binder.title !== title) setAttributes(binder, { title, 'aria-pressed': `${bound !== undefined}` });
    view.update();
  });
}
