// Compares our blend modes, mattes and SVG with what Chromium draws.

import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';

import { browserAndFolder } from './support/fixture.js';
import { difference } from './support/pictures.js';
import { repository, run } from './support/programs.js';

const { browser, folder } = await browserAndFolder();

/**
 * Our pixels of a scene.
 * @param {object} scene
 */
async function ours(scene) {
  await writeFile(join(folder, 'scene.json'), JSON.stringify(scene));
  await run(['render', '--scene', 'scene.json', '--frames', '0', '-o', 'frame.rgba'], folder);
  return readFile(join(folder, 'frame.rgba'));
}

/**
 * Chromium's pixels of a page, on a transparent ground.
 * @param {string} html
 * @param {number[]} size
 */
async function theirs(html, [width, height]) {
  const page = await browser.newPage({ viewport: { width, height } });
  await page.setContent(`<body style="margin: 0">${html}`);
  const png = (await page.screenshot({ omitBackground: true })).toString('base64');
  const pixels = await page.evaluate(async (png) => {
    const picture = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(picture.width, picture.height).getContext('2d'));
    context.drawImage(picture, 0, 0);
    return Array.from(context.getImageData(0, 0, picture.width, picture.height).data);
  }, png);
  await page.close();
  return Buffer.from(pixels);
}

// Each of these lies over each of the others, in a grid of 8 px squares.
const opaque = ['#000000', '#ffffff', '#808080', '#e8402a', '#2a9d58', '#3050d0', '#f6d743', '#5b2a6e'];
const upper = [...opaque, '#e8402a80', '#ffffff40', '#3050d0c0'];
const size = [8 * opaque.length, 8 * upper.length];

/**
 * Stripes of `colors` as a group, and as HTML.
 * @param {string[]} colors
 * @param {boolean} areColumns
 */
function stripes(colors, areColumns) {
  const boxes = colors.map((color, index) => ({ color, box: areColumns ? [8 * index, 0, 8, size[1]] : [0, 8 * index, size[0], 8] }));
  return {
    group: boxes.map(({ color, box }) => ({ rect: box.slice(2), position: box.slice(0, 2), anchor: 'top_left', style: { color } })),
    rects: boxes.map(({ color, box: [x, y, w, h] }) => `<rect x="${x}" y="${y}" width="${w}" height="${h}" fill="${color}"/>`).join(''),
  };
}

const [under, over] = [stripes(opaque, true), stripes(upper, false)];

/** @param {string} content */
const svg = (content) => `<svg style="display: block" width="${size[0]}" height="${size[1]}">${content}</svg>`;

/**
 * @param {object[]} layers
 * @param {string} content
 */
async function assertAgree(layers, content) {
  const [own, chromium] = [await ours({ size, layers }), await theirs(svg(content), size)];
  const worst = own.reduce((most, value, at) => Math.max(most, Math.abs(value - chromium[at])), 0);
  assert.ok(own.length === chromium.length && worst <= 2, `they differ by ${worst}`);
}

const modes = `multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light difference exclusion
  hue saturation color luminosity plus-lighter`.split(/\s+/);

for (const blend of modes) {
  test(`the blend mode ${blend} is Chromium's`, () =>
    assertAgree([{ group: under.group }, { group: over.group, blend }], `${under.rects}<g style="mix-blend-mode: ${blend}">${over.rects}</g>`));
}

const ground = { rect: size, style: { color: '#406080' } };
const blackened = over.rects.replaceAll(/#[0-9a-f]{6}/g, '#000000');
const masks = {
  alpha: `<mask id="m" style="mask-type: alpha">${over.rects}</mask>`,
  luma: `<mask id="m" style="mask-type: luminance">${over.rects}</mask>`,
  inverted: `<mask id="m"><rect width="100%" height="100%" fill="#fff"/>${blackened}</mask>`,
};

for (const [mode, mask] of Object.entries(masks)) {
  test(`a matte in the mode ${mode} is Chromium's`, () =>
    assertAgree(
      [ground, { id: 'm', group: over.group, visible: false }, { group: under.group, matte: 'm', matte_mode: mode }],
      `${mask}<rect width="100%" height="100%" fill="#406080"/><g mask="url(#m)">${under.rects}</g>`,
    ));
}

test('an SVG is drawn as Chromium draws it, at four times its size', async () => {
  const path = join(repository, 'tests/pictures/badge.svg');
  const address = `data:image/svg+xml;base64,${(await readFile(path)).toString('base64')}`;
  const own = await ours({ size: [240, 100], view: { scale: 4 }, layers: [{ image: path }] });
  const share = difference(own, await theirs(`<img style="display: block" width="960" src="${address}">`, [960, 400]));
  assert.ok(share < 0.01, `they differ by ${share}`);
});
