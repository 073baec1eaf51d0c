// The control for a variable's value, by its type.

import { selectField, switchField } from '../controls/choice.js';
import { colorField } from '../controls/color.js';
import { easingMenu } from '../controls/easing.js';
import { fileField, fontField } from '../controls/file.js';
import { listField } from '../controls/list.js';
import { numberField } from '../controls/number.js';
import { textArea } from '../controls/text.js';
import { asList, isObject } from '../json/values.js';
import { read } from '../model/project.js';
import { bindVariable, variableType } from '../model/variables.js';
import { group, rebuilt } from '../ui/view.js';
import { labelOf } from '../ui/wording.js';
import { partOf } from './fields.js';

/**
 * @param {string} name
 * @param {string} label
 */
export function variableControl(name, label) {
  const declared = (/** @type {string} */ field) => read(['variables', name, field]);
  const shape = () => [variableType(name), ...['min', 'max', 'options'].map(declared), itemFields(name)];
  return rebuilt('stack', shape, () => {
    const [type, binding] = [variableType(name), bindVariable(name)];
    const [min, max] = ['min', 'max'].map(declared).map((bound) => (typeof bound === 'number' ? bound : undefined));
    const choices = asList(declared('options')).map((value) => ({
      value: String(value),
      label: labelOf(String(value)),
    }));
    const step = type === 'integer' || Math.abs(Number(binding.get())) >= 30 ? 1 : (max ?? Infinity) <= 1 ? 0.01 : 0.1;
    /** @type {Record<string, () => View>} */
    const controls = {
      number: () => numberField(label, binding, { min, max, step }),
      integer: () => numberField(label, binding, { min, max, whole: true }),
      boolean: () => switchField(label, binding),
      color: () => colorField(label, binding),
      easing: () => easingMenu(label, binding),
      choice: () => selectField(label, binding, choices),
      font: () => fontField(label, binding),
      image: () => fileField(label, binding, ['picture']),
      list: () => itemList(name, label),
    };
    return [controls[type]?.() ?? textArea(label, binding, { isValue: true })];
  });
}

/**
 * The names of the fields that a list's items have. Items that are texts have none.
 * @param {string} name
 */
export function itemFields(name) {
  return [...new Set(asList(bindVariable(name).get()).filter(isObject).flatMap(Object.keys))];
}

/**
 * @param {string} name
 * @param {string} label
 */
function itemList(name, label) {
  const [fields, variable] = [itemFields(name), bindVariable(name)];
  const lines = (/** @type {Json | undefined} */ value) => (typeof value === 'string' ? value.split('\n') : value);
  /** @type {Binding} */
  const list = { get: () => lines(variable.get()), set: (items) => variable.set(items ?? []) };
  const part = (/** @type {Binding} */ item, /** @type {string} */ title, /** @type {string} */ field) => {
    const area = textArea(`${title} ${field}`, partOf(item, field), { isValue: true });
    area.element.setAttribute('placeholder', labelOf(field));
    return area;
  };
  const control = (/** @type {Binding} */ item, /** @type {string} */ title) =>
    fields.length > 0
      ? group('item-fields', ...fields.map((field) => part(item, title, field)))
      : textArea(title, item, { isValue: true });
  const blank = () => (fields.length > 0 ? Object.fromEntries(fields.map((field) => [field, ''])) : '');
  return listField(label, list, control, blank);
}
