// The bar at the top: the file's name and state, undo, save and export.

import { segments } from '../controls/choice.js';
import { file, save } from '../model/file.js';
import { project, redo, undo } from '../model/project.js';
import { bindTab, layerPath, select, selection, showTab, tabs } from '../model/selection.js';
import { variableNames } from '../model/variables.js';
import { button, iconButton } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { group, live, shownIf } from '../ui/view.js';
import { openExport } from './export.js';
import { COMMAND, openShortcuts } from './shortcuts.js';

const PAGES = [
  { value: 'form', label: 'Form', hint: 'Only the words and colours' },
  { value: 'editor', label: 'Editor', hint: 'Layers, motion and all the rest' },
];

function pageSwitch() {
  const page = bindTab('page');
  const set = (/** @type {Json | undefined} */ name) => {
    // Keys must not act on a preset or a track that the form does not show.
    if (name === 'form' && selection().preset) select({ layer: layerPath() });
    page.set(name);
  };
  const hasForm = () => tabs.page === 'form' || (tabs.page === 'editor' && variableNames().length > 0);
  return shownIf(hasForm, segments('Page', { ...page, set }, PAGES, 'segments pages'));
}

/** @param {HTMLElement} element It acts on the scene, which the start page does not show. */
function afterStart(element) {
  return live(element, () => (element.hidden = tabs.page === 'start'));
}

export function topBar() {
  const attributes = { class: 'tool', 'aria-label': 'Templates', title: 'Start afresh from a template' };
  const templates = button(attributes, () => showTab('page', 'start'), icon('templates'), h('span', {}, 'Templates'));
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
    pageSwitch(),
    live(templates, () => (templates.hidden = tabs.page === 'start' || project.isPreset)),
    live(iconButton('undo', 'Undo', undo, `${COMMAND} Z`), (element) => (element.disabled = !project.canUndo)),
    live(iconButton('redo', 'Redo', redo, `${COMMAND} Shift Z`), (element) => (element.disabled = !project.canRedo)),
    iconButton('help', 'Shortcuts', openShortcuts, '?'),
    afterStart(button({ class: 'button', title: `${COMMAND} S` }, save, 'Save')),
    afterStart(button({ class: 'button primary', title: `${COMMAND} E` }, openExport, icon('export'), 'Export')),
  );
}
