// Dragging with the pointer.

/** Px that the pointer must move before a press becomes a drag. */
const SLACK = 3;

/**
 * @typedef {object} Drag
 * @property {(dx: number, dy: number, event: PointerEvent) => void} move Takes px from the press.
 * @property {(hasMoved: boolean) => void} [end]
 */

/**
 * The drag goes on even if `element` is replaced meanwhile.
 * @param {HTMLElement | SVGElement} element
 * @param {(press: PointerEvent) => Drag | undefined} begin
 */
export function onDrag(element, begin) {
  element.addEventListener('pointerdown', (event) => {
    const press = /** @type {PointerEvent} */ (event);
    const drag = press.button === 0 ? begin(press) : undefined;
    if (!drag) return;
    press.stopPropagation();
    follow(press, drag);
  });
}

/**
 * @param {PointerEvent} press
 * @param {Drag} drag
 */
function follow(press, drag) {
  const listening = new AbortController();
  const { signal } = listening;
  let hasMoved = false;
  const move = (/** @type {PointerEvent} */ event) => {
    const [dx, dy] = [event.clientX - press.clientX, event.clientY - press.clientY];
    hasMoved ||= Math.hypot(dx, dy) >= SLACK;
    if (hasMoved) drag.move(dx, dy, event);
  };
  const end = () => {
    listening.abort();
    drag.end?.(hasMoved);
  };
  addEventListener('pointermove', move, { signal });
  addEventListener('pointerup', end, { signal });
  addEventListener('pointercancel', end, { signal });
}

/**
 * Reports where in `element` the pointer is, from the press on, in fractions of its box.
 * @param {HTMLElement} element
 * @param {(x: number, y: number) => void} report
 */
export function onSlide(element, report) {
  onDrag(element, (press) => {
    const box = element.getBoundingClientRect();
    const within = (/** @type {number} */ fraction) => Math.min(Math.max(fraction, 0), 1);
    const move = (/** @type {number} */ dx, /** @type {number} */ dy) =>
      report(within((press.clientX + dx - box.left) / box.width), within((press.clientY + dy - box.top) / box.height));
    move(0, 0);
    return { move };
  });
}
