// A list to choose from, with a search field when it is long.

import { isComposing } from '../controls/line.js';
import { button } from './buttons.js';
import { fill, h } from './dom.js';
import { icon } from './icons.js';
import { openPopover } from './popover.js';

/** @import { IconName } from './icons.js' */
/** @typedef {{ value: string, label: string, hint?: string, icon?: IconName, picture?: Node }} Choice */

const LONGEST_WITHOUT_SEARCH = 12;

/**
 * @param {HTMLElement} anchor
 * @param {Choice[]} choices
 * @param {(value: string) => void} choose
 * @param {{ current?: string, takesAny?: boolean }} [options] With `takesAny`, what is typed is a choice too.
 */
export function openMenu(anchor, choices, choose, { current, takesAny = false } = {}) {
  const list = h('div', { class: 'menu-list', role: 'menu' });
  const search = h('input', { class: 'menu-search', placeholder: 'Search', 'aria-label': 'Search' });
  search.hidden = choices.length <= LONGEST_WITHOUT_SEARCH && !takesAny;
  const panel = h('div', 'menu', search, list);

  const item = (/** @type {Choice} */ choice) => {
    const pick = () => {
      panel.hidePopover();
      choose(choice.value);
    };
    const attributes = { class: 'menu-item', role: 'menuitem', tabindex: -1, title: choice.hint };
    const mark = choice.value === current && icon('check');
    return button(
      attributes,
      pick,
      choice.icon ? icon(choice.icon) : choice.picture,
      h('span', 'grow', choice.label),
      mark,
    );
  };
  const show = () => {
    const typed = search.value.trim();
    const matches = choices.filter(({ label }) => label.toLowerCase().includes(typed.toLowerCase()));
    if (takesAny && typed) matches.push({ value: typed, label: `Use “${typed}”` });
    fill(list, ...matches.map(item));
  };
  search.addEventListener('input', show);
  panel.addEventListener('keydown', (event) => steer(event, [...list.querySelectorAll('button')]));

  show();
  openPopover(anchor, panel);
  const chosen = list.querySelector('.icon-check')?.closest('button');
  chosen?.scrollIntoView({ block: 'nearest' });
  (search.hidden ? (chosen ?? list.querySelector('button')) : search)?.focus();
}

/**
 * @param {KeyboardEvent} event
 * @param {HTMLButtonElement[]} items
 */
function steer(event, items) {
  if (isComposing(event)) return;
  const index = items.findIndex((item) => item === event.target);
  if (event.key === 'ArrowDown') items[(index + 1) % items.length]?.focus();
  else if (event.key === 'ArrowUp') items.at(Math.max(index, 0) - 1)?.focus();
  else if (event.key === 'Enter' && index < 0) items[0]?.click();
  else return;
  event.preventDefault();
}
