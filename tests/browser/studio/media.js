// Files that are dropped or chosen, and files that the scene names.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFile, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';

import { studioTest } from '../support/browsers.js';
import { repository } from '../support/programs.js';
import { LOGO, sceneOf, steps } from '../support/scenes.js';
import { eventually } from '../support/studio.js';

const SERIF = await readFile(join(repository, 'tests/fonts/serif.ttf'));
const TEXT = { text: 'Hello', style: { font_size: 40 } };

/**
 * @param {string} source One of ffmpeg's own.
 * @param {string[]} output
 */
async function generated(source, ...output) {
  const args = ['-v', 'error', '-f', 'lavfi', '-i', source, ...output, '-'];
  return (await promisify(execFile)('ffmpeg', args, { encoding: 'buffer' })).stdout;
}

/** Silence, and from 1 s to 2 s a tone. */
const SOUND = await generated('aevalsrc=gte(t\\,1)*sin(2*PI*440*t):s=8000:d=2', '-f', 'flac');
const VIDEO = await generated('color=blue:s=64x36:r=10:d=2', '-c:v', 'libvpx', '-f', 'webm');

studioTest(
  'a logo, a font, a sound and a video are saved beside the scene, over no other file, and put to use',
  { ...sceneOf([TEXT], { duration: 2 }), 'logo.svg': 'theirs' },
  async (studio) => {
    const { page, folder, read, button } = studio;
    const { drop, row, scene, placeOf } = steps(studio);
    await drop('serif.ttf', SERIF);
    await page.getByText('The text is now in serif.ttf.').waitFor();
    await drop('logo.svg', LOGO, [100, 60]);
    await row('logo-2.svg').waitFor();
    assert.deepEqual(await placeOf(1), [55, 38, 90, 45]);
    await drop('broken.png', LOGO);
    await page.getByText(/^broken.png was not added/).waitFor();

    await drop('tone.flac', SOUND);
    const isLoud = (/** @type {number} */ x) =>
      page
        .locator('.waveform .levels')
        .evaluate((path, x) => /** @type {SVGPathElement} */ (path).isPointInFill(new DOMPoint(x, 50)), x);
    assert.deepEqual([await isLoud(0.25), await isLoud(0.75)], [false, true]);

    await button('Add media: a font, a sound or a video').press('Enter');
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('menuitem', { name: 'Video to work over…' }).press('Enter');
    await (await chooser).setFiles({ name: 'clip.webm', mimeType: 'video/webm', buffer: VIDEO });
    await page.getByText('clip.webm now plays behind the preview.').waitFor();
    await page.keyboard.press('End');
    const time = () => page.locator('video').evaluate((video) => /** @type {HTMLVideoElement} */ (video).currentTime);
    await eventually(async () => assert.equal(Math.floor((await time()) * 10), 19));

    const { layers, audio } = await scene();
    assert.deepEqual([layers[0].style.font, layers[1].image.path, audio], ['serif.ttf', 'logo-2.svg', 'tone.flac']);
    assert.deepEqual(await readdir(folder), [
      'a.json',
      'clip.webm',
      'logo-2.svg',
      'logo.svg',
      'serif.ttf',
      'tone.flac',
    ]);
    assert.deepEqual([await read('logo.svg'), await read('logo-2.svg')], ['theirs', LOGO]);
  },
);

const preset = (/** @type {number} */ scale) =>
  JSON.stringify({ phase: 'loop', tracks: [{ type: 'scale', value: scale, duration: 1 }] });

studioTest(
  'in another folder, thumbnails are in the font beside the scene, and the preview follows a changed preset',
  {
    'brand/a.json': sceneOf([{ ...TEXT, style: { font: 'serif.ttf', font_size: 40 }, loop: 'mine.json' }])['a.json'],
    'brand/serif.ttf': SERIF,
    'brand/mine.json': preset(1),
  },
  async (studio) => {
    const { page, picture, write } = studio;
    const before = await picture();
    await write('brand/mine.json', preset(1.5));
    await eventually(async () => assert.notEqual(await picture(), before));

    await studio.field('Search presets').fill('blur-in');
    await studio.showThumbnails();
    const thumbnail = page.locator('[data-preset=blur-in] img').first();
    const pixels = () =>
      thumbnail.evaluate((image) => {
        const canvas = Object.assign(document.createElement('canvas'), { width: 240, height: 120 });
        const strip = /** @type {HTMLImageElement} */ (image);
        canvas.getContext('2d')?.drawImage(strip, 0, 120 - strip.naturalHeight);
        return [...(canvas.getContext('2d')?.getImageData(0, 0, 240, 120).data ?? [])].filter(Boolean).length;
      });
    const inSerif = await pixels();
    assert.ok(inSerif > 1000);
    await steps(studio).choose('Font', 'Inter');
    await eventually(async () => assert.notEqual(await pixels(), inSerif));
  },
);

studioTest(
  'the export says when a format leaves out the sound, and breaks no flag of its command',
  { ...sceneOf([TEXT], { duration: 2, audio: 'tone.flac', variants: { tall: {} } }), 'tone.flac': SOUND },
  async ({ page, tab, settled }) => {
    await tab('Tall');
    await settled();
    await page.keyboard.press('ControlOrMeta+e');
    await page.getByText('This format leaves out the sound.').waitFor();
    await tab('MP4');
    await page.getByText('This format leaves out the sound.').waitFor({ state: 'hidden' });
    const command = page.locator('.command code', { hasText: '--output a-tall.mp4' });
    const lines = await command.evaluate((code) => {
      code.style.maxWidth = '9ch';
      return [...code.children].map((flag) => flag.getClientRects().length);
    });
    assert.deepEqual(lines, [1, 1, 1]);
  },
  { only: 'chromium' },
);
