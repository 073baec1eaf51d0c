// Choosing layers, for a field that holds their ids.

import { asList, sameValue } from '../json/values.js';
import { idFor } from '../model/ids.js';
import { layerName } from '../model/layers.js';
import { layerKind, layerWithId, layersIn } from '../model/tree.js';
import { button, iconButton } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { openMenu } from '../ui/menu.js';
import { group, rebuilt } from '../ui/view.js';

/**
 * @param {string} label
 * @param {{ get(): Json | undefined, set(ids: Json[]): void }} ids A layer that has no id gets one.
 * @param {{ isAllowed?: (layer: Path) => boolean, isSingle?: boolean, unset?: string }} [options] `unset` says what
 *   holds while none is chosen.
 */
export function layerPicker(label, ids, { isAllowed = () => true, isSingle = false, unset } = {}) {
  const chosen = () => asList(ids.get());
  const nameOf = (/** @type {Json} */ id, layer = layerWithId(id)) => (layer ? layerName(layer) : String(id));
  const open = (/** @type {HTMLElement} */ anchor) => {
    const isFree = (/** @type {Path} */ layer) => !chosen().some((id) => sameValue(layerWithId(id), layer));
    const layers = layersIn().filter((layer) => isAllowed(layer) && isFree(layer));
    const choices = layers.map((layer, index) => ({
      value: `${index}`,
      label: layerName(layer),
      icon: layerKind(layer),
    }));
    const choose = (/** @type {string} */ index) => index && ids.set([...chosen(), idFor(layers[Number(index)])]);
    openMenu(anchor, choices.length > 0 ? choices : [{ value: '', label: 'There is no other layer' }], choose);
  };
  const chip = (/** @type {Json} */ id) =>
    group(
      'list-item',
      h('span', 'field', h('span', { class: 'grow', dir: 'auto' }, nameOf(id))),
      iconButton('minus', `Take ${nameOf(id)} out of ${label}`, () =>
        ids.set(chosen().filter((other) => other !== id)),
      ),
    );
  const adder = () =>
    button({ class: 'add-button', 'aria-label': label, 'aria-haspopup': 'menu' }, open, icon('plus'), 'Choose a layer');
  return rebuilt(
    'stack',
    () => chosen().map((id) => [id, nameOf(id)]),
    () => [
      unset && chosen().length === 0 && h('span', 'field muted', unset),
      ...chosen().map(chip),
      !(isSingle && chosen().length > 0) && adder(),
    ],
  );
}
