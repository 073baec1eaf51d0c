// The export dialog: a format, a name, the progress, and the command line that does the same.

import { ask, isConflict, problemOf } from '../model/api.js';
import { catalog } from '../model/catalog.js';
import { onChange } from '../model/changes.js';
import { file, save } from '../model/file.js';
import { pause } from '../model/player.js';
import { preview } from '../model/preview.js';
import { draft } from '../model/project.js';
import { button, iconButton } from '../ui/buttons.js';
import { openDialog } from '../ui/dialog.js';
import { h, setVariables } from '../ui/dom.js';
import { toast } from '../ui/toast.js';
import { group, live, shownIf } from '../ui/view.js';
import { round, sentence } from '../ui/wording.js';

const POLL_MS = 100;

/** It outlives the dialog, as an export does. */
const job = {
  target: catalog.targets[0],
  stem: file.name.replace(/\.[^.]*$/, ''),
  command: '',
  /** @type {ExportStatus} */
  status: { state: 'idle' },
  /** Whether the last try found a file of that name. */
  mayReplace: false,
};

/** @type {View | undefined} */
let view;
onChange(() => view?.element.isConnected && view.update());

const isRunning = () => job.status.state === 'running';
const order = () => ({ draft: draft(), target: job.target.name, name: job.stem, may_replace: job.mayReplace });

export function openExport() {
  pause();
  view = group(
    'export',
    formatList(),
    group('export-details', summary(), nameField(), commandLine(), progress(), actions()),
  );
  openDialog('Export', view.element);
  if (isRunning()) view.update();
  else choose({});
}

/** @param {Partial<typeof job>} parts */
async function choose(parts) {
  Object.assign(job, parts, { status: { state: 'idle' }, mayReplace: false });
  view?.update();
  const asked = JSON.stringify(order());
  const answer = await ask('POST', 'command', order()).then(
    (command) => ({ command }),
    (error) => ({ command: '', status: { state: 'failed', ...problemOf(error) } }),
  );
  if (asked === JSON.stringify(order())) Object.assign(job, isRunning() ? { command: answer.command } : answer);
  view?.update();
}

async function run() {
  try {
    job.status = await ask('POST', 'export', order());
    job.mayReplace = false;
    while (isRunning()) {
      view?.update();
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      job.status = await ask('GET', 'export');
    }
  } catch (error) {
    job.mayReplace = isConflict(error);
    job.status = { state: 'failed', ...problemOf(error) };
  }
  view?.update();
  if (!view?.element.isConnected) toast(statusText());
}

function statusText() {
  const { state, done, total, message, help, warnings = [] } = job.status;
  if (state === 'running') return done ? `Frame ${done} of ${total}` : 'Preparing…';
  return state === 'cancelled' ? 'Cancelled' : sentence([message, help, ...warnings].filter(Boolean).join('; '));
}

function formatList() {
  const item = (/** @type {Target} */ target) => {
    const attributes = { class: 'menu-item', role: 'radio', 'aria-label': target.name };
    const label = [h('span', 'grow', target.name), h('span', 'muted', target.ending.replace(/^.+(?=\.)/, ''))];
    return live(
      button(attributes, () => choose({ target }), ...label),
      (element) => {
        element.ariaChecked = `${job.target === target}`;
        element.disabled = isRunning();
      },
    );
  };
  return group({ class: 'formats', role: 'radiogroup', 'aria-label': 'Format' }, ...catalog.targets.map(item));
}

function summary() {
  const { size = [], fps = 0, frames = 0 } = preview.outline ?? {};
  const description = live(h('p'), (element) => (element.textContent = sentence(job.target.description)));
  return group(
    'export-summary',
    description,
    h('p', 'muted', `${size.join(' × ')} · ${round(fps)} fps · ${frames} ${frames === 1 ? 'frame' : 'frames'}`),
  );
}

function nameField() {
  const input = h('input', { 'aria-label': 'Name', value: job.stem, spellcheck: 'false' });
  input.addEventListener('input', () => choose({ stem: input.value.trim() }));
  const ending = live(h('span', 'affix'), (element) => {
    element.textContent = job.target.ending;
    input.disabled = isRunning();
  });
  return group('stack', h('span', 'muted', `Name, beside ${file.name}`), group('field', input, ending));
}

function commandLine() {
  const copy = async () => {
    await navigator.clipboard.writeText(job.command);
    toast('Copied the command line.');
  };
  const saveNow = button('link', save, 'Save it first');
  return group(
    'stack',
    h('span', 'muted', 'The same on the command line'),
    group(
      'command',
      live(h('code', 'grow'), (code) => (code.textContent = job.command)),
      live(iconButton('copy', 'Copy the command line', copy), (element) => (element.disabled = !job.command)),
    ),
    shownIf(() => file.isEdited || !file.exists, group('muted', 'The command reads the saved file. ', saveNow)),
  );
}

function progress() {
  const bar = live(h('div', { class: 'progress', role: 'progressbar' }), (element) => {
    const { done = 0, total = 1 } = job.status;
    element.ariaValueNow = `${Math.round((100 * done) / total)}`;
    setVariables(element, { done: done / total });
  });
  const text = live(h('p', { role: 'status' }), (element) => {
    element.className = `export-${job.status.state}`;
    element.textContent = statusText();
  });
  return group('stack export-progress', shownIf(isRunning, bar), text);
}

function actions() {
  const act = () => (isRunning() ? ask('DELETE', 'export') : run());
  return live(button('button', act), (element) => {
    const start = job.mayReplace ? 'Replace' : 'Export';
    element.textContent = isRunning() ? 'Cancel' : start;
    element.classList.toggle('primary', !isRunning());
  });
}
