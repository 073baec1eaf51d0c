// What all rows of the timeline share: a label on the left, a lane on the right, and being dragged into another order.

import { h } from '../ui/dom.js';
import { onDrag } from '../ui/drag.js';
import { group } from '../ui/view.js';
import { scrubs } from './axis.js';

/** @import { Child } from '../ui/dom.js' */
/**
 * @typedef {object} Row
 * @property {string} kind Its class, which it shares with the rows among which it can be moved.
 * @property {(View | Child)[]} label
 * @property {(View | Child)[]} lane
 * @property {() => void} choose
 * @property {() => boolean} isChosen
 * @property {(to: number) => void} [moveTo]
 */

/**
 * @param {Row} row
 * @returns {View}
 */
export function timelineRow({ kind, label, lane, choose, isChosen, moveTo }) {
  const [left, right] = [group({ class: 'row-label', tabindex: 0 }, ...label), group('lane', ...lane)];
  const element = h('div', `timeline-row ${kind}`, left.element, scrubs(h('div', 'lane-clip', right.element)));
  left.element.addEventListener(
    'keydown',
    (event) => event.key === 'Enter' && event.target === left.element && choose(),
  );
  onDrag(left.element, (press) => {
    if (press.target instanceof Element && press.target.closest('button')) return undefined;
    return moveTo ? reorder(element, press, choose, moveTo) : { move: () => {}, end: choose };
  });
  const update = () => {
    element.classList.toggle('chosen', isChosen());
    left.update();
    right.update();
  };
  return { element, update };
}

/**
 * @param {HTMLElement} element
 * @param {PointerEvent} press
 * @param {() => void} choose
 * @param {(to: number) => void} moveTo
 * @returns {import('../ui/drag.js').Drag}
 */
function reorder(element, press, choose, moveTo) {
  const rows = [...document.querySelectorAll(`.${element.classList[1]}`)];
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
