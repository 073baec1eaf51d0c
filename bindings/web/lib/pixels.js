/** @import { Title } from './title.js' */

/** Browsers leave a larger canvas blank, Safari on iOS first. */
const MOST_PIXELS = 4096 * 4096;
const LONGEST_SIDE = 16_000;

/**
 * The picture's px for each CSS px of a box: the screen's, unless the canvas would be too large.
 *
 * @param {number} width
 * @param {number} height
 */
export function pixelRatio(width, height) {
  return Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / Math.max(width, height));
}

/**
 * Fits a title into a box of CSS px. The canvas covers whole px of the screen, so the browser does not resample it.
 *
 * @param {Title} title
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
export function fitInto(title, canvas, width, height) {
  const ratio = pixelRatio(width, height);
  const [columns, rows] = [width, height].map((side) => Math.max(1, Math.round(side * ratio)));
  title.setSize(columns, rows);
  Object.assign(canvas.style, { left: '0', top: '0', width: `${columns / ratio}px`, height: `${rows / ratio}px` });
}

/**
 * Calls back after each zoom, and each move to a screen of another density.
 *
 * @param {() => void} changed
 * @param {AbortSignal} [signal]
 */
export function watchPixelRatio(changed, signal) {
  const again = () => {
    watchPixelRatio(changed, signal);
    changed();
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', again, { once: true, signal });
}
