// Measures how soon a change is seen in each built-in template, how soon a heavy scene shows its draft, and how fast
// a 1080p title plays. Run it on an optimized build: `node measure.js [WIDTHxHEIGHT] [templates|NAME.json|heavy|play]`.

import { readFile, readdir } from 'node:fs/promises';
import { join } from 'node:path';

import { launchChromium, repository } from './support/programs.js';
import { openStudio } from './support/studio.js';

const CHANGES = 11;
const PLAY_SECONDS = 4;
const TITLE = {
  duration: PLAY_SECONDS + 1,
  layers: [{ text: 'The quick brown fox jumps over', style: { font_size: 110 }, in: 'rise', loop: 'wave' }],
};
const HEAVY = {
  size: [3840, 2160],
  duration: 4,
  motion_blur: { samples: 16 },
  variables: { words: 'Heavy' },
  layers: Array.from({ length: 30 }, (_, index) => ({
    text: '{words} letters',
    style: { font_size: 200, glow: '40px #0ff' },
    position: [700 + (index % 3) * 1200, 200 + Math.floor(index / 3) * 190],
    rotation: { expression: '20 * sin(time * 3 + index)' },
    in: 'fade',
    loop: 'wave',
  })),
};

/**
 * In the page: opens a scene, and edits its first text variable. Gives the ms from each input event until the browser
 * starts the frame that holds the first picture of it, and then the full one.
 * @param {{ text: string, count: number }} order
 */
async function timeChanges({ text, count }) {
  const [project, selection, player, preview] = await Promise.all(
    ['project', 'selection', 'player', 'preview'].map((name) => import(`./model/${name}.js`)),
  );
  const picture = /** @type {HTMLCanvasElement} */ (document.querySelector('.picture'));
  const isCurrent = () =>
    picture.dataset.route === `scenes/${preview.preview.outline.id}/frames/${player.player.frame}`;
  const drawn = async (/** @type {() => boolean} */ isDone) => {
    while (!isDone())
      await new Promise((resolve) => new MutationObserver(resolve).observe(picture, { attributes: true }));
    await new Promise(requestAnimationFrame);
  };
  project.replace({ text });
  selection.showTab('inspector', 'scene');
  await preview.built();
  player.seek(preview.preview.outline.still_time * player.player.fps + 1);
  await drawn(isCurrent);

  const area = /** @type {HTMLTextAreaElement} */ (document.querySelector('[data-field=variables] textarea'));
  const [words, times] = [area.value, /** @type {number[][]} */ ([])];
  for (let change = 0; change < count; change += 1) {
    await new Promise((resolve) => setTimeout(resolve, 20 + Math.random() * 17));
    const [old, start] = [picture.dataset.route, performance.now()];
    area.value = `${words}${change}`;
    area.dispatchEvent(new Event('input'));
    await drawn(() => picture.dataset.route !== old || picture.hasAttribute('data-draft'));
    const first = performance.now() - start;
    if (picture.hasAttribute('data-draft')) await drawn(() => !picture.hasAttribute('data-draft'));
    times.push([first, performance.now() - start]);
  }
  return [0, 1].map((kind) => times.map((both) => Math.round(both[kind])).sort((a, b) => a - b));
}

/**
 * In the page: how many different pictures the browser's frames hold in so many seconds.
 * @param {number} seconds
 */
async function countPictures(seconds) {
  const routes = new Set();
  for (const start = performance.now(); performance.now() - start < 1000 * seconds;) {
    await new Promise(requestAnimationFrame);
    routes.add(document.querySelector('.picture')?.getAttribute('data-route'));
  }
  return routes.size - 1;
}

const median = (/** @type {number[]} */ sorted) => sorted[Math.floor(sorted.length / 2)];
const [width, height] = (process.argv[2] ?? '1280x720').split('x').map(Number);
const wants = (/** @type {string} */ part) => process.argv.length <= 3 || process.argv.includes(part);

const browser = await launchChromium();
const { page, close, showThumbnails } = await openStudio(
  browser,
  { 'a.json': JSON.stringify(TITLE) },
  { width, height },
);
await showThumbnails();
await page.waitForTimeout(1500);
if (wants('play')) {
  await page.keyboard.press('Home');
  await page.keyboard.press('Space');
  console.log(`play: ${((await page.evaluate(countPictures, PLAY_SECONDS)) / PLAY_SECONDS).toFixed(1)} fps`);
  await page.keyboard.press('Space');
}
const templates = await readdir(join(repository, 'templates'));
for (const name of templates.filter((each) => wants('templates') || wants(each))) {
  const text = await readFile(join(repository, 'templates', name), 'utf8');
  const [, full] = await page.evaluate(timeChanges, { text, count: CHANGES });
  console.log(`${name}: median ${median(full)} ms, slowest ${full.at(-1)}`);
}
if (wants('heavy')) {
  const [first, full] = await page.evaluate(timeChanges, { text: JSON.stringify(HEAVY), count: 5 });
  console.log(`heavy: a first picture in ${median(first)} ms, the full one in ${median(full)}`);
}
await close();
await browser.close();
