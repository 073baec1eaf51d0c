// A short message that goes by itself.

import { button } from './buttons.js';
import { h } from './dom.js';

const SHOWN_MS = 4000;
const SHOWN_WITH_ACTION_MS = 10_000;

/**
 * @param {string | Node} message
 * @param {{ label: string, run: () => unknown }} [action]
 */
export function toast(message, action) {
  document.querySelector('.toast')?.remove();
  const element = h('div', { class: 'toast', role: 'status', popover: 'manual' }, message);
  const act = () => {
    element.remove();
    action?.run();
  };
  if (action) element.append(button('link', act, action.label));
  document.body.append(element);
  element.showPopover();
  setTimeout(() => element.remove(), action ? SHOWN_WITH_ACTION_MS : SHOWN_MS);
  return element;
}
