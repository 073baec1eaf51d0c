// Controls that declare a preset's parameters, which its values then name as `$name`.

import { colorField } from '../controls/color.js';
import { numberField } from '../controls/number.js';
import { textField } from '../controls/text.js';
import { isObject, sameName } from '../json/values.js';
import { bindPreset, isUsed, renameParameter, selectedPreset } from '../model/presets.js';
import { button, iconButton } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { openMenu } from '../ui/menu.js';
import { live, rebuilt } from '../ui/view.js';
import { labelOf } from '../ui/wording.js';
import { required, row, section } from './fields.js';
import { itemBlock } from './lists.js';

const TYPES = [
  { value: 'number', label: 'Number', name: 'amount', usual: 1 },
  { value: 'integer', label: 'Whole number', name: 'count', usual: 1 },
  { value: 'color', label: 'Colour', name: 'tint', usual: '#7c8cff' },
];

function declaredNames() {
  const declared = bindPreset(['parameters']).get();
  return isObject(declared) ? Object.keys(declared) : [];
}

/** @param {string} name Every preset has some parameters that it does not declare, such as `speed`. */
function isTaken(name) {
  const names = [...declaredNames(), ...(selectedPreset()?.parameters.map((known) => known.name) ?? [])];
  return names.some((known) => sameName(known, name));
}

/** @param {string} type */
function declare(type) {
  const { name: stem, usual } = TYPES.find(({ value }) => value === type) ?? TYPES[0];
  let name = stem;
  for (let number = 2; isTaken(name); number += 1) name = `${stem}_${number}`;
  bindPreset(['parameters', name]).set({ type, default: usual });
}

export function declarationsSection() {
  const shape = () => declaredNames().map((name) => [name, bindPreset(['parameters', name, 'type']).get()]);
  const blocks = rebuilt('stack', shape, () => [
    ...declaredNames().map(declarationBlock),
    button('add-button', (anchor) => openMenu(anchor, TYPES, declare), icon('plus'), 'Add a parameter'),
  ]);
  const note = h('p', 'note', 'Type $name in place of a value, and it follows the parameter of that name.');
  return section('Define parameters', [note, blocks], { open: false });
}

/** @param {string} name */
function declarationBlock(name) {
  const field = (/** @type {string} */ part) => bindPreset(['parameters', name, part]);
  const type = field('type').get();
  const number = (/** @type {string} */ label, /** @type {Binding} */ binding) =>
    row(label, numberField(label, binding, { whole: type === 'integer' }));
  const readName = (/** @type {string} */ typed) => {
    const next = typed.replace(/^\$/, '').replace(/[- ]+/g, '_').toLowerCase();
    return /^[a-z]\w*$/.test(next) && (sameName(next, name) || !isTaken(next)) ? next : undefined;
  };
  const naming = required({ get: () => name, set: (next) => renameParameter(name, String(next)) });
  const remove = iconButton('minus', `Remove $${name}`, () => bindPreset(['parameters', name]).set(undefined));
  const { element, update } = itemBlock(labelOf(name), remove, [
    row('Name', textField('Name', naming, undefined, readName)),
    type === 'color' && row('Default', colorField('Default', required(field('default')))),
    ...(type === 'number' || type === 'integer'
      ? [number('Default', required(field('default'))), number('Least', field('min')), number('Most', field('max'))]
      : []),
    row('Description', textField('Description', field('description'))),
  ]);
  return live(element, () => {
    const preset = selectedPreset();
    remove.disabled = preset !== undefined && isUsed(preset, name);
    remove.title = remove.disabled ? `A value still follows $${name}` : `Remove $${name}`;
    update();
  });
}
