// A number that is typed, stepped with the arrow keys, or scrubbed by dragging across it.

import { player } from '../model/player.js';
import { h } from '../ui/dom.js';
import { onDrag } from '../ui/drag.js';
import { icon } from '../ui/icons.js';
import { live } from '../ui/view.js';
import { round } from '../ui/wording.js';
import { isComposing, lineInput } from './line.js';
import { readNumber } from './number-values.js';

/** @import { IconName } from '../ui/icons.js' */
/**
 * @typedef {object} NumberOptions
 * @property {number} [step] For each press of an arrow key, and each 2 px of a drag.
 * @property {number} [min]
 * @property {number} [max]
 * @property {number} [from] Where scrubbing starts while there is no value.
 * @property {boolean} [whole]
 * @property {boolean} [percent] Whether the file may hold a text such as `50%` here.
 * @property {string} [unit]
 * @property {string} [letter] Shown before the number.
 * @property {IconName} [icon]
 */

/**
 * @param {string} label
 * @param {Binding} binding
 * @param {NumberOptions} [options]
 */
export function numberField(label, binding, options = {}) {
  const { step = 1, min = -Infinity, max = Infinity, whole = false } = options;
  const current = () =>
    [binding.get(), binding.fallback?.(), options.from].find((value) => typeof value === 'number') ?? 0;
  const set = (/** @type {number} */ value) => binding.set(round(Math.min(Math.max(value, min), max), whole ? 0 : 4));
  const stride = (/** @type {KeyboardEvent | PointerEvent} */ event) =>
    step * (event.shiftKey ? 10 : event.altKey && !whole ? 0.1 : 1);
  // Arithmetic on parameters is shown as its result, until it is edited.
  const isDerived = () => /[${]/.test(textOf(binding.get())) && typeof binding.fallback?.() === 'number';
  /** @returns {string} */
  const shown = () => textOf(isDerived() && document.activeElement !== input ? current() : binding.get());
  const take = (/** @type {string} */ typed) => {
    if (typed === '') return binding.set(undefined);
    if (/\$\w|\{[^{}]+\}/.test(typed)) return binding.set(typed);
    const share = options.percent && typed.endsWith('%') ? readNumber(typed.slice(0, -1), { step: 0.1 }) : undefined;
    if (share !== undefined) return binding.set(`${round(share, 4)}%`);
    const value = readNumber(typed, { ...options, fps: player.fps });
    return value === undefined ? `${label} takes a number such as 12 or 0.5, so “${typed}” was not used.` : set(value);
  };
  const { input, show, commit } = lineInput({ 'aria-label': label, inputmode: 'decimal' }, shown, take);
  const lead = options.icon ? icon(options.icon) : options.letter && h('span', 'affix', options.letter);
  const title = options.icon && label;
  const element = h('div', { class: 'field number', title }, lead, input, h('span', 'affix', options.unit));

  input.addEventListener('focus', () => {
    show();
    input.select();
  });
  input.addEventListener('keydown', (event) => {
    if (isComposing(event) || (event.key !== 'ArrowUp' && event.key !== 'ArrowDown')) return;
    event.preventDefault();
    commit();
    set(current() + stride(event) * (event.key === 'ArrowUp' ? 1 : -1));
  });
  onDrag(element, (press) => {
    if (document.activeElement === input && press.target === input) return undefined;
    press.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const start = current();
    return {
      move: (dx, _dy, event) => set(start + Math.round(dx / 2) * stride(event)),
      end: (hasMoved) => hasMoved || input.focus(),
    };
  });
  return live(element, () => {
    show();
    input.classList.toggle('derived', isDerived());
    input.title = isDerived() ? textOf(binding.get()) : '';
    input.placeholder = textOf(binding.fallback?.()) || 'Auto';
  });
}

/**
 * A preset may hold arithmetic on its parameters in place of a number.
 * @param {Json | undefined} value
 */
function textOf(value) {
  if (typeof value === 'number') return String(round(value, 4));
  return typeof value === 'string' ? value : '';
}
