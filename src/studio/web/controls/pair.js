// Two numbers that a file holds as one list.

import { sameValue } from '../json/values.js';
import { group } from '../ui/view.js';
import { numberField } from './number.js';

/** @import { NumberOptions } from './number.js' */

/**
 * @param {string} label
 * @param {Binding} binding A lone number stands for both.
 * @param {NumberOptions} [options]
 * @param {string | string[]} [letters] One for each number.
 */
export function pairField(label, binding, options = {}, letters = 'XY') {
  const field = (/** @type {string} */ letter, /** @type {number} */ index) =>
    numberField(`${label} ${letter}`.trim(), lane(binding, index), { ...options, letter: letter.trim() });
  return group('pair', ...[...letters].map(field));
}

/**
 * @param {Binding} binding
 * @param {number} index
 * @returns {Binding}
 */
function lane(binding, index) {
  const pick = (/** @type {Json | undefined} */ value, /** @type {number} */ which) => {
    if (Array.isArray(value)) return value[which];
    return typeof value === 'number' ? value : undefined;
  };
  const kept = (/** @type {number} */ which) => pick(binding.get(), which) ?? pick(binding.fallback?.(), which) ?? null;
  return {
    get: () => pick(binding.get(), index),
    fallback: () => pick(binding.fallback?.(), index),
    set: (value) => {
      // An emptied number takes its default, and the pair goes only once both have theirs.
      const usual = (/** @type {number} */ which) => pick(binding.usual?.() ?? binding.fallback?.(), which) ?? null;
      const pair = [0, 1].map((which) => (which === index ? (value ?? usual(which)) : kept(which)));
      const knowsUsual = binding.usual !== undefined || !sameValue(binding.fallback?.(), binding.get());
      const isUsual = knowsUsual && pair.every((part, which) => part === usual(which));
      binding.set(value === undefined && isUsual ? undefined : pair);
    },
  };
}
