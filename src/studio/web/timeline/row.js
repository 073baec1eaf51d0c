// What all rows of the timeline share: a label on the left, a lane on the right, and being dragged into another order.

import { h, takesText } from '../ui/dom.js';
import { onDrag } from '../ui/drag.js';
import { selectable } from '../ui/focus.js';
import { group } from '../ui/view.js';
import { scrubs } from './axis.js';

/** @import { Child } from '../ui/dom.js' */
/**
 * @typedef {object} Row
 * @property {string} kind Its class, which it shares with the rows among which it can be moved.
 * @property {(View | Child)[]} label
 * @property {(View | Child)[]} lane
 * @property {(event?: KeyboardEvent | PointerEvent) => void} choose The event tells whether Shift, Ctrl or ⌘ is held.
 * @property {() => boolean} isChosen
 * @property {() => boolean} [holdsChoice] Whether it is chosen only for something in it, such as a key.
 * @property {(to: number) => void} [moveTo]
 */

/**
 * @param {Row} row
 * @returns {View}
 */
export function timelineRow({ kind, label, lane, choose, isChosen, holdsChoice, moveTo }) {
  const [left, right] = [group({ class: 'row-label', tabindex: 0 }, ...label), group('lane', ...lane)];
  const element = h('div', `timeline-row ${kind}`, left.element, scrubs(h('div', 'lane-clip', right.element)));
  selectable(left.element, { choose, isChosen: () => isChosen() && !holdsChoice?.() });
  left.element.addEventListener('keydown', (event) => steer(event, element, moveTo));
  onDrag(left.element, (press) => {
    if (press.target instanceof Element && press.target.closest('button')) return undefined;
    return moveTo ? reorder(element, press, () => choose(press), moveTo) : { move: () => {}, end: () => choose(press) };
  });
  const update = () => {
    element.classList.toggle('chosen', isChosen());
    left.update();
    right.update();
    // The arrow keys lead to the other rows, so Tab need not stop at each.
    const isStop = isChosen() || element.matches(':first-child');
    for (const stop of [left.element, ...left.element.querySelectorAll('button')]) stop.tabIndex = isStop ? 0 : -1;
  };
  return { element, update };
}

/** @param {HTMLElement} element */
function peersOf(element) {
  return [...document.querySelectorAll(`.${element.classList[1]}`)];
}

/**
 * ↑ and ↓ go to the next row, and with Alt they move this one.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} element
 * @param {Row['moveTo']} moveTo
 */
function steer(event, element, moveTo) {
  const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!by || takesText(event.target)) return;
  event.preventDefault();
  const rows = event.altKey ? peersOf(element) : [...document.querySelectorAll('.rows .timeline-row:not(.chart-row)')];
  const to = rows.indexOf(element) + by;
  if (event.altKey) return void (rows[to] && moveTo?.(to));
  const label = rows[to]?.firstElementChild;
  if (label instanceof HTMLElement) label.focus();
}

/**
 * @param {HTMLElement} element
 * @param {PointerEvent} press
 * @param {() => void} choose
 * @param {(to: number) => void} moveTo
 * @returns {import('../ui/drag.js').Drag}
 */
function reorder(element, press, choose, moveTo) {
  const rows = peersOf(element);
  const from = rows.indexOf(element);
  let to = from;
  const mark = () =>
    rows.forEach((row, index) => {
      row.classList.toggle('drop-above', index === to && to < from);
      row.classList.toggle('drop-below', index === to && to > from);
    });
  return {
    move: (_dx, dy) => {
      to = Math.max(
        0,
        rows.findLastIndex((row) => row.getBoundingClientRect().top <= press.clientY + dy),
      );
      mark();
    },
    end: () => {
      if (to === from) choose();
      else moveTo(to);
      to = from;
      mark();
    },
  };
}
