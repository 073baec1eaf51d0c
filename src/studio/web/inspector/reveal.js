// Taking the user to a control of the inspector.

import { showTab } from '../model/selection.js';

/**
 * Opens a folded section, and brings a part of it into view. An input gets the focus.
 * @param {string} tab
 * @param {string} title The section's.
 * @param {string} part Its selector.
 */
export async function revealControl(tab, title, part) {
  showTab('inspector', tab);
  await new Promise(requestAnimationFrame);
  const sections = [...(document.querySelector('.inspector')?.querySelectorAll('details') ?? [])];
  const section = sections.find((each) => each.querySelector('h3')?.textContent === title);
  if (section && !section.open) {
    section.open = true;
    await new Promise((resolve) => section.addEventListener('toggle', resolve, { once: true }));
  }
  const control = section?.querySelector(part) ?? section;
  control?.scrollIntoView({ block: 'nearest' });
  if (!(control instanceof HTMLInputElement)) return;
  control.focus();
  control.select();
}
