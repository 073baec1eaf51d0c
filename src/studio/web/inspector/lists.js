// Controls for a list of values.

import { asList } from '../json/values.js';
import { button, iconButton } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { group, rebuilt } from '../ui/view.js';
import { partOf } from './fields.js';

/** @import { Child } from '../ui/dom.js' */
/**
 * @typedef {object} ListOptions
 * @property {string} noun What one item is called.
 * @property {(item: Binding, index: number, remove: HTMLElement) => View} item
 * @property {(anchor: HTMLElement, add: (item: Json) => void) => void} make Comes up with a new item.
 * @property {(item: Json) => unknown} [shape] What of an item decides its controls.
 * @property {number} [least]
 */

/**
 * The controls of each item, and a button that adds another.
 * @param {Binding} list
 * @param {ListOptions} options
 */
export function listRows(list, { noun, item, make, shape = () => 0, least = 0 }) {
  const items = () => asList(list.get() ?? list.fallback?.());
  const itemView = (/** @type {Json} */ _, /** @type {number} */ index) => {
    const rest = () => (items().length > 1 ? items().toSpliced(index, 1) : undefined);
    const remove = iconButton('minus', `Remove ${noun} ${index + 1}`, () => list.set(rest()));
    remove.disabled = items().length <= least;
    return item(partOf(list, index), index, remove);
  };
  const add = (/** @type {HTMLElement} */ anchor) => make(anchor, (next) => list.set([...items(), next]));
  return rebuilt(
    'stack',
    () => items().map(shape),
    () => [...items().map(itemView), button('add-button', add, icon('plus'), `Add a ${noun}`)],
  );
}

/**
 * An item that has several rows.
 * @param {string} title
 * @param {HTMLElement} remove
 * @param {(View | Child)[]} rows
 */
export function itemBlock(title, remove, rows) {
  return group(
    { class: 'stack nested', role: 'group', 'aria-label': title },
    h('div', 'row item-title', h('span', 'grow', title), remove),
    ...rows,
  );
}
