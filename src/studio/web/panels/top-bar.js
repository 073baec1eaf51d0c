// The bar at the top: the file's name and state, undo, save and export.

import { file, save } from '../model/file.js';
import { project, redo, undo } from '../model/project.js';
import { button, iconButton } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { group, live } from '../ui/view.js';
import { openExport } from './export.js';
import { COMMAND, openShortcuts } from './shortcuts.js';

export function topBar() {
  const state = live(h('span', { class: 'file-state', role: 'status' }), (element) => {
    const unedited = file.exists ? 'Saved' : 'Not saved yet';
    element.textContent = file.isEdited ? 'Edited' : unedited;
    element.classList.toggle('edited', file.isEdited);
    document.title = `${file.isEdited ? '• ' : ''}${file.name} – Kinetype`;
  });
  return group(
    { class: 'top-bar', role: 'banner' },
    h('img', { src: 'logo.svg', alt: 'Kinetype', width: 22, height: 22 }),
    h('h1', { title: file.path }, file.name),
    live(h('span', 'badge'), (element) => (element.textContent = project.isPreset ? 'Preset' : 'Scene')),
    state,
    h('span', 'grow'),
    live(iconButton('undo', 'Undo', undo, `${COMMAND} Z`), (element) => (element.disabled = !project.canUndo)),
    live(iconButton('redo', 'Redo', redo, `${COMMAND} Shift Z`), (element) => (element.disabled = !project.canRedo)),
    iconButton('help', 'Shortcuts', openShortcuts, '?'),
    button({ class: 'button', title: `${COMMAND} S` }, save, 'Save'),
    button({ class: 'button primary', title: `${COMMAND} E` }, openExport, icon('export'), 'Export'),
  );
}
