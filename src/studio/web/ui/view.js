// A view is an element and a function that brings it up to date. Updating in place keeps the focus and any drag.

import { fill, h } from './dom.js';
import { keepingFocus } from './focus.js';

/** @import { Attributes, Child } from './dom.js' */

/**
 * An element around views and plain children.
 * @param {Attributes | string} attributes
 * @param {(View | Child)[]} parts
 * @returns {View}
 */
export function group(attributes, ...parts) {
  const children = parts.map((part) => (isView(part) ? part.element : part));
  const views = parts.filter(isView);
  return { element: h('div', attributes, ...children), update: () => views.forEach((view) => view.update()) };
}

/**
 * A view that is built again whenever its shape changes.
 * @param {Attributes | string} attributes
 * @param {() => unknown} shape Compared as JSON.
 * @param {() => (View | Child)[]} build
 * @returns {View}
 */
export function rebuilt(attributes, shape, build) {
  const element = h('div', attributes);
  /** @type {View[]} */
  let views = [];
  let builtFor = '';
  const update = () => {
    const now = JSON.stringify([shape()]);
    if (now === builtFor) return views.forEach((view) => view.update());
    builtFor = now;
    keepingFocus(element, () => {
      const parts = build();
      views = parts.filter(isView);
      fill(element, ...parts.map((part) => (isView(part) ? part.element : part)));
      views.forEach((view) => view.update());
    });
  };
  return { element, update };
}

/**
 * @template {HTMLElement} E
 * @param {E} element
 * @param {(element: E) => unknown} update
 * @returns {View}
 */
export function live(element, update) {
  return { element, update: () => void update(element) };
}

/**
 * @param {() => boolean} condition
 * @param {View} view
 */
export function shownIf(condition, view) {
  return live(view.element, (element) => {
    element.hidden = !condition();
    if (!element.hidden) view.update();
  });
}

/**
 * @param {View | Child} part
 * @returns {part is View}
 */
function isView(part) {
  return typeof part === 'object' && part !== null && 'update' in part;
}
