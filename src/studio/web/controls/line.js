// What all fields of one line share: when typed text counts, and how it is refused.

import { h } from '../ui/dom.js';
import { toast } from '../ui/toast.js';

/** @import { Attributes } from '../ui/dom.js' */

/** @type {WeakSet<EventTarget>} The inputs that hold text which is not in the project yet. */
const pending = new WeakSet();

/** @type {WeakSet<EventTarget>} The inputs that show a value of the project. */
const bound = new WeakSet();

/**
 * Whether `target` holds text that is not in the project, for which the browser has its own undo.
 * @param {EventTarget | null} target
 */
export function holdsTypedText(target) {
  return target instanceof HTMLInputElement && (pending.has(target) || (!bound.has(target) && target.value !== ''));
}

/**
 * Whether the key belongs to an input method, as the Enter that accepts a word does. Safari tells only by its code.
 * @param {KeyboardEvent} event
 */
export function isComposing(event) {
  return event.isComposing || event.keyCode === 229;
}

/**
 * Typed text counts on Enter, which keeps the focus, and on leaving. Escape drops it, and leaves.
 * @param {Attributes} attributes
 * @param {() => string} shown The project's value.
 * @param {(typed: string) => string | undefined | void} take Gives the reason, if it refuses the text.
 */
export function lineInput(attributes, shown, take) {
  const input = h('input', { spellcheck: 'false', autocomplete: 'off', ...attributes });
  const show = () => {
    if (pending.has(input) || input.value === shown()) return;
    input.value = shown();
    if (document.activeElement === input) input.select();
  };
  const commit = () => {
    const refusal = pending.delete(input) && take(input.value.trim());
    if (refusal) toast(refusal);
    show();
  };
  bound.add(input);
  input.addEventListener('input', () => pending.add(input));
  input.addEventListener('change', commit);
  input.addEventListener('blur', commit);
  input.addEventListener('keydown', (event) => {
    if (isComposing(event)) return;
    if (event.key === 'Enter') {
      commit();
      input.select();
    } else if (event.key === 'Escape') {
      pending.delete(input);
      input.blur();
    }
  });
  return { input, show, commit };
}
