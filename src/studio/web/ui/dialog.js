// A modal dialog with a title.

import { button, iconButton } from './buttons.js';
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

/**
 * Asks a question, whose safe answer has the focus.
 * @param {string} title
 * @param {(string | Node)[]} paragraphs
 * @param {string} yes
 * @param {string} no
 * @returns {Promise<boolean>}
 */
export function confirm(title, paragraphs, yes, no) {
  const decline = button('button primary', () => dialog.close(), no);
  const accept = button('button', () => dialog.close(yes), yes);
  const words = paragraphs.map((paragraph) => h('p', {}, paragraph));
  const dialog = openDialog(title, h('div', 'dialog-body', ...words, h('div', 'dialog-buttons', accept, decline)));
  dialog.classList.add('question');
  decline.focus();
  return new Promise((resolve) => dialog.addEventListener('close', () => resolve(dialog.returnValue === yes)));
}
