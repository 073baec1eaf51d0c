/** Reads the element's attributes, and refuses what they cannot mean. */

import { KinetypeError } from '../error.js';

/** @typedef {'visible' | 'load' | 'manual' | 'scroll' | 'pointer'} Trigger */

/** @type {Trigger[]} */
const TRIGGERS = ['visible', 'load', 'manual', 'scroll', 'pointer'];

/**
 * @param {Element} host
 * @param {string} name
 * @param {number} otherwise
 */
export function numberOf(host, name, otherwise) {
  const text = host.getAttribute(name)?.trim();
  if (!text) return otherwise;
  if (Number(text) >= 0 && Number(text) < Infinity) return Number(text);
  throw new KinetypeError(`\`${name}\` cannot be "${text}"; give a number from 0 up, with no unit`);
}

/** @param {Element} host */
export function triggerOf(host) {
  const text = host.getAttribute('trigger')?.trim().toLowerCase() || 'visible';
  const trigger = TRIGGERS.find((name) => name === text);
  if (trigger) return trigger;
  throw new KinetypeError(`\`trigger\` cannot be "${text}"; give one of ${TRIGGERS.join(', ')}`);
}

/**
 * @param {Element} host
 * @returns {Record<string, unknown>}
 */
export function layerOf(host) {
  let reason = 'it is no object';
  try {
    const layer = JSON.parse(host.getAttribute('layer') || '{}');
    if (layer?.constructor === Object) return layer;
  } catch (error) {
    reason = /** @type {Error} */ (error).message;
  }
  throw new KinetypeError(`\`layer\` cannot be read: ${reason}; give JSON such as {"style": {"glow": "20px cyan"}}`);
}

/**
 * Sets an attribute as a property that reflects it does: `null`, `undefined` and `false` remove it.
 *
 * @param {Element} host
 * @param {string} name
 * @param {unknown} value
 */
export function reflect(host, name, value) {
  if (value === null || value === undefined || value === false) host.removeAttribute(name);
  else host.setAttribute(name, typeof value === 'object' && !(value instanceof URL) ? JSON.stringify(value) : String(value));
}
