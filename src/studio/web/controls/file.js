// Menus of the files beside the scene, which also take a new one from the disk, and the menu of fonts.

import { ask } from '../model/api.js';
import { chooseFile, mediaNames } from '../model/media.js';
import { selectField } from './choice.js';

/** @import { Choice } from '../ui/menu.js' */

/** No file's name has this character. */
const CHOOSE = '\0';

/** @type {Promise<string[]> | undefined} Scanning the installed fonts waits until they are wanted. */
let families;

/**
 * @param {string} label
 * @param {Binding} binding
 * @param {MediumKind[]} kinds
 * @param {{ unset?: string, isNeeded?: boolean, more?: () => Promise<string[]> }} [options] `more` follow the files.
 */
export function fileField(label, binding, kinds, { unset = 'None', isNeeded = false, more } = {}) {
  /** @type {Binding} */
  const choice = {
    get: () => binding.get() || undefined,
    set: (value) => (value === CHOOSE ? chooseFile(kinds, ({ name }) => binding.set(name)) : binding.set(value)),
  };
  /** @type {() => Promise<Choice[]>} */
  const choices = async () => [
    { value: CHOOSE, label: 'Choose a file…', icon: 'plus' },
    ...(isNeeded ? [] : [{ value: '', label: unset }]),
    ...[...(await mediaNames(...kinds)), ...((await more?.()) ?? [])].map((value) => ({ value, label: value })),
  ];
  return selectField(label, choice, choices, { unset, takesAny: true });
}

/**
 * @param {string} label
 * @param {Binding} binding
 */
export function fontField(label, binding) {
  const more = async () =>
    (await (families ??= ask('GET', 'fonts'))).filter((/** @type {string} */ it) => it !== 'Inter');
  return fileField(label, binding, ['font'], { unset: 'Inter', more });
}
