// Measures how soon a change is seen, and how fast a 1080p title plays. Run it on an optimized build.

import { launchChromium } from './support/programs.js';
import { openStudio } from './support/studio.js';

const CHANGES = 40;
const PLAY_SECONDS = 6;
const TITLE = {
  size: [1920, 1080],
  fps: 30,
  duration: PLAY_SECONDS + 1,
  layers: [{ text: 'The quick brown fox jumps over', style: { font_size: 110 }, in: 'rise', loop: 'wave' }],
};

/**
 * In the page: the ms from each edit of the text until the browser starts the frame that holds its picture.
 * @param {number} count
 */
async function timeChanges(count) {
  const [area, picture] = [document.querySelector('.text-area'), document.querySelector('.picture')];
  if (!(area instanceof HTMLTextAreaElement) || !picture) throw new Error('the page is not ready');
  const times = [];
  for (let change = 0; change < count; change += 1) {
    const shown = new Promise((resolve) => new MutationObserver(resolve).observe(picture, { attributes: true }));
    const start = performance.now();
    area.value = `The quick brown fox jumps ${1000 + change}`;
    area.dispatchEvent(new Event('input'));
    await shown;
    await new Promise(requestAnimationFrame);
    times.push(performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return times.sort((a, b) => a - b);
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

const browser = await launchChromium();
for (const [width, height] of [
  [1280, 720],
  [1920, 1080],
]) {
  const { page, close } = await openStudio(browser, { 'a.json': JSON.stringify(TITLE) }, { width, height });
  await page.waitForTimeout(2000);
  const times = await page.evaluate(timeChanges, CHANGES);
  await page.waitForTimeout(1500);
  await page.keyboard.press('Home');
  await page.keyboard.press('Space');
  const rate = (await page.evaluate(countPictures, PLAY_SECONDS)) / PLAY_SECONDS;
  const [median, slowest] = [times[CHANGES / 2], times[CHANGES - 1]].map(Math.round);
  console.log(`${width}×${height}: a change shows in ${median} ms (slowest ${slowest}); ${rate.toFixed(1)} fps`);
  await close();
}
await browser.close();
