// A number that is typed, stepped with the arrow keys, or scrubbed by dragging across it.

import { h } from '../ui/dom.js';
import { onDrag } from '../ui/drag.js';
import { icon } from '../ui/icons.js';
import { live } from '../ui/view.js';
import { round } from '../ui/wording.js';

/** @import { IconName } from '../ui/icons.js' */
/**
 * @typedef {object} NumberOptions
 * @property {number} [step] For each press of an arrow key, and each 2 px of a drag.
 * @property {number} [min]
 * @property {number} [max]
 * @property {number} [from] Where scrubbing starts while there is no value.
 * @property {boolean} [whole]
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
  const input = h('input', { 'aria-label': label, inputmode: 'decimal', spellcheck: 'false' });
  const lead = options.icon ? icon(options.icon) : options.letter && h('span', 'affix', options.letter);
  const title = options.icon && label;
  const element = h('div', { class: 'field number', title }, lead, input, h('span', 'affix', options.unit));

  const current = () =>
    [binding.get(), binding.fallback?.(), options.from].find((value) => typeof value === 'number') ?? 0;
  const set = (/** @type {number} */ value) => binding.set(round(Math.min(Math.max(value, min), max), whole ? 0 : 4));
  const stride = (/** @type {KeyboardEvent | PointerEvent} */ event) =>
    step * (event.shiftKey ? 10 : event.altKey ? 0.1 : 1);
  const show = () => {
    // Arithmetic on parameters is shown as its result, until it is edited.
    const isDerived = typeof binding.get() === 'string' && typeof binding.fallback?.() === 'number';
    input.value = textOf(isDerived && document.activeElement !== input ? current() : binding.get());
    input.classList.toggle('derived', isDerived);
    input.title = isDerived ? textOf(binding.get()) : '';
    input.placeholder = textOf(binding.fallback?.()) || 'Auto';
  };

  input.addEventListener('focus', () => {
    show();
    input.select();
  });
  input.addEventListener('blur', show);
  input.addEventListener('change', () => {
    const typed = input.value.trim().replace(',', '.');
    if (typed === '') binding.set(undefined);
    else if (typed.includes('$')) binding.set(typed);
    else if (Number.isFinite(parseFloat(typed))) set(parseFloat(typed));
    show();
  });
  input.addEventListener('keydown', (event) => {
    if (event.key === 'Escape') show();
    if (event.key === 'Enter' || event.key === 'Escape') input.blur();
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    set(current() + stride(event) * (event.key === 'ArrowUp' ? 1 : -1));
    show();
  });
  onDrag(element, (press) => {
    if (document.activeElement === input && press.target === input) return undefined;
    press.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const start = current();
    return {
      move: (dx, _dy, event) => set(start + Math.round(dx / 2) * stride(event)),
      end: (hasMoved) => hasMoved || input.select(),
    };
  });
  return live(element, () => document.activeElement === input || show());
}

/**
 * A preset may hold arithmetic on its parameters in place of a number.
 * @param {Json | undefined} value
 */
function textOf(value) {
  if (typeof value === 'number') return String(round(value, 4));
  return typeof value === 'string' ? value : '';
}
