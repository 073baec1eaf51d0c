// Imports Lottie files, and compares each character that we draw with what lottie-web and Skottie draw.
//
// Further animators give each character its own colour, by which its ink is found in every picture.

import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';

import { browserAndFolder } from './support/fixture.js';
import { HEIGHT, WIDTH, animator, file, fixed, keys, layer, range, textLayer, transform } from './support/lottie-text.js';
import { lottieWeb, skottie } from './support/players.js';
import { repository, run } from './support/programs.js';

const { browser, folder } = await browserAndFolder();
const font = await readFile(join(repository, 'tests/fonts/serif.ttf'));
await writeFile(join(folder, 'sample.ttf'), font);
const players = { web: await lottieWeb(browser, font), skottie: await skottie(font) };

const FRAMES = [4, 8, 12, 16];
/** Each has seven letters. No pair of them is kerned, since lottie-web does not kern. */
const [ONE_LINE, TWO_LINES] = ['Hdl munb', 'Hd lm\run h'];
const COLORS = [1, 2, 3, 4, 5, 6, 7].map((bits) => [bits & 1, (bits >> 1) & 1, bits >> 2]);

/**
 * @typedef {object} Ink
 * @property {number} mass The sum of its alphas, in px².
 * @property {number[]} lengths In px: its middle, and its reach across, down and along the two diagonals.
 * @property {number[]} color Its mean, from 0 to 255.
 */

/**
 * @param {Uint8Array} pixels
 * @param {number[]} [color] Without one, all ink counts.
 * @returns {Ink}
 */
function measure(pixels, color) {
  let [mass, x, y, xx, yy, xy] = [0, 0, 0, 0, 0, 0];
  const sums = [0, 0, 0];
  for (let at = 0; at < pixels.length; at += 4) {
    if (pixels[at + 3] < 8 || color?.some((part, index) => Math.abs(pixels[at + index] - 255 * part) > 100)) continue;
    const [alpha, column, row] = [pixels[at + 3] / 255, (at / 4) % WIDTH, Math.floor(at / 4 / WIDTH)];
    [mass, x, y] = [mass + alpha, x + alpha * column, y + alpha * row];
    [xx, yy, xy] = [xx + alpha * column * column, yy + alpha * row * row, xy + alpha * column * row];
    sums.forEach((sum, index) => (sums[index] = sum + alpha * pixels[at + index]));
  }
  [x, y] = [x / mass, y / mass];
  [xx, yy, xy] = [xx / mass - x * x, yy / mass - y * y, xy / mass - x * y];
  // A bar reaches √3 standard deviations from its middle.
  const reaches = [xx, yy, (xx + yy) / 2 + xy, (xx + yy) / 2 - xy].map((variance) => Math.sqrt(3 * variance));
  return { mass, lengths: [x, y, ...reaches], color: sums.map((sum) => sum / mass) };
}

/**
 * How far apart two characters are: 1 is a px, 15% of their ink and 12 px², or 8 levels of colour.
 * @param {Ink} a
 * @param {Ink} b
 */
function distance(a, b) {
  const inMass = Math.abs(a.mass - b.mass) / (0.15 * Math.max(a.mass, b.mass) + 12);
  // What has all but faded has no place.
  if (Math.min(a.mass, b.mass) < 25) return inMass;
  const inLengths = a.lengths.map((length, index) => Math.abs(length - b.lengths[index]));
  return Math.max(inMass, ...inLengths, ...a.color.map((part, index) => Math.abs(part - b.color[index]) / 8));
}

/**
 * @typedef {object} Case
 * @property {object[]} animators
 * @property {string} [text]
 * @property {object} [document]
 * @property {object} [options]
 * @property {object} [ks]
 * @property {object} [fields]
 * @property {(text: object) => [object[], object[]]} [nest] Gives the file's layers and its assets.
 * @property {'web' | 'skottie'} [only] The one player that has the feature.
 * @property {boolean} [isPainted] Whether colours are its subject, so that all its ink is measured as one.
 * @property {number} [agreed] The least share of the characters on which the players must agree.
 * @property {RegExp} [warns]
 */

/** @param {Case} subject */
async function check({ animators, text = ONE_LINE, nest, only, isPainted, agreed = 0.9, warns = /^$/, ...parts }) {
  const colors = isPainted ? [undefined] : COLORS;
  const share = (/** @type {number} */ index) => fixed((100 * index) / COLORS.length);
  const labels = colors.flatMap((color, index) =>
    color ? [animator({ fc: fixed([...color, 1]) }, range({ b: 2, s: share(index), e: share(index + 1) }))] : [],
  );
  const title = textLayer([...animators, ...labels], { ...parts, document: { t: text, ...parts.document } });
  const data = file(...(nest?.(title) ?? [[title], []]));

  await writeFile(join(folder, 'title.json'), JSON.stringify(data));
  assert.match((await run(['import', 'title.json', '-q', '-o', 'out'], folder)).stderr, warns);
  await run(['render', '--scene', 'out/scene.json', '--fps', '2.5', '--frames', '1-4', '-o', 'frames.rgba'], folder);
  const [raw, size] = [await readFile(join(folder, 'frames.rgba')), 4 * WIDTH * HEIGHT];
  const inks = (/** @type {Uint8Array[]} */ pictures) => pictures.flatMap((it) => colors.map((color) => measure(it, color)));
  const ours = inks(FRAMES.map((_, index) => raw.subarray(size * index, size * (index + 1))));
  const first = inks(await players[only ?? 'web'](data, FRAMES));
  const second = only ? first : inks(await players.skottie(data, FRAMES));

  const compared = [...ours.keys()].filter((index) => distance(first[index], second[index]) <= 0.8);
  assert.ok(compared.length >= agreed * ours.length, `the players agree on only ${compared.length} of ${ours.length}`);
  assert.ok(compared.some((index) => first[index].mass > 100), 'the players draw the text');
  for (const index of compared) {
    const apart = Math.max(distance(ours[index], first[index]), distance(ours[index], second[index]));
    const place = `character ${index % colors.length} of frame ${FRAMES[Math.floor(index / colors.length)]}`;
    assert.ok(apart <= 1, `${place} is ${apart} off: ${JSON.stringify([ours[index], first[index], second[index]])}`);
  }
}

const drop = { p: fixed([0, 60, 0]) };
const sweep = (fields = {}) => range({ e: fixed(50), o: keys(-40, 90), ...fields });
const wipe = (fields = {}) => range({ s: keys(0, 100), ...fields });
const turn = { r: fixed(25), s: fixed([70, 80, 100]) };
const ramp = sweep({ sh: 2 });

/** @type {Record<string, Case>} */
const cases = {
  Position: { animators: [animator({ p: fixed([-20, 60, 0]) }, wipe())] },
  Scale: { animators: [animator({ s: fixed([50, 150, 100]) }, ramp)] },
  Rotation: { animators: [animator({ r: fixed(-30) }, ramp)] },
  Opacity: { animators: [animator({ o: fixed(0) }, ramp)] },
  'Opacity above 0': { animators: [animator({ o: fixed(40) }, ramp)], only: 'skottie' },
  Tracking: { animators: [animator({ t: keys(20, 0) })] },
  'Tracking under a selector': { animators: [animator({ t: fixed(16) }, wipe())], agreed: 0.3 },
  'Tracking of centred text': { animators: [animator({ t: keys(20, 0) })], document: { j: 2 }, ks: { p: fixed([260, 120, 0]) } },
  'Line Spacing': { animators: [animator({ ls: keys([30, 40], [0, 0]) })], text: TWO_LINES, only: 'skottie' },
  'X Rotation': { animators: [animator({ rx: fixed(60) }, ramp)] },
  'Y Rotation': { animators: [animator({ ry: fixed(60) }, ramp)] },
  Skew: { animators: [animator({ sk: fixed(30), sa: fixed(0) }, ramp)], only: 'web' },
  'Skew Axis': { animators: [animator({ sk: keys(30, -10), sa: fixed(90) })], only: 'web' },
  'Anchor Point': { animators: [animator({ a: fixed([0, -30, 0]), ...turn }, ramp)], only: 'web' },
  Blur: { animators: [animator({ bl: keys([40, 20], [0, 0]) })], text: 'H', isPainted: true, only: 'skottie' },
  'Fill Color': { animators: [animator({ fc: fixed([1, 0.2, 0, 1]) }, wipe({ sm: fixed(0) }))], document: { fc: [0, 0.4, 1] }, isPainted: true },
  'Fill Color with keys': { animators: [animator({ fc: keys([1, 0.2, 0, 1], [0, 0.4, 1, 1]) })], isPainted: true },
  'Fill Hue, Saturation and Brightness': {
    animators: [animator({ fh: keys(0, 200), fs: fixed(-30), fb: fixed(-20) })],
    document: { fc: [1, 0.3, 0] },
    isPainted: true,
    only: 'web',
  },
  'Fill Opacity': { animators: [animator({ fo: fixed(20) }, ramp)], isPainted: true, only: 'skottie' },
  'Stroke Color and Stroke Width': {
    animators: [animator({ sc: keys([1, 0, 0, 1], [0, 0, 1, 1]), sw: keys(4, 12) })],
    document: { sc: [0, 1, 0], sw: 2, of: false, s: 140 },
    text: 'H',
    isPainted: true,
    only: 'skottie',
  },
  'two animators': { animators: [animator({ ...drop, ...turn }, ramp), animator({ p: fixed([9, -30, 0]), ...turn }, wipe())] },
  ...Object.fromEntries(
    ['Square', 'Ramp Up', 'Ramp Down', 'Triangle', 'Round', 'Smooth'].map((name, index) => [
      `the shape ${name}`,
      { animators: [animator(drop, sweep({ sh: index + 1 }))], agreed: 0.6 },
    ]),
  ),
  'Ease High and Ease Low': { animators: [animator(drop, sweep({ sh: 2, xe: fixed(-40), ne: fixed(80) }))] },
  Smoothness: { animators: [animator(drop, wipe({ sm: fixed(40) }))] },
  'no Smoothness': { animators: [animator(drop, wipe({ sm: fixed(0) }))] },
  'Amount with keys': { animators: [animator(drop, range({ e: fixed(60), a: keys(100, -100) }))] },
  'Units: Index': { animators: [animator(drop, range({ r: 2, s: fixed(1), e: fixed(3), o: keys(0, 4) }))] },
  'Start beyond End': { animators: [animator(drop, range({ s: fixed(100), e: keys(0, 100) }))] },
  'selectors that add': { animators: [animator(drop, [sweep({ a: fixed(70) }), wipe({ a: fixed(60), m: 1 })])], only: 'skottie' },
  ...Object.fromEntries(
    ['Characters', 'Characters Excluding Spaces', 'Words', 'Lines'].map((name, index) => [
      `Based On: ${name}`,
      { animators: [animator({ p: fixed([40, 16, 0]) }, wipe({ b: index + 1 }))], text: TWO_LINES },
    ]),
  ),
  'Grouping: Word': { animators: [animator(turn, wipe({ b: 3 }))], options: { g: 2 } },
  'Grouping: Line': { animators: [animator(turn, wipe({ b: 4 }))], options: { g: 3 }, text: TWO_LINES },
  'Grouping Alignment across': { animators: [animator(turn, ramp)], options: { a: fixed([-100, 0]) } },
  'Grouping Alignment upwards': { animators: [animator(turn, ramp)], options: { a: fixed([0, -50]) }, only: 'skottie' },
  'held keys': { animators: [animator({ p: keys([0, 40, 0], [0, 0, 0], { h: 1 }) }, wipe())] },
  'a curved path': { animators: [animator({ p: keys([0, 60, 0], [60, 0, 0], { to: [50, 0, 0], ti: [0, 50, 0], o: { x: 0.3, y: 0 }, i: { x: 0.7, y: 1 } }) })], only: 'web' },
  'an easing for each axis': {
    animators: [animator({ s: keys([40, 40, 100], [100, 100, 100], { o: { x: [0.1, 0.8, 0], y: [0.9, 0, 0] }, i: { x: [0.3, 1, 1], y: [1, 0.4, 1] } }) })],
    only: 'web',
  },
  'right-aligned lines': { animators: [animator(drop, ramp)], text: TWO_LINES, document: { j: 1 }, ks: { p: fixed([400, 80, 0]) } },
  "a document's tracking": { animators: [animator(drop, ramp)], document: { tr: 150 }, only: 'web' },
  'a box that wraps': { animators: [], document: { sz: [180, 200], ps: [20, -60], j: 2 } },
  "a layer's keys": {
    animators: [animator(drop, ramp)],
    ks: { p: keys([200, 100, 0], [260, 130, 0], { o: { x: 0.3, y: 0 }, i: { x: 0.7, y: 1 } }), a: fixed([100, -20, 0]), r: keys(-20, 10), s: fixed([110, 90, 100]), o: keys(50, 100) },
  },
  'a parent, in a precomposition that starts late and runs slowly': {
    animators: [animator(drop, ramp)],
    fields: { parent: 2, ip: -4 },
    nest: (title) => [
      [layer(0, { refId: 'inner', w: WIDTH, h: HEIGHT, st: 2, ip: 5, sr: 1.5, ks: transform({ p: fixed([20, 5, 0]), o: fixed(80) }) })],
      [{ id: 'inner', layers: [title, layer(3, { ind: 2, ks: transform({ r: keys(0, 12), s: fixed([90, 90, 100]), o: fixed(0) }) })] }],
    ],
  },
  'an exit': { animators: [animator({ ...drop, o: fixed(0) }, range({ e: { a: 1, k: [{ ...keys(0, 100).k[0], t: 5 }, { t: 15, s: [100] }] } }))] },
};

for (const [name, subject] of Object.entries(cases)) {
  test(`an import carries ${name}`, () => check(subject));
}
