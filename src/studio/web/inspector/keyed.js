// A layer's field that may stay, follow keys, or be worked out by a formula.

import { easingMenu } from '../controls/easing.js';
import { numberField } from '../controls/number.js';
import { pairField } from '../controls/pair.js';
import { textField } from '../controls/text.js';
import { asList, isObject } from '../json/values.js';
import { KEYED, keyAtPlayhead, layerKeys } from '../model/layer-keys.js';
import { player, seek } from '../model/player.js';
import { LAYER } from '../model/schema.js';
import { bindShown } from '../model/variants.js';
import { iconButton } from '../ui/buttons.js';
import { openMenu } from '../ui/menu.js';
import { group, live, rebuilt, shownIf } from '../ui/view.js';
import { round } from '../ui/wording.js';
import { partOf, row } from './fields.js';
import { SECONDS } from './hints.js';
import { marked } from './scene-form.js';

/** @import { NumberOptions } from '../controls/number.js' */
/** @import { Choice } from '../ui/menu.js' */
/** @import { SceneForm } from './scene-form.js' */

/** @type {Record<string, NumberOptions & { label: string, formula: string }>} */
export const KEYED_HINTS = {
  offset: { label: 'Offset', percent: true, formula: '[0, 20 * sin(time * 3)]' },
  scale: { label: 'Scale', unit: '×', step: 0.01, formula: '1 + 0.05 * sin(time * 4)' },
  rotation: { label: 'Rotation', unit: '°', formula: '5 * sin(time * 3)' },
  rotation_x: { label: 'Tilt', unit: '°', formula: '20 * sin(time * 2)' },
  rotation_y: { label: 'Swing', unit: '°', formula: '20 * sin(time * 2)' },
  opacity: { label: 'Opacity', step: 0.01, min: 0, max: 1, formula: '0.75 + 0.25 * sin(time * 4)' },
  blur: { label: 'Blur', unit: 'px', step: 0.5, min: 0, formula: '4 + 4 * sin(time * 3)' },
};

/**
 * @param {SceneForm} form The layer's.
 * @param {string} name
 */
export function keyedRows(form, name) {
  const { label, formula, ...options } = KEYED_HINTS[name];
  const [written, list] = [bindShown([...form.path, name]), layerKeys(form.path, name)];
  const isFormula = () => isObject(written.get());
  const isPair = () => name === 'offset' || Array.isArray(list.binding.get());
  const valueField = (/** @type {string} */ title, /** @type {Binding} */ binding) =>
    isPair() ? pairField(title, binding, { ...options, unit: undefined }) : numberField(title, binding, options);
  const control = rebuilt(
    'grow',
    () => [isFormula(), isPair()],
    () => [
      isFormula()
        ? marked([...form.path, name, 'expression'], textField(`${label} formula`, bindFormula(written)))
        : marked([...form.path, name, 'value'], valueField(label, list.binding)),
    ],
  );

  const toggleKey = () => (keyAtPlayhead(list) < 0 ? list.add(player.time) : list.remove(keyAtPlayhead(list)));
  const key = live(iconButton('key', `Key ${label.toLowerCase()} at the playhead`, toggleKey), (element) => {
    element.ariaPressed = `${keyAtPlayhead(list) >= 0}`;
    element.classList.toggle('keyed', list.keys().length > 0);
    element.hidden = isFormula();
  });

  const openOptions = (/** @type {HTMLElement} */ anchor) => {
    const [first] = asList(list.binding.get() ?? KEYED[name]);
    /** @type {(Choice & { run: () => void } | false)[]} */
    const all = [
      !isFormula() && { value: '', label: 'Use a formula', run: () => written.set({ expression: formula }) },
      isFormula() && { value: '', label: 'Use a number', run: () => written.set(undefined) },
      list.keys().length > 0 && { value: '', label: 'Remove all keys', run: () => written.set(list.binding.get()) },
      (name === 'scale' || name === 'blur') &&
        !isFormula() && {
          value: '',
          label: isPair() ? 'Join X and Y' : 'Separate X and Y',
          run: () => list.binding.set(isPair() ? first : [first, first]),
        },
    ];
    const actions = all.filter((action) => action !== false).map((action, index) => ({ ...action, value: `${index}` }));
    openMenu(anchor, actions, (index) => actions[Number(index)].run());
  };
  const more = iconButton('more', `More for ${label.toLowerCase()}`, openOptions);
  const main = row(label, group('keyed-row', control, key, more), LAYER[name].description);

  const atPlayhead = () => partOf(written, keyAtPlayhead(list));
  /** @type {(field: string, usual?: Json) => Binding} */
  const bindKey = (field, usual) => ({
    get: () => partOf(atPlayhead(), field).get(),
    set: (value) => partOf(atPlayhead(), field).set(value),
    fallback: () => usual,
  });
  const time = {
    get: () => round(list.timeOf(keyAtPlayhead(list)) ?? 0),
    set: (/** @type {Json | undefined} */ value) => {
      const index = keyAtPlayhead(list);
      if (typeof value === 'number') list.move(index, value);
      seek((list.timeOf(index) ?? 0) * player.fps);
    },
  };
  const keyRow = (/** @type {string} */ field, /** @type {string} */ title, /** @type {View} */ view) =>
    marked([...form.path, name, field], row(title, view));
  const slope = (/** @type {string} */ field, /** @type {string} */ title, /** @type {number} */ offset) =>
    shownIf(
      () => list.keys()[keyAtPlayhead(list) + offset]?.interp === 'cubic',
      keyRow(field, title, valueField(`${label} ${title.toLowerCase()}`, bindKey(field, 0))),
    );
  const keyRows = rebuilt(
    'stack nested',
    () => [keyAtPlayhead(list) >= 0, isPair()],
    () =>
      keyAtPlayhead(list) < 0
        ? []
        : [
            keyRow('time', 'Key time', numberField(`${label} key time`, time, SECONDS)),
            keyRow('interp', 'Easing', easingMenu(`${label} easing`, bindKey('interp', 'linear'))),
            slope('in_tangent', 'Slope in', -1),
            slope('out_tangent', 'Slope out', 0),
          ],
  );
  return group('stack', form.finish(name, main), keyRows);
}

/**
 * @param {Binding} written
 * @returns {Binding}
 */
function bindFormula(written) {
  return {
    get: () => partOf(written, 'expression').get(),
    set: (expression) => written.set(expression === undefined ? undefined : { expression }),
  };
}
