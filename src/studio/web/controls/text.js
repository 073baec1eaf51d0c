// Fields for text.

import { formatInline } from '../json/format.js';
import { parse } from '../json/parse.js';
import { h } from '../ui/dom.js';
import { live } from '../ui/view.js';
import { isComposing, lineInput } from './line.js';

/**
 * One line, which counts once it is complete. A list or an object is shown, and may be typed, as JSON.
 * @param {string} label
 * @param {Binding} binding
 * @param {string} [example]
 * @param {(typed: string) => string | undefined} [readText] Gives nothing for a text that it refuses.
 */
export function textField(label, binding, example, readText = (typed) => typed) {
  const take = (/** @type {string} */ typed) => {
    if (typed === '') return binding.set(undefined);
    const isJson = /^[[{]/.test(typed) && !/^\{[^{}:]+\}/.test(typed);
    const value = isJson ? parse(typed)?.value : readText(typed);
    if (value !== undefined) return binding.set(value);
    return isJson ? 'That is not complete JSON.' : `${label} cannot be “${typed}”.`;
  };
  const { input, show } = lineInput({ 'aria-label': label }, () => textOf(binding.get()), take);
  return live(h('label', 'field', input), () => {
    show();
    input.placeholder = textOf(binding.fallback?.()) || example || 'None';
  });
}

/**
 * Lines that count as they are typed.
 * @param {string} label
 * @param {Binding} binding
 * @param {{ isValue?: boolean }} [options] In a value of one line, Enter is done, and Shift Enter breaks the line.
 */
export function textArea(label, binding, { isValue = false } = {}) {
  const area = h('textarea', {
    class: 'text-area',
    'aria-label': label,
    dir: 'auto',
    rows: isValue ? 1 : 2,
    spellcheck: 'false',
  });
  area.addEventListener('input', () => binding.set(area.value));
  area.addEventListener('keydown', (event) => {
    if (isComposing(event)) return;
    if (event.key === 'Escape') area.blur();
    if (event.key !== 'Enter' || event.shiftKey || !isValue || area.value.includes('\n')) return;
    event.preventDefault();
    area.select();
  });
  return live(area, () => {
    const text = textOf(binding.get());
    if (area.value !== text) area.value = text;
  });
}

/** @param {Json | undefined} value */
function textOf(value) {
  if (value === undefined || value === null || (Array.isArray(value) && value.length === 0)) return '';
  return typeof value === 'string' ? value : formatInline(value);
}
