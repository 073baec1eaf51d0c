/** Reads a page's variables and settings from its address. */

import { KinetypeError } from '../error.js';

/**
 * The query comes first, and the fragment wins over it. Names that start with `_` are the page's own.
 *
 * @param {string} address
 * @returns {{ values: Record<string, string>, hold?: number, isManual: boolean }}
 */
export function readAddress(address) {
  const [, query = '', fragment] = /^[^?#]*(?:\?([^#]*))?(?:#(.*))?$/s.exec(address) ?? [];
  // People write `?brand=#ff5a36` and `?name=Route #1`, where a browser sees a fragment.
  const isInValue = query.includes('=') && Boolean(fragment) && !/^[^&=]+=/.test(fragment);
  const pairs = [...new URLSearchParams([query, fragment].join(isInValue ? '#' : '&'))];
  const { _hold: hold, _play: play = 'auto' } = Object.fromEntries(pairs);
  if (hold !== undefined && !(hold.trim() && Number(hold) >= 0)) {
    throw new KinetypeError(`\`_hold\` cannot be "${hold}"; give seconds, as in _hold=5`);
  }
  if (play !== 'auto' && play !== 'manual') throw new KinetypeError(`\`_play\` cannot be "${play}"; give auto or manual`);
  const values = Object.fromEntries(pairs.filter(([name]) => !name.startsWith('_')));
  return { values, hold: hold === undefined ? undefined : Number(hold), isManual: play === 'manual' };
}
