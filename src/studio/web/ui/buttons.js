// Buttons with a word, and buttons with only an icon.

import { h } from './dom.js';
import { icon } from './icons.js';

/** @import { Attributes, Child } from './dom.js' */
/** @import { IconName } from './icons.js' */
/** @typedef {(button: HTMLButtonElement, event: MouseEvent) => unknown} Action */

/**
 * @param {Attributes | string} attributes
 * @param {Action} action
 * @param {Child[]} children
 */
export function button(attributes, action, ...children) {
  const element = h('button', attributes, ...children);
  element.type = 'button';
  element.addEventListener('click', (event) => {
    event.stopPropagation();
    // After a click, the space bar should play, and not press this button again.
    if (event.detail > 0) element.blur();
    action(element, event);
  });
  return element;
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {Action} action
 * @param {string} [keys] Its shortcut, for the tooltip.
 */
export function iconButton(name, label, action, keys) {
  const title = keys ? `${label} (${keys})` : label;
  return button({ class: 'icon-button', 'aria-label': label, title }, action, icon(name));
}
