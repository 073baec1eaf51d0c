/** @import { Picture } from './types.js' */
import { KinetypeError } from './error.js';

/**
 * @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Context
 * @typedef {[at: number, stride: number, width: number, height: number, changed: number[]]} Layout
 * @typedef {{ memory: () => ArrayBuffer, frames: number }} Source A title's memory, and how many frames it has drawn.
 */

/**
 * The frame that each canvas was last given.
 *
 * @type {WeakMap<Context, { source: Source, number: number }>}
 */
const shown = new WeakMap();

/** A picture that a title has just drawn. It is that title's own memory, so use it before the title draws or changes. */
export class Frame {
  #source;
  #number;
  #at;
  #changed;

  /**
   * Only a title makes one.
   *
   * @param {Source} source
   * @param {Layout} layout
   */
  constructor(source, [at, stride, width, height, changed]) {
    this.#source = source;
    this.#number = ++source.frames;
    this.#at = at;
    this.#changed = changed;
    /** @readonly */
    this.width = width;
    /** @readonly */
    this.height = height;
    /**
     * How many bytes apart the rows of `data` start.
     *
     * @readonly
     */
    this.stride = stride;
  }

  /**
   * Its pixels in place, as RGBA with straight alpha. Any call to any title may empty this view, so do not keep it.
   *
   * @returns {Uint8ClampedArray<ArrayBuffer>}
   */
  get data() {
    if (this.#number !== this.#source.frames) {
      throw new KinetypeError('the title has drawn or changed since this frame; keep a frame with `toPicture`');
    }
    return new Uint8ClampedArray(this.#source.memory(), this.#at, this.stride * this.height);
  }

  /**
   * Replaces all of a canvas with it, and gives the canvas its size.
   *
   * @param {Context} context
   * @param {{ untouched?: boolean }} [options] `untouched` promises that nothing else draws on the canvas, resizes it
   *   or clears it. Then only what differs from the title's frame before is copied, if the canvas shows that one.
   */
  drawTo(context, { untouched = false } = {}) {
    const { canvas } = context;
    const { width, height, data } = this;
    const before = shown.get(context);
    const isResized = canvas.width !== width || canvas.height !== height;
    if (isResized) Object.assign(canvas, { width, height });
    const isNext = untouched && !isResized && before?.source === this.#source && before.number === this.#number - 1;
    const [left, top, right, bottom] = isNext ? this.#changed : [0, 0, width, height];
    if (right > left && bottom > top) {
      // Only the rows that differ, since a browser may convert all that it is given.
      const rows = new ImageData(data.subarray(top * this.stride, bottom * this.stride), this.stride / 4);
      context.putImageData(rows, 0, top, left, 0, right - left, bottom - top);
    }
    shown.set(context, { source: this.#source, number: this.#number });
  }

  /**
   * A copy of its pixels, with no gaps between the rows.
   *
   * @returns {Picture & { data: Uint8ClampedArray<ArrayBuffer> }}
   */
  toPicture() {
    const { width, height, stride, data: rows } = this;
    const data = new Uint8ClampedArray(width * height * 4);
    for (let y = 0; y < height; y++) data.set(rows.subarray(y * stride, y * stride + width * 4), y * width * 4);
    return { width, height, data };
  }
}
