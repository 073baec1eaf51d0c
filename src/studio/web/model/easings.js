// The shapes of easings, as the engine computes them.

import { ask } from './api.js';
import { changed } from './changes.js';

/** @typedef {{ samples: number[], handles: number[] }} EasingShape `handles` are those of the nearest Bézier curve. */

const MOST_KEPT = 200;

/** @type {Map<string, EasingShape | undefined>} */
const shapes = new Map();

/**
 * It is undefined until the server has answered, and for a text that is no easing.
 * @param {string} easing
 */
export function shapeOf(easing) {
  if (!shapes.has(easing)) {
    if (shapes.size >= MOST_KEPT) shapes.clear();
    shapes.set(easing, undefined);
    const keep = (/** @type {EasingShape} */ shape) => shapes.set(easing, shape);
    ask('GET', `easing?${new URLSearchParams({ easing })}`)
      .then(keep)
      .then(changed, console.warn);
  }
  return shapes.get(easing);
}
