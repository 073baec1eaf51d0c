// A modal dialog with a title.

import { iconButton } from './buttons.js';
import { h } from './dom.js';

/**
 * @param {string} title
 * @param {HTMLElement} body
 */
export function openDialog(title, body) {
  const dialog = h('dialog', { 'aria-label': title, tabindex: -1 });
  dialog.append(
    h(
      'header',
      {},
      h('h2', 'grow', title),
      iconButton('close', 'Close', () => dialog.close()),
    ),
    body,
  );
  dialog.addEventListener('close', () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  dialog.focus();
  return dialog;
}
