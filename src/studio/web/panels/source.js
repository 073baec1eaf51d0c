// The file's text in an editor, and under it what is wrong with that.

import { changed } from '../model/changes.js';
import { preview } from '../model/preview.js';
import { project } from '../model/project.js';
import { showTab } from '../model/selection.js';
import { button } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { group, live, rebuilt, shownIf } from '../ui/view.js';
import { explanation } from '../ui/wording.js';

const host = h('div', { class: 'code-editor', 'data-takes-text': '' });

/** @type {Awaited<ReturnType<typeof import('./code-editor.js').codeEditor>> | undefined} */
let editor;
/** @type {Promise<void> | undefined} */
let loading;

function load() {
  return (loading ??= import('./code-editor.js').then(async ({ codeEditor }) => {
    editor = await codeEditor(host);
    changed();
  }));
}

export function sourceEditor() {
  /** @type {Problem | undefined} */
  let marked;
  const text = live(host, () => {
    if (!editor) return load();
    editor.show(project.source.text);
    if (preview.problem !== marked) editor.mark(preview.problem?.span);
    marked = preview.problem;
  });
  const remark = rebuilt(
    { class: 'remark', role: 'alert' },
    () => preview.problem,
    () => [
      preview.problem && explanation(preview.problem),
      button('button', revealProblem, `Go to line ${problemLine()}`),
    ],
  );
  return group(
    'source',
    text,
    shownIf(() => Boolean(preview.problem?.span), remark),
  );
}

/** Counts from 1. */
export function problemLine() {
  return project.source.text.slice(0, preview.problem?.span?.[0] ?? 0).split('\n').length;
}

/** Opens the editor, with the faulty text selected. */
export async function revealProblem() {
  showTab('library', 'json');
  await load();
  editor?.select(preview.problem?.span ?? [0, 0]);
}
