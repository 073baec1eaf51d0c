// Two numbers that a file holds as one list.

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
    numberField(`${label} ${letter}`, lane(binding, index), { ...options, letter });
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
      const takesNull = binding.fallback?.() === undefined;
      if (value === undefined && !takesNull) binding.set(undefined);
      else binding.set([0, 1].map((which) => (which === index ? (value ?? null) : kept(which))));
    },
  };
}
