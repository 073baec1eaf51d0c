// The focus and the selection are one notion: a key acts on the thing that has the focus, and on the selection only
// while no control has it.

/**
 * @typedef {object} Selectable
 * @property {(event?: KeyboardEvent | PointerEvent) => void} choose The event tells whether Shift, Ctrl or ⌘ is held.
 * @property {() => boolean} isChosen
 */

const FOCUSABLE = 'button, input, textarea, summary, [tabindex]';

/** @type {WeakMap<EventTarget, Selectable>} */
const selectables = new WeakMap();

/**
 * Makes an element stand for a layer, a preset, a track or a key. Enter selects it, and Delete deletes it.
 * @template {HTMLElement} E
 * @param {E} element One that has no `tabindex` becomes a stop for Tab.
 * @param {Selectable} thing
 */
export function selectable(element, thing) {
  selectables.set(element, thing);
  if (!element.hasAttribute('tabindex')) element.tabIndex = 0;
  element.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && event.target === element) thing.choose(event);
  });
  return element;
}

/** Selects the thing that has the focus. It is false if a control has the focus, so that a key is meant for that. */
export function selectFocused() {
  const focused = document.activeElement;
  const thing = focused && selectables.get(focused);
  if (thing && !thing.isChosen()) thing.choose();
  return Boolean(thing) || !focused?.matches('button, input, textarea, summary, [role=slider], [data-takes-text]');
}

/**
 * Calls `rebuild`. If that takes the focused element out of `container`, its like among the new ones gets the focus.
 * @param {HTMLElement} container
 * @param {() => void} rebuild
 */
export function keepingFocus(container, rebuild) {
  const old = document.activeElement;
  if (!(old instanceof HTMLElement) || !container.contains(old)) return rebuild();
  const all = () => [...container.querySelectorAll(FOCUSABLE)].filter((element) => element.checkVisibility());
  const nameOf = (/** @type {Element} */ element) =>
    `${element.tagName} ${element.getAttribute('aria-label') ?? element.textContent}`;
  const name = nameOf(old);
  const alike = () => all().filter((element) => nameOf(element) === name);
  const [rank, index] = [alike().indexOf(old), all().indexOf(old)];
  rebuild();
  if (old.isConnected || document.activeElement !== document.body) return;
  const chosen = selectables.has(old) ? all().filter((element) => selectables.get(element)?.isChosen()) : [];
  const next =
    chosen.find((element) => nameOf(element) === name) ?? chosen[0] ?? alike()[rank] ?? all()[index] ?? all().at(-1);
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/** @type {Record<string, [number, number]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Makes a row or a grid of buttons one stop for Tab, within which the arrow keys move.
 * @param {View} view
 * @param {(button: HTMLButtonElement) => void} [arrive]
 * @returns {View}
 */
export function roving({ element, update }, arrive) {
  const buttons = () => [...element.querySelectorAll('button')].filter((each) => !each.hidden && !each.disabled);
  const setStop = () => {
    const all = buttons();
    const stop =
      all.find((each) => each === document.activeElement) ??
      all.find((each) => each.matches('[aria-checked=true], [aria-pressed=true]')) ??
      all[0];
    for (const each of all) if (each.tabIndex !== (each === stop ? 0 : -1)) each.tabIndex = each === stop ? 0 : -1;
  };
  // Firefox would stop at a grid that scrolls.
  element.tabIndex = -1;
  element.addEventListener('focusin', setStop);
  element.addEventListener('keydown', (event) => {
    const [all, [dx, dy] = []] = [buttons(), ARROWS[event.key]];
    const index = all.findIndex((each) => each === event.target);
    if (dx === undefined || dy === undefined || index < 0 || event.altKey) return;
    event.preventDefault();
    const columns = all.filter((each) => each.offsetTop === all[0].offsetTop).length;
    const next = all[index + dx + dy * (columns < all.length ? columns : 1)];
    next?.focus();
    if (next) arrive?.(next);
  });
  return {
    element,
    update() {
      update();
      setStop();
    },
  };
}

/**
 * Moves the focus to the next of the page's regions: to what is selected there, or else to its first control.
 * @param {string[]} regions Their selectors, in order.
 * @param {number} by
 */
export function focusRegion(regions, by) {
  const all = regions
    .flatMap((region) => document.querySelector(region) ?? [])
    .filter((each) => each.checkVisibility());
  const present = all.findIndex((region) => region.contains(document.activeElement));
  const region = all.at(present < 0 ? Math.min(by, 0) : (present + by) % all.length);
  const stops = [...(region?.querySelectorAll(FOCUSABLE) ?? [])].filter(
    (each) => each instanceof HTMLElement && each.tabIndex >= 0 && each.checkVisibility() && !each.matches(':disabled'),
  );
  const next = stops.find((each) => selectables.get(each)?.isChosen()) ?? stops[0];
  if (next instanceof HTMLElement) next.focus();
}
