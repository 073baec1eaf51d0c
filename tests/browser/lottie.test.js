// Plays our Lottie files in lottie-web, and compares what Chromium shows with our own frames.

import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';

import { browserAndFolder } from './support/fixture.js';
import { difference } from './support/pictures.js';
import { repository, run } from './support/programs.js';

const [width, height] = [480, 200];
const player = createRequire(import.meta.url).resolve('lottie-web/build/player/lottie.min.js');

const { browser, folder } = await browserAndFolder();

/**
 * Runs in the page: the animation's length, and its pixels at each of `frames`, in base 64.
 * @param {{ data: any, frames: number[], renderer: string }} input
 */
async function play({ data, frames, renderer }) {
  const container = document.body.appendChild(document.createElement('div'));
  const { lottie } = /** @type {any} */ (window);
  container.style.cssText = `width: ${4 * data.w}px; height: ${4 * data.h}px`;
  const animation = lottie.loadAnimation({ container, renderer, animationData: data, autoplay: false });
  const pictures = [];
  for (const frame of frames) {
    animation.goToAndStop(frame, true);
    let picture = /** @type {CanvasImageSource} */ (container.firstChild);
    if (renderer === 'svg') {
      const svg = new XMLSerializer().serializeToString(/** @type {Element} */ (container.firstChild));
      picture = new Image();
      picture.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
      await picture.decode();
    }
    // Chromium's own antialiasing is coarse, so draw at four times the size and halve that twice.
    let pixels = new Uint8ClampedArray();
    for (const scale of [4, 2, 1]) {
      const canvas = new OffscreenCanvas(data.w * scale, data.h * scale);
      const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d'));
      context.drawImage(picture, 0, 0, canvas.width, canvas.height);
      picture = canvas;
      pixels = context.getImageData(0, 0, data.w, data.h).data;
    }
    pictures.push(btoa(Array.from(pixels, (byte) => String.fromCharCode(byte)).join('')));
  }
  return { frameCount: animation.totalFrames, rate: animation.frameRate, pictures };
}

/**
 * Checks that one layer plays as we draw it, with no warning.
 * @param {object} layer
 * @param {string} [renderer]
 */
async function assertPlaysTrue(layer, renderer = 'svg') {
  const scene = { size: [width, height], fps: 25, duration: 1.2, layers: [layer] };
  await writeFile(join(folder, 'scene.json'), JSON.stringify(scene));
  const { stderr } = await run(['render', '--scene', 'scene.json', '-o', 'lottie.json'], folder);
  assert.doesNotMatch(stderr, /cannot carry/);
  await run(['render', '--scene', 'scene.json', '-o', 'frames.rgba'], folder);
  const data = JSON.parse(await readFile(join(folder, 'lottie.json'), 'utf8'));
  const raw = await readFile(join(folder, 'frames.rgba'));

  const page = await browser.newPage();
  await page.addScriptTag({ path: player });
  const frames = [0, 3, 7, 12, 18, 29];
  const { frameCount, rate, pictures } = await page.evaluate(play, { data, frames, renderer });
  await page.close();

  assert.deepEqual([frameCount, rate], [30, 25]);
  assert.ok(raw.subarray(-4 * width * height).some((byte) => byte > 0), 'the last frame has ink');
  frames.forEach((frame, index) => {
    const ours = raw.subarray(4 * width * height * frame, 4 * width * height * (frame + 1));
    const share = difference(ours, Buffer.from(pictures[index], 'base64'));
    assert.ok(share < 0.03, `frame ${frame} differs by ${share}`);
  });
}

const style = { font_size: 90, font_weight: 800 };

/**
 * An entrance of these tracks.
 * @param {object[]} tracks
 * @param {object} [fields]
 */
function entrance(tracks, fields = {}) {
  return { defaults: { duration: 0.6, character_delay: 0.07, interp: 'ease_out_cubic' }, tracks, ...fields };
}

const tumble = entrance([
  { type: 'opacity', from: 0, to: 1 },
  { type: 'translation', from: [10, 40] },
  { type: 'rotation', from: -400 },
  { type: 'scale', from: [-1, 0.4] },
  { type: 'shear', from: [30, 10] },
  { type: 'letter_spacing', from: 20 },
  { type: 'color', from: '#0cf', to: '#fc0' },
]);

const maskedWipe = entrance([{ type: 'wipe', from: 0, softness: 0 }, { type: 'translation', from: [0, 60] }], { mask: 'line' });

const fonts = join(repository, 'tests/fonts');

/** @type {Record<string, object>} */
const layers = {
  'transforms, opacity and colour': { text: 'Lottie', style, presets: tumble },
  'a reveal, letter by letter': { text: 'Lottie', style, presets: 'typewriter' },
  'strokes and hard shadows through a fade': {
    text: 'Lottie',
    style: { ...style, stroke_width: 4, stroke: '3px red', shadow: '6px 8px #00f' },
    presets: 'rise',
  },
  'hollow letters that stand apart': {
    text: 'Lottie',
    style: { ...style, color: '#0000', stroke_width: 4, letter_spacing: 14 },
    presets: tumble,
  },
  'a gradient and a box': {
    text: 'Lottie',
    style: { ...style, fill: 'linear-gradient(70deg, gold, red 40%, #00f8)', box_color: '#123' },
    presets: 'pop',
  },
  'shards with a stroke': { text: 'Lottie', style: { ...style, stroke_width: 4 }, presets: 'assemble:speed=1.5' },
  slices: { text: 'Lottie', style, presets: 'slice' },
  'a mask': { text: 'Lottie', style, presets: entrance([{ type: 'translation', from: [0, 110] }], { mask: 'line' }) },
  'a hard wipe': { text: 'Lottie', style, presets: entrance([{ type: 'wipe', from: 0, angle: 30, softness: 0 }]) },
  'a mask and a wipe together': { text: 'Lottie', style, presets: maskedWipe },
  'writing on': { text: 'Lottie', style, presets: entrance([{ type: 'draw', from: 0, interp: 'linear' }]) },
  handwriting: { text: 'Lottie', style: { font_size: 120 }, presets: 'handwrite:limit=1' },
  'handwriting with a stroke and a shadow': {
    text: 'Lottie',
    style: { font_size: 120, stroke_width: 4, stroke_color: 'red', shadow: '6px 8px #00f' },
    presets: 'handwrite:limit=1',
  },
  'a group that is turned and faded': { group: [{ text: 'Lottie', style, presets: 'rise' }], rotation: 8, scale: 0.8, opacity: 0.6 },
  'a trail': { text: 'Lottie', style, presets: 'trail:distance=80' },
  'outlined copies': { text: 'Lottie', style, presets: 'stack:gap=-55' },
  'a long shadow': { text: 'Lottie', style: { ...style, long_shadow: '60px #00f8' }, presets: 'rise:unit=all' },
  'a scramble': { text: 'Lottie', style, presets: entrance([{ type: 'scramble', from: 6, interp: 'linear' }]) },
  'Arabic on an arc': { text: 'مرحبا بك', style: { font: join(fonts, 'arabic.ttf'), font_size: 110, arc: 50 }, presets: 'wave' },
  'a rectangle that starts late': { rect: { size: [300, 60], radius: 12 }, start: 0.2, presets: 'pop' },
};

const badge = { path: join(repository, 'tests/pictures/badge.svg'), size: [440, null] };
const photo = join(repository, 'benches/workloads/photo.jpg');
const bar = { rect: [360, 70], style: { fill: 'linear-gradient(90deg, #f60, #06f)' } };
const word = { id: 'word', text: 'Matte', style, visible: false, presets: 'rise' };
const ramp = { id: 'word', rect: [400, 150], style: { fill: 'linear-gradient(90deg, #000, #fff)' }, visible: false };
const small = { font_size: 40, font_weight: 700 };

/**
 * Keys from one value to another.
 * @param {unknown} from
 * @param {unknown} to
 */
function keys(from, to) {
  return [{ time: 0, value: from, interp: 'ease_out_cubic' }, { time: 0.8, value: to }];
}

/** @type {Record<string, object>} */
const shots = {
  'keys on a group, which fades as one picture': {
    group: [bar, { text: 'Over', style }],
    offset: keys([-80, 20], [0, 0]),
    rotation: keys(-30, 4),
    opacity: keys(0.1, 0.7),
  },
  'a stack whose layers rise from behind a mask': {
    stack: { gap: 4 },
    style: { font_size: 50 },
    in: 'mask-rise:stagger=0.15',
    group: ['One', 'Two', 'Three'].map((text) => ({ text, style: small })),
  },
  'an alpha matte': { group: [word, { ...bar, matte: 'word' }] },
  'an inverted matte': { group: [word, { ...bar, matte: 'word', matte_mode: 'inverted' }] },
  'a luma matte': { group: [ramp, { ...bar, matte: 'word', matte_mode: 'luma' }] },
  'a blend mode': { group: [{ ...bar, rect: [460, 180] }, { text: 'Mix', style: { ...style, color: '#8f8' }, blend: 'multiply' }] },
  'a plate that grows and masks its text': { text: 'Lottie', style: { ...style, box_color: '#246', box_radius: 50 }, in: 'grow' },
  'a scroll to more lines, which their plate masks': { text: 'One line', then: ['Two\nlines'], stay: 0.1, style: { ...small, box_color: '#246' } },
  'a line that is drawn on': { shape: 'M0 0 C100 -90 200 90 400 0', style: { stroke_width: 14, stroke_color: 'red' }, in: 'write-on' },
  'an ellipse with dashes': { shape: { ellipse: [300, 120] }, style: { stroke_width: 10, stroke_color: 'red', stroke_dash: '30 24' }, in: 'pop' },
  'marks on words': { text: '<mark=#06f>So</mark> <circle:width=2>far</circle>', markup: true, style },
  'the shapes of an SVG': { image: badge, in: 'rise' },
  'a picture': { image: { path: photo, size: [300, null] }, rotation: keys(20, 0), opacity: keys(0.2, 1) },
  'a picture with round corners that grows': { image: { path: photo, size: [300, null], radius: 40 }, in: 'grow' },
};

for (const [name, layer] of Object.entries({ ...layers, ...shots })) {
  test(`Lottie carries ${name}`, () => assertPlaysTrue(layer));
}

test('a mask and a wipe together are right in the canvas renderer too', () =>
  assertPlaysTrue({ text: 'Lottie', style, presets: maskedWipe }, 'canvas'));

test('what Lottie cannot carry is named', async () => {
  const options = ['--glow', '20px', '--motion-blur', '180', '-o', 'soft.json'];
  const { stderr } = await run(['render', 'Hi', '-p', 'rise', ...options], folder);
  assert.match(stderr, /glows[^]*motion\s+blur/);
});

test('hollow letters that touch get a warning', async () => {
  const options = ['--color', '#0000', '--stroke-width', '9', '-o', 'hollow.json'];
  const { stderr } = await run(['render', 'Lottie', ...options], folder);
  assert.match(stderr, /letters\s+that\s+touch/);
});
