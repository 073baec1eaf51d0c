// A short message that goes by itself.

import { h } from './dom.js';

const SHOWN_MS = 4000;

/** @param {string} message */
export function toast(message) {
  document.querySelector('.toast')?.remove();
  const element = h('div', { class: 'toast', role: 'status', popover: 'manual' }, message);
  document.body.append(element);
  element.showPopover();
  setTimeout(() => element.remove(), SHOWN_MS);
}
