// What the user must know, above the picture: the state of the file, a running export, an error, and warnings.

import { changed, onChange } from '../model/changes.js';
import { exporting, findExport, showStatus } from '../model/export.js';
import { adopt, discard, file, keepMine, orphans, save, takeTheirs } from '../model/file.js';
import { inPageWords, reworded } from '../model/messages.js';
import { preview } from '../model/preview.js';
import { project, undo } from '../model/project.js';
import { tabs } from '../model/selection.js';
import { button, iconButton } from '../ui/buttons.js';
import { openDialog } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { group, live, rebuilt, shownIf } from '../ui/view.js';
import { explanation } from '../ui/wording.js';
import { exportProgress, isExportOpen } from './export.js';
import { problemLine, revealProblem } from './source.js';

/** @import { Orphan } from '../model/backup.js' */
/** @import { Child } from '../ui/dom.js' */

const MOST_WARNINGS = 2;

/** @type {Set<string>} The warnings that the user has closed. */
const dismissed = new Set();

export function notices() {
  const all = () => (preview.problem ? [] : (preview.outline?.warnings ?? []));
  const warnings = () =>
    all()
      .filter((warning) => !dismissed.has(warning))
      .slice(0, MOST_WARNINGS);
  const shape = () => [
    [file.hasConflict, file.isDeleted, file.trouble, orphans()[0]?.key],
    [preview.problem, warnings().map(inPageWords), tabs.library, project.canUndo],
  ];
  const listed = rebuilt('notice-list', shape, () => [
    file.hasConflict && conflict(),
    file.isDeleted && deleted(),
    ...orphans().slice(0, 1).map(offer),
    file.trouble ? notice('error', file.trouble) : preview.problem && fault(preview.problem),
    ...warnings().map(warning),
  ]);
  onChange(() => file.isAbandoned && !document.querySelector('dialog.abandoned') && sayAbandoned());
  addEventListener('focus', findExport);
  findExport();
  return group('notices', exportNotice(), listed);
}

function exportNotice() {
  const close = live(
    iconButton('close', 'Close the notice', () => showStatus({ state: 'idle' })),
    (element) => (element.hidden = exporting.isRunning),
  );
  const isShown = () => !isExportOpen() && exporting.status.state !== 'idle' && !exporting.isAsking;
  return shownIf(isShown, group('notice export-notice', icon('export'), exportProgress(), close));
}

function conflict() {
  const overwrite = () => {
    keepMine();
    save();
  };
  const problem = { message: 'another program has changed the file', help: 'you have unsaved changes too' };
  return notice(
    'warning',
    problem,
    button('button', takeTheirs, 'Load theirs'),
    button('button', overwrite, 'Save mine'),
  );
}

function deleted() {
  const problem = { message: `${file.name} was deleted or moved`, help: 'its text is kept here' };
  return notice('warning', problem, button('button', save, 'Save it again'));
}

/** @param {Orphan} orphan */
function offer(orphan) {
  const name = orphan.path.replace(/^.*[/\\]/, '');
  const when = orphan.time
    ? new Date(orphan.time).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' })
    : 'earlier';
  const help =
    orphan.path === file.path
      ? 'they would take the place of what is here'
      : `restore them here as ${file.name}, or run \`kinetype studio ${name}\``;
  return notice(
    'warning',
    { message: `${name} has unsaved changes from ${when}`, help },
    button('button', () => adopt(orphan), 'Restore'),
    button('button', () => discard(orphan), 'Discard'),
  );
}

/** @param {Problem} problem */
function fault(problem) {
  if (problem.span && tabs.library === 'json')
    return notice('error', { message: 'the JSON has an error, so this is the last good picture' });
  const show = problem.span && button('button', revealProblem, 'Show');
  const line = problem.span && h('span', 'muted', `Line ${problemLine()}`);
  return notice('error', reworded(problem), project.canUndo && button('button', undo, 'Undo'), line, show);
}

/** @param {string} message */
function warning(message) {
  const dismiss = () => {
    dismissed.add(message);
    changed();
  };
  return notice('warning', { message: inPageWords(message) }, iconButton('close', 'Close the warning', dismiss));
}

/**
 * @param {'error' | 'warning'} kind
 * @param {Problem} problem
 * @param {Child[]} actions
 */
function notice(kind, problem, ...actions) {
  const words = h('p', 'grow', explanation(problem));
  return h('div', { class: `notice ${kind}`, role: 'alert' }, icon('warning'), words, ...actions);
}

/** The page can neither draw nor save any more, so it takes no more edits. */
function sayAbandoned() {
  const href = URL.createObjectURL(new Blob([project.source.text], { type: 'application/json' }));
  const dialog = openDialog(
    'The studio was restarted',
    h(
      'div',
      'dialog-body',
      h('p', {}, 'This tab belongs to its last run. Open the new address that it has printed in your terminal.'),
      file.isEdited && h('p', {}, `Your unsaved changes will be there when it has ${file.name} open.`),
      h('div', 'dialog-buttons', h('a', { class: 'button', href, download: file.name }, 'Download a copy')),
    ),
  );
  dialog.classList.add('abandoned');
  dialog.querySelector('header button')?.remove();
  dialog.addEventListener('cancel', (event) => event.preventDefault());
  // A second Escape closes it all the same.
  dialog.addEventListener('close', changed);
}
