// A list of like values, each with one control.

import { listRows } from '../inspector/lists.js';
import { asList } from '../json/values.js';
import { group } from '../ui/view.js';

/**
 * A new item gets the focus.
 * @param {string} label
 * @param {Binding} binding One item may stand alone in it. It is removed with its last item.
 * @param {(item: Binding, label: string) => View} control
 * @param {(items: Json[]) => Json} blank A new item.
 * @param {string} [noun] What one is called.
 */
export function listField(label, binding, control, blank, noun = 'row') {
  const list = { get: () => (binding.get() === undefined ? undefined : asList(binding.get())), set: binding.set };
  const focusLast = () => {
    const last = [...view.element.querySelectorAll('.list-item')].at(-1);
    /** @type {HTMLInputElement | null | undefined} */ (last?.querySelector('textarea, input'))?.select();
  };
  /** @type {View} */
  const view = listRows(list, {
    noun,
    item: (item, index, remove) => group('list-item', control(item, `${label} ${index + 1}`), remove),
    make: (_, add) => {
      add(blank(asList(list.get())));
      queueMicrotask(focusLast);
    },
  });
  return view;
}
