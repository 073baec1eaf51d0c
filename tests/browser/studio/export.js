// Exports from the page, against the command line's.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFile, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';

import { studioTest } from '../support/browsers.js';
import { kinetype, repository, run } from '../support/programs.js';
import { PRESET, SCENE } from '../support/samples.js';

/** @import { Studio } from '../support/browsers.js' */

/**
 * @param {Studio} studio
 * @param {string} target
 */
async function startExport({ page, tab }, target) {
  if (!(await page.getByRole('dialog').isVisible())) await page.keyboard.press('ControlOrMeta+e');
  await tab(target);
  await page.getByRole('dialog').getByRole('button', { name: 'Export', exact: true }).click();
}

/** @param {Studio} studio */
async function runCopiedCommand({ page, folder, button }) {
  await button('Copy the command line').click();
  const command = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(await page.locator('.command code').innerText(), command);
  await promisify(execFile)('sh', ['-c', `kinetype() { "$0" "$@"; }; ${command}`, kinetype], { cwd: folder });
}

/**
 * In the page: a PNG file as a canvas holds it.
 * @param {number[]} bytes
 */
async function throughCanvas(bytes) {
  const bitmap = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
  const canvas = Object.assign(document.createElement('canvas'), { width: bitmap.width, height: bitmap.height });
  canvas.getContext('2d')?.drawImage(bitmap, 0, 0);
  return canvas.toDataURL();
}

/** @param {string} folder */
async function filesIn(folder) {
  return Promise.all((await readdir(folder)).map(async (name) => [name, await readFile(join(folder, name))]));
}

studioTest(
  "the export and the preview equal the command line's for the saved file",
  { 'a.json': SCENE },
  async (studio) => {
    const { page, folder, button } = studio;
    await page.locator('[data-preset=pop]').click();
    await button('Pause').click();
    await studio.drag(page.locator('.track-row .key').last(), -40, 0);
    await studio.save();
    await run(['render', '--scene', 'a.json', '-o', 'expected/'], folder);

    await startExport(studio, 'PNG sequence');
    await page.locator('.export-done').waitFor();
    const expected = await filesIn(join(folder, 'expected'));
    assert.ok(expected.length > 5);
    assert.deepEqual(await filesIn(join(folder, 'a')), expected);

    await startExport(studio, 'PNG sequence');
    await button('Replace').waitFor();
    await page.keyboard.press('Escape');
    for (const key of ['Home', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
    await page.locator('.picture[data-route$="/frames/2"]').waitFor();
    const frame = await readFile(join(folder, 'expected/frame_0002.png'));
    assert.equal(await studio.picture(), await page.evaluate(throughCanvas, [...frame]));
  },
);

studioTest(
  "the copied command line gives a preset's export, whatever its text holds",
  { 'my preset.json': PRESET },
  async (studio) => {
    const { page, folder, field, tab } = studio;
    await tab('Design');
    await field('Text').fill("-it's $HOME {x} {\nمرحبا");
    await field('Font size').fill('40');
    await page.getByRole('switch', { name: 'Shadow' }).click();
    await tab('Scene');
    for (const [name, value] of [
      ['Size W', '320'],
      ['Size H', '90'],
      ['Frame rate', '5'],
    ]) {
      await field(name).fill(value);
      await field(name).press('Enter');
    }
    await startExport(studio, 'APNG');
    await page.locator('.export-done').waitFor();
    await rename(join(folder, 'my preset.apng'), join(folder, 'from-the-page'));

    await runCopiedCommand(studio);
    assert.deepEqual(await readFile(join(folder, 'my preset.apng')), await readFile(join(folder, 'from-the-page')));
  },
);

studioTest(
  "the copied command line gives a scene's export",
  { 'a.json': SCENE.replace('"text"', '"in": "fade", "text"') },
  async (studio) => {
    const { page, folder } = studio;
    for (const target of ['GIF', 'ProRes', 'Lottie']) {
      await startExport(studio, target);
      await page.locator('.export-done').waitFor();
      const fromThePage = await filesIn(folder);
      await rm(join(folder, `a${await page.locator('.export .affix').textContent()}`));
      await runCopiedCommand(studio);
      assert.deepEqual(await filesIn(folder), fromThePage, target);
    }
  },
);

const TILE = await readFile(join(repository, 'tests/version-1/tile.png'));
const ON_TILE = JSON.stringify({ background: 'a.png', size: [64, 64], layers: [{ text: 'a' }] });

studioTest(
  "an export does not offer to replace the scene's own picture",
  { 'a.json': ON_TILE, 'a.png': TILE },
  async (studio) => {
    const { page, folder } = studio;
    const before = await filesIn(folder);
    await startExport(studio, 'PNG still');
    await page.locator('.export-failed', { hasText: 'would destroy the input' }).waitFor();
    assert.deepEqual(await filesIn(folder), before);
  },
);

studioTest(
  'a name that cannot be used says why, and leaves no command to copy',
  { 'a.json': SCENE },
  async ({ page, field, button }) => {
    await page.keyboard.press('ControlOrMeta+e');
    await field('Name').fill('a/b');
    await page.locator('.export-failed', { hasText: 'cannot name an export' }).waitFor();
    assert.ok(await button('Copy the command line').isDisabled());
    await field('Name').fill('b');
    await page.locator('.command', { hasText: '--output b/' }).waitFor();
    assert.ok(await button('Copy the command line').isEnabled());
  },
);

const LONG = SCENE.replace('"text"', '"loop": "wave", "duration": 9000, "text"');

studioTest(
  'an export shows its progress, and leaves no unfinished file after Cancel or Ctrl-C',
  { 'a.json': LONG },
  async (studio) => {
    const { page, folder, button } = studio;
    await startExport(studio, 'PNG sequence');
    await page.getByText(/^Frame [1-9]\d* of 9000\d$/).waitFor();
    await button('Cancel').click();
    await page.locator('.export-cancelled').waitFor();
    const frames = await readdir(join(folder, 'a'));
    assert.ok(frames.includes('frame_0000.png'));
    // The journal is what `--resume` goes on from.
    for (const name of frames) assert.match(name, /^frame_\d+\.png$|\.resume$/);

    await startExport(studio, 'APNG');
    await button('Cancel').waitFor();
    assert.equal(await studio.interrupt(), 0);
    assert.deepEqual(await readdir(folder), ['a', 'a.json']);
    assert.deepEqual(await readdir(join(folder, 'a')), frames);
  },
);
