// Fields for text.

import { formatInline } from '../json/format.js';
import { parse } from '../json/parse.js';
import { h } from '../ui/dom.js';
import { toast } from '../ui/toast.js';
import { live } from '../ui/view.js';

/**
 * One line, which counts once it is complete. A list or an object is shown, and may be typed, as JSON.
 * @param {string} label
 * @param {Binding} binding
 * @param {string} [example]
 */
export function textField(label, binding, example) {
  const input = h('input', { 'aria-label': label, spellcheck: 'false', autocomplete: 'off' });
  const show = () => {
    input.value = textOf(binding.get());
    input.placeholder = textOf(binding.fallback?.()) || example || 'None';
  };
  input.addEventListener('change', () => {
    const typed = input.value.trim();
    const value = /^[[{]/.test(typed) && !/^\{\w+\}/.test(typed) ? parse(typed)?.value : typed;
    if (value === undefined) toast('That is not complete JSON.');
    else binding.set(value === '' ? undefined : value);
  });
  input.addEventListener('keydown', (event) => {
    if (event.key === 'Escape') show();
    if (event.key === 'Enter' || event.key === 'Escape') input.blur();
  });
  return live(h('label', 'field', input), () => document.activeElement === input || show());
}

/**
 * Lines that count as they are typed.
 * @param {string} label
 * @param {Binding} binding
 */
export function textArea(label, binding) {
  const area = h('textarea', { class: 'text-area', 'aria-label': label, dir: 'auto', rows: 2, spellcheck: 'false' });
  area.addEventListener('input', () => binding.set(area.value));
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
