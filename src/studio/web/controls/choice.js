// Controls that choose: a menu, a row of segments, and switches.

import { sameName } from '../json/values.js';
import { button, iconButton } from '../ui/buttons.js';
import { h, setAttributes } from '../ui/dom.js';
import { roving } from '../ui/focus.js';
import { icon } from '../ui/icons.js';
import { openMenu } from '../ui/menu.js';
import { group, live } from '../ui/view.js';

/** @import { Choice } from '../ui/menu.js' */
/** @import { IconName } from '../ui/icons.js' */

/** @param {Binding} binding */
function shownValue(binding) {
  return binding.get() ?? binding.fallback?.() ?? undefined;
}

/**
 * @param {string} label
 * @param {Binding} binding
 * @param {Choice[] | (() => Promise<Choice[]>)} choices One whose value is empty removes the field.
 * @param {{ takesAny?: boolean, unset?: string }} [options] `unset` is what shows while there is no value.
 */
export function selectField(label, binding, choices, options) {
  const text = h('span', 'grow');
  const known = () => (Array.isArray(choices) ? choices : []).find(({ value }) => sameName(value, shownValue(binding)));
  const open = async (/** @type {HTMLElement} */ anchor) => {
    const current = known()?.value ?? String(shownValue(binding));
    const list = Array.isArray(choices) ? choices : await choices();
    openMenu(anchor, list, (value) => binding.set(value || undefined), { current, ...options });
  };
  const element = button(
    { class: 'field select', 'aria-label': label, 'aria-haspopup': 'menu' },
    open,
    text,
    icon('down'),
  );
  return live(element, () => {
    const shown = known()?.label ?? String(shownValue(binding) ?? options?.unset ?? 'Auto');
    // Its label hides its text from a screen reader.
    if (text.textContent !== shown) element.ariaDescription = text.textContent = shown;
  });
}

/**
 * @param {string} label
 * @param {Binding} binding
 * @param {Choice[]} choices
 * @param {string} [className]
 */
export function segments(label, binding, choices, className = 'segments') {
  const segment = (/** @type {Choice} */ choice) => {
    const attributes = { role: 'radio', 'aria-label': choice.label, title: choice.icon ? choice.label : choice.hint };
    const element = button(attributes, () => binding.set(choice.value), choice.icon ? icon(choice.icon) : choice.label);
    return live(element, () =>
      setAttributes(element, { 'aria-checked': `${sameName(choice.value, shownValue(binding))}` }),
    );
  };
  return radioGroup(className, label, choices.map(segment));
}

/**
 * @param {string} className
 * @param {string} label
 * @param {View[]} radios
 */
export function radioGroup(className, label, radios) {
  return roving(group({ class: className, role: 'radiogroup', 'aria-label': label }, ...radios), (radio) =>
    radio.click(),
  );
}

/**
 * @param {string} label
 * @param {Binding} binding
 */
export function switchField(label, binding) {
  const element = button({ class: 'switch', role: 'switch', 'aria-label': label }, () =>
    binding.set(!shownValue(binding)),
  );
  return live(element, () => setAttributes(element, { 'aria-checked': `${Boolean(shownValue(binding))}` }));
}

/**
 * For a field that is off unless it is given.
 * @param {IconName} name
 * @param {string} label
 * @param {Binding} binding
 */
export function iconToggle(name, label, binding) {
  const element = iconButton(name, label, () => binding.set(binding.get() ? undefined : true));
  return live(element, () => setAttributes(element, { 'aria-pressed': `${Boolean(binding.get())}` }));
}
