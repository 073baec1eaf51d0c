// The file's text, in an editor: a transparent text area over the same text in colour.

import { isMeaningful, tokenize } from '../json/tokens.js';
import { preview } from '../model/preview.js';
import { project, replace } from '../model/project.js';
import { showTab } from '../model/selection.js';
import { fill, h, setVariables } from '../ui/dom.js';
import { live } from '../ui/view.js';
import { explanation } from '../ui/wording.js';

/** A longer text is not coloured, so that typing stays quick. */
const MOST_COLORED = 100_000;

const area = h('textarea', { 'aria-label': 'JSON', spellcheck: 'false', autocapitalize: 'off', wrap: 'off' });

export function sourceEditor() {
  const [numbers, colored, marks] = [h('pre', 'line-numbers'), h('pre', 'colored'), h('pre', 'marks')];
  const remark = h('div', { class: 'remark', role: 'alert' });
  const page = h('div', { class: 'page' }, colored, marks, area, remark);
  for (const part of [numbers, colored, marks]) part.ariaHidden = 'true';

  area.addEventListener('input', () => replace({ text: area.value }));
  area.addEventListener('keydown', indent);
  /** @type {{ text?: string, problem?: Problem }} */
  let shown = {};
  return live(h('div', 'source', numbers, page), () => {
    const [{ text }, { problem }] = [project.source, preview];
    if (text !== shown.text) {
      showText(text);
      fill(colored, color(text), '\n');
      numbers.textContent = text
        .split('\n')
        .map((_, index) => index + 1)
        .join('\n');
    }
    if (text !== shown.text || problem !== shown.problem) showProblem(text, problem, marks, remark);
    shown = { text, problem };
  });
}

/** Opens the editor, with the faulty text selected. */
export function revealProblem() {
  showTab('library', 'json');
  requestAnimationFrame(() => {
    const [start, end] = preview.problem?.span ?? [0, 0];
    area.setSelectionRange(start, end);
    area.focus({ preventScroll: true });
    document.querySelector('.marks mark')?.scrollIntoView({ block: 'center', inline: 'nearest' });
  });
}

/**
 * Puts the caret where the text differs, as an editor does after an undo.
 * @param {string} text
 */
function showText(text) {
  const old = area.value;
  if (old === text) return;
  let same = 0;
  while (same < Math.min(old.length, text.length) && old.at(-1 - same) === text.at(-1 - same)) same += 1;
  area.value = text;
  const caret = old === '' ? 0 : text.length - same;
  area.setSelectionRange(caret, caret);
}

/** @param {string} text */
function color(text) {
  if (text.length > MOST_COLORED) return text;
  const tokens = tokenize(text);
  const names = new Set(tokens.filter(isMeaningful).filter((_, index, all) => all[index + 1]?.text === ':'));
  const fragment = new DocumentFragment();
  for (const token of tokens) {
    fragment.append(
      token.kind === 'space' ? token.text : h('span', `token-${names.has(token) ? 'name' : token.kind}`, token.text),
    );
  }
  return fragment;
}

/**
 * @param {string} text
 * @param {Problem | undefined} problem
 * @param {HTMLElement} marks
 * @param {HTMLElement} remark
 */
function showProblem(text, problem, marks, remark) {
  remark.hidden = !problem?.span;
  if (!problem?.span) return void fill(marks);
  const [start, end] = problem.span;
  fill(marks, text.slice(0, start), h('mark', {}, text.slice(start, end) || ' '));
  fill(remark, ...explanation(problem));
  setVariables(remark, { row: text.slice(0, end).split('\n').length });
}

/**
 * Tab indents, and a new line keeps the indent. Escape leaves the editor.
 * @param {KeyboardEvent} event
 */
function indent(event) {
  const { selectionStart: start, selectionEnd: end } = area;
  const line = area.value.slice(0, start).split('\n').at(-1) ?? '';
  const inserts = { Tab: '  ', Enter: `\n${/^[ \t]*/.exec(line)?.[0]}${/[{[]\s*$/.test(line) ? '  ' : ''}` };
  if (event.key === 'Escape') area.blur();
  if ((event.key !== 'Tab' && event.key !== 'Enter') || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  area.setRangeText(inserts[event.key], event.key === 'Tab' ? end : start, end, 'end');
  replace({ text: area.value });
}
