// The page and its file, which other programs change too.

import assert from 'node:assert/strict';
import { readdir } from 'node:fs/promises';

import { studioTest } from '../support/browsers.js';
import { run } from '../support/programs.js';
import { SCENE } from '../support/samples.js';
import { eventually } from '../support/studio.js';

const saying = (/** @type {string} */ text) => SCENE.replace('Hello', text);

studioTest('without a file, the first save makes a scene that renders', {}, async ({ folder, save }) => {
  assert.deepEqual(await readdir(folder), []);
  await save();
  assert.deepEqual(await readdir(folder), ['title.json']);
  await run(['render', '--scene', 'title.json', '--frames', '0', '--format', 'null'], folder);
});

studioTest(
  'an outside change is loaded, and can be undone',
  { 'a.json': SCENE },
  async ({ page, field, button, picture, write }) => {
    const before = await picture();
    await write('a.json', saying('Theirs'));
    await eventually(async () => assert.equal(await field('Text').inputValue(), 'Theirs'));
    await eventually(async () => assert.notEqual(await picture(), before));
    assert.equal(await page.locator('.file-state').textContent(), 'Saved');
    await button('Undo').click();
    assert.equal(await field('Text').inputValue(), 'Hello');
  },
);

studioTest(
  'a save never replaces an outside change until the user says so',
  { 'a.json': SCENE },
  async ({ field, button, read, write, save }) => {
    await field('Text').fill('Mine');
    await write('a.json', saying('Theirs'));
    assert.equal(await save(), saying('Theirs'));
    await button('Save mine').waitFor();
    assert.deepEqual([await save(), await field('Text').inputValue()], [saying('Theirs'), 'Mine']);
    await button('Save mine').click();
    await eventually(async () => assert.equal(await read('a.json'), saying('Mine')));

    await field('Text').fill('Mine again');
    await write('a.json', saying('Theirs again'));
    await button('Load theirs').click();
    assert.equal(await field('Text').inputValue(), 'Theirs again');
  },
);

studioTest(
  'unsaved work survives a reload, and so does the knowledge of what it started from',
  { 'a.json': SCENE },
  async ({ page, field, button, read, write, save }) => {
    await field('Text').fill('Unsaved');
    await page.reload();
    assert.deepEqual([await field('Text').inputValue(), await read('a.json')], ['Unsaved', SCENE]);

    await write('a.json', saying('Theirs'));
    await page.reload();
    await button('Load theirs').waitFor();
    assert.deepEqual([await field('Text').inputValue(), await save()], ['Unsaved', saying('Theirs')]);
  },
);

studioTest(
  'a file that is broken from the start opens, to be mended',
  { 'a.json': '{ "layers": [' },
  async ({ page, setJson, button, save }) => {
    await button('Show').click();
    await setJson(SCENE);
    await page.locator('.picture[data-route]').waitFor();
    assert.equal(await save(), SCENE);
  },
  { isDirect: true },
);
