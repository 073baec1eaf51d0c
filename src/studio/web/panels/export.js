// The export dialog: a format, a name, the progress, and the command line that does the same.

import { radioGroup } from '../controls/choice.js';
import { ask, problemOf } from '../model/api.js';
import { catalog } from '../model/catalog.js';
import { onChange } from '../model/changes.js';
import { cancelExport, exporting, findExport, showStatus, startExport } from '../model/export.js';
import { file, save } from '../model/file.js';
import { inPageWords, reworded } from '../model/messages.js';
import { pause } from '../model/player.js';
import { preview } from '../model/preview.js';
import { draft, shownVariant } from '../model/project.js';
import { button, iconButton } from '../ui/buttons.js';
import { openDialog } from '../ui/dialog.js';
import { fill, h, setVariables } from '../ui/dom.js';
import { toast } from '../ui/toast.js';
import { group, live, rebuilt, shownIf } from '../ui/view.js';
import { explanation, round, sentence } from '../ui/wording.js';

const CARRY_SOUND = ['.mov', '.mp4', '.webm'];

/** Each variant has a name of its own, so that exporting one after another replaces nothing. */
function usualStem() {
  return [file.name.replace(/\.[^.]*$/, ''), shownVariant()?.replace(/[^\p{L}\p{N}_]+/gu, '-')]
    .filter(Boolean)
    .join('-');
}

/** It outlives the dialog. */
const job = {
  target: catalog.targets[0],
  stem: '',
  /** Whether the user has typed the stem. */
  isNamed: false,
  command: '',
};

/** @type {View | undefined} */
let view;
onChange(() => isExportOpen() && view?.update());

const isRunning = () => exporting.isRunning;
const order = (mayReplace = false) => ({
  draft: draft(),
  target: job.target.name,
  name: job.stem,
  may_replace: mayReplace,
});

export function isExportOpen() {
  return Boolean(view?.element.isConnected);
}

export function openExport() {
  pause();
  if (!job.isNamed && !isRunning()) job.stem = usualStem();
  job.stem ||= usualStem();
  const details = group(
    'export-details',
    summary(),
    nameField(),
    commandLine(),
    exportProgress(),
    question(),
    exportButton(),
  );
  view = group('export', formatList(), details);
  openDialog('Export', view.element).addEventListener('close', () =>
    showStatus(isRunning() ? exporting.status : { state: 'idle' }),
  );
  if (isRunning()) view.update();
  else choose({});
  findExport();
}

/** @param {Partial<typeof job>} parts */
async function choose(parts) {
  Object.assign(job, parts);
  showStatus({ state: 'idle' });
  const asked = JSON.stringify(order());
  const { command = '', problem } = await ask('POST', 'command', order()).then(
    (line) => ({ command: String(line), problem: undefined }),
    (error) => ({ command: undefined, problem: problemOf(error) }),
  );
  if (asked !== JSON.stringify(order())) return;
  job.command = command;
  if (problem && !isRunning() && isExportOpen()) showStatus({ state: 'failed', ...problem });
  view?.update();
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
  return radioGroup('formats', 'Format', catalog.targets.map(item));
}

function summary() {
  const { size = [], fps = 0, frames = 0 } = preview.outline ?? {};
  const description = live(h('p'), (element) => (element.textContent = sentence(job.target.description)));
  return group(
    'export-summary',
    description,
    h('p', 'muted', `${size.join(' × ')} · ${round(fps)} fps · ${frames} ${frames === 1 ? 'frame' : 'frames'}`),
    shownIf(
      () => Boolean(preview.outline?.sound) && !CARRY_SOUND.includes(job.target.ending),
      group('export-silent', 'This format leaves out the sound. ProRes, WebM and MP4 carry it.'),
    ),
  );
}

function nameField() {
  const input = h('input', { 'aria-label': 'Name', value: job.stem, spellcheck: 'false' });
  input.addEventListener('input', () => choose({ stem: input.value.trim(), isNamed: true }));
  const ending = live(h('span', 'affix'), (element) => {
    element.textContent = job.target.ending;
    input.disabled = isRunning();
  });
  return group('stack', h('span', 'muted', `Name, beside ${file.name}`), group('field', input, ending));
}

/**
 * A line would otherwise break after a flag's dashes.
 * @param {string} command
 */
function flagsKeptWhole(command) {
  return command.split(/(?<= )(--[a-z-]{1,24})/).map((part, index) => (index % 2 ? h('span', 'flag', part) : part));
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
      live(h('code', 'grow'), (code) => code.textContent === job.command || fill(code, ...flagsKeptWhole(job.command))),
      live(iconButton('copy', 'Copy the command line', copy), (element) => (element.disabled = !job.command)),
    ),
    shownIf(() => file.isEdited || !file.exists, group('muted', 'The command reads the saved file. ', saveNow)),
  );
}

/** How the export stands, with the means to cancel it. It is in the dialog, or else among the notices. */
export function exportProgress() {
  const bar = live(h('div', { class: 'progress grow', role: 'progressbar', 'aria-label': 'Export' }), (element) => {
    const { done = 0, total = 1 } = exporting.status;
    element.ariaValueNow = `${Math.round((100 * done) / total)}`;
    setVariables(element, { done: done / total });
  });
  const count = live(h('span', 'export-running'), (element) => {
    const { done, total } = exporting.status;
    element.textContent = done ? `Frame ${done} of ${total}` : 'Preparing…';
  });
  const outcome = () => {
    const { state, message = 'cancelled', help, warnings = [] } = exporting.status;
    if (state === 'idle' || state === 'running' || exporting.isAsking) return [];
    return [
      h('p', `export-${state}`, explanation(reworded({ message, help }))),
      ...warnings.map((warning) => h('p', 'export-warning', explanation({ message: inPageWords(warning) }))),
    ];
  };
  return group(
    'stack export-progress grow',
    shownIf(isRunning, group('row', count, bar, button('button', cancelExport, 'Cancel'))),
    rebuilt({ class: 'stack', role: 'status' }, () => [isRunning() || exporting.status, exporting.isAsking], outcome),
  );
}

function question() {
  const words = () => [explanation({ message: exporting.status.message ?? '' })];
  const keep = button('button', () => showStatus({ state: 'idle' }), 'Keep it');
  const replace = button('button', () => startExport(order(true)), 'Replace');
  return shownIf(
    () => exporting.isAsking,
    group(
      { class: 'row export-question', role: 'alert' },
      rebuilt('grow', () => exporting.status.message, words),
      keep,
      replace,
    ),
  );
}

/** It never turns into another button, on which the second click of a double one could land. */
function exportButton() {
  const isIdle = () => !isRunning() && !exporting.isAsking;
  const element = button(
    'button primary',
    (_, event) => isIdle() && event.detail < 2 && startExport(order()),
    'Export',
  );
  return live(element, () => (element.ariaDisabled = `${!isIdle()}`));
}
