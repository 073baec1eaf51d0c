// What the user must know, above the picture: a conflict with the file, an error, and warnings.

import { file, keepMine, save, takeTheirs } from '../model/file.js';
import { preview } from '../model/preview.js';
import { project, undo } from '../model/project.js';
import { tabs } from '../model/selection.js';
import { button } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { rebuilt } from '../ui/view.js';
import { explanation } from '../ui/wording.js';
import { revealProblem } from './source.js';

/** @import { Child } from '../ui/dom.js' */

const MOST_WARNINGS = 2;

export function notices() {
  const warnings = () => (preview.problem ? [] : (preview.outline?.warnings.slice(0, MOST_WARNINGS) ?? []));
  const shape = () => [file.hasConflict, file.trouble, preview.problem, warnings(), tabs.library, project.canUndo];
  return rebuilt('notices', shape, () => [
    file.hasConflict && conflict(),
    file.trouble ? notice('error', file.trouble) : preview.problem && fault(preview.problem),
    ...warnings().map((message) => notice('warning', { message })),
  ]);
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

/** @param {Problem} problem */
function fault(problem) {
  if (problem.span && tabs.library === 'json')
    return notice('error', { message: 'the JSON has an error, so this is the last good picture' });
  const show = problem.span && button('button', revealProblem, 'Show');
  return notice('error', problem, project.canUndo && button('button', undo, 'Undo'), show);
}

/**
 * @param {'error' | 'warning'} kind
 * @param {Problem} problem
 * @param {Child[]} actions
 */
function notice(kind, problem, ...actions) {
  const words = h('p', 'grow', ...explanation(problem));
  return h('div', { class: `notice ${kind}`, role: 'alert' }, icon('warning'), words, ...actions);
}
