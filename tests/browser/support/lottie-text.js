// Writes Lottie files with text animators, in the form that Bodymovin gives them.

/** The frames of each file, at 10 a second. */
export const FRAMES = 20;
export const [WIDTH, HEIGHT] = [520, 260];

/** @param {number | number[]} value */
export const fixed = (value) => ({ a: 0, k: value });

/**
 * Keys from one value to another, with Easy Ease.
 * @param {number | number[]} from
 * @param {number | number[]} to
 * @param {object} [fields] Of the first key.
 */
export function keys(from, to, fields = {}) {
  const first = { t: 0, s: [from].flat(), o: { x: [0.333], y: [0] }, i: { x: [0.667], y: [1] }, ...fields };
  return { a: 1, k: [first, { t: FRAMES, s: [to].flat() }] };
}

/** A range selector, which selects all unless `fields` say otherwise. */
export function range(fields = {}) {
  return { t: 0, xe: fixed(0), ne: fixed(0), a: fixed(100), b: 1, rn: 0, sh: 1, r: 1, ...fields };
}

/**
 * @param {object} properties
 * @param {object} [selector]
 */
export const animator = (properties, selector = range()) => ({ nm: 'Animator', s: selector, a: properties });

/** @param {object} [fields] */
export function transform(fields = {}) {
  return { o: fixed(100), r: fixed(0), p: fixed([0, 0, 0]), a: fixed([0, 0, 0]), s: fixed([100, 100, 100]), ...fields };
}

/**
 * @param {number} type
 * @param {object} fields
 */
export function layer(type, fields) {
  return { ddd: 0, ind: 1, ty: type, nm: 'Title', sr: 1, ks: transform(), ao: 0, ip: 0, op: FRAMES, st: 0, bm: 0, ...fields };
}

/**
 * @param {object[]} animators
 * @param {{ document?: object, options?: object, ks?: object, fields?: object }} parts
 */
export function textLayer(animators, { document, options, ks, fields }) {
  const source = { s: 56, f: 'Sample-Regular', j: 0, tr: 0, lh: 80, ls: 0, fc: [1, 1, 1], ...document };
  const text = { d: { k: [{ s: source, t: 0 }] }, p: {}, m: { g: 1, a: fixed([0, 0]), ...options }, a: animators };
  return layer(5, { ks: transform({ p: fixed([110, 120, 0]), ...ks }), t: text, ...fields });
}

/**
 * @param {object[]} layers
 * @param {object[]} assets
 */
export function file(layers, assets) {
  const font = { fName: 'Sample-Regular', fFamily: 'Sample', fStyle: 'Regular', fPath: 'sample.ttf', ascent: 75 };
  return { v: '5.12.2', fr: 10, ip: 0, op: FRAMES, w: WIDTH, h: HEIGHT, ddd: 0, assets, fonts: { list: [font] }, layers };
}
