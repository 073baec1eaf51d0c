// Controls for a track's ranges, each of whose places may be still, sweep, follow keys, or follow a formula.

import { easingMenu } from '../controls/easing.js';
import { numberField } from '../controls/number.js';
import { pairField } from '../controls/pair.js';
import { asList, isObject, valueAt } from '../json/values.js';
import { TRACK } from '../model/schema.js';
import { iconButton } from '../ui/buttons.js';
import { openMenu } from '../ui/menu.js';
import { group, rebuilt, shownIf } from '../ui/view.js';
import { form, partOf, required, row } from './fields.js';
import { SECONDS } from './hints.js';
import { itemBlock, listRows } from './lists.js';
import { formulaRows } from './values.js';

const KINDS = [
  { value: 'still', label: 'Still' },
  { value: 'sweep', label: 'From and to' },
  { value: 'keys', label: 'Keys' },
  { value: 'formula', label: 'Formula' },
];

const HINTS = {
  smoothness: { step: 0.01, min: 0, max: 1, usual: 1 },
  units: { usual: 'fraction' },
  mode: { label: 'Combine', usual: 'add' },
};

/**
 * @param {Binding} range One, or a list.
 * @param {() => number} length Gives the track's duration, and first gives it one if it has none.
 */
export function rangeRows(range, length) {
  const list = {
    get: () => asList(range.get() ?? range.fallback?.()),
    set: (/** @type {Json | undefined} */ ranges) => {
      const staysAlone = asList(ranges).length === 1 && !Array.isArray(range.get());
      // Without one of its own, a track would get the preset's range again.
      range.set(staysAlone ? asList(ranges)[0] : (ranges ?? (range.usual?.() ? {} : undefined)));
    },
  };
  return listRows(list, {
    noun: 'range',
    item: (item, index, remove) => itemBlock(`Range ${index + 1}`, remove, oneRange(item, index, length)),
    make: (_, add) => add(list.get().length > 0 ? { start: 0.5 } : { end: 0.5 }),
  });
}

/**
 * @param {Binding} range
 * @param {number} index
 * @param {() => number} length
 */
function oneRange(range, index, length) {
  const fields = form(TRACK.range.fields, (name) => partOf(range, name), HINTS);
  const shape = () => partOf(range, 'shape').get() ?? 'square';
  const moving = (/** @type {string} */ label, /** @type {string} */ name, /** @type {Json} */ usual) =>
    movingRows(label, fields.binding(name), usual, length);
  return [
    index > 0 && fields.row('mode'),
    fields.row('shape'),
    shownIf(
      () => shape() !== 'circle',
      group('stack', moving('From', 'start', 0), moving('To', 'end', 1), moving('Offset', 'offset', 0)),
    ),
    shownIf(
      () => shape() === 'circle',
      group('stack', moving('Centre', 'center', [0.5, 0.5]), moving('Radius', 'radius', 0.5)),
    ),
    moving('Amount', 'amount', 1),
    shownIf(() => shape() === 'circle' || shape() === 'square', fields.row('smoothness')),
    ...fields.rest('mode'),
  ];
}

/**
 * @param {string} label
 * @param {Binding} binding
 * @param {Json} usual A pair, if it is a point.
 * @param {() => number} length
 */
function movingRows(label, binding, usual, length) {
  const kind = () => {
    const value = binding.get();
    if (isObject(value)) return valueAt(value, ['expression']) === undefined ? 'sweep' : 'formula';
    return asList(value).some(isObject) ? 'keys' : 'still';
  };
  const control = (/** @type {string} */ name, /** @type {Binding} */ part) =>
    (Array.isArray(usual) ? pairField : numberField)(name, { ...part, fallback: () => usual }, { step: 0.01 });
  const change = (/** @type {string} */ next) => {
    const old = binding.get();
    const paths = {
      still: [[], []],
      sweep: [['from'], ['to']],
      keys: [
        [0, 'value'],
        [asList(old).length - 1, 'value'],
      ],
      formula: [],
    };
    const [from = usual, to = usual] = paths[kind()].map((path) => valueAt(old, path));
    if (next === kind()) return;
    if (next === 'still') return binding.set(from);
    const keys = [
      { time: 0, value: from },
      { time: length(), value: to },
    ];
    binding.set(next === 'keys' ? keys : next === 'sweep' ? { from, to } : { expression: from });
  };
  const keyRows = (/** @type {Binding} */ key, /** @type {number} */ index, /** @type {HTMLElement} */ remove) =>
    itemBlock(`Key ${index + 1}`, remove, [
      row('Time', numberField(`${label} time ${index + 1}`, required(partOf(key, 'time')), SECONDS)),
      row('Value', control(`${label} value ${index + 1}`, required(partOf(key, 'value')))),
      row('Easing', easingMenu(`${label} easing ${index + 1}`, { ...partOf(key, 'interp'), fallback: () => 'linear' })),
    ]);
  const lastKey = (/** @type {string} */ name) => valueAt(asList(binding.get()).at(-1), [name]) ?? 0;
  const details = {
    still: () => [],
    sweep: () => [
      row('At first', control(`${label} at first`, required(partOf(binding, 'from')))),
      row('At last', control(`${label} at last`, required(partOf(binding, 'to')))),
      row('Easing', easingMenu(`${label} easing`, { ...partOf(binding, 'interp'), fallback: () => 'linear' })),
    ],
    keys: () => [
      listRows(binding, {
        noun: 'key',
        least: 1,
        item: keyRows,
        make: (_, add) => add({ time: (Number(lastKey('time')) || 0) + 0.5, value: lastKey('value') }),
      }),
    ],
    formula: () => [formulaRows('Formula', partOf(binding, 'expression'), Array.isArray(usual) ? 'XY' : '')],
  };
  const menu = () =>
    iconButton('animate', `Animate ${label.toLowerCase()}`, (anchor) =>
      openMenu(anchor, KINDS, change, { current: kind() }),
    );
  const summary = () =>
    kind() === 'still'
      ? control(label, binding)
      : group('grow muted', KINDS.find(({ value }) => value === kind())?.label);
  return rebuilt('stack', kind, () => [
    row(label, group('row', summary(), menu())),
    group('stack nested', ...details[kind()]()),
  ]);
}
