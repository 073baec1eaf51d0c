// Work is never lost: not with a tab, the file, or the server.

import assert from 'node:assert/strict';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';

import { studioTest } from '../support/browsers.js';
import { SCENE } from '../support/samples.js';
import { eventually } from '../support/studio.js';

studioTest(
  'a closed tab leaves its work to the next, whatever other tabs do',
  { 'a.json': SCENE },
  async ({ page, url, field, button }) => {
    const other = await page.context().newPage();
    await other.goto(url);
    await other.getByRole('textbox', { name: 'Text', exact: true }).fill('From the other tab');
    await page.bringToFront();
    await page.reload();
    assert.equal(await field('Text').inputValue(), 'Hello');
    await other.close();
    await button('Next frame').click();
    await eventually(async () => {
      await page.reload();
      assert.equal(await field('Text').inputValue(), 'From the other tab');
    });
  },
);

studioTest(
  'a broken text is saved only if the user says so, and a deleted file keeps its text',
  { 'a.json': SCENE },
  async ({ page, folder, setJson, button, tab, press, read }) => {
    await rm(join(folder, 'a.json'));
    await page.reload();
    await page.locator('.notice', { hasText: /^a\.json was deleted/ }).waitFor();
    await button('Save it again').click();
    await eventually(async () => assert.equal(await read('a.json'), SCENE));

    await tab('JSON');
    await setJson('{ "layers": 1');
    await press('Control+s');
    await button('Keep editing').waitFor();
    await press('Enter');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    assert.equal(await read('a.json'), SCENE);
    await press('Meta+s');
    await button('Save anyway').click();
    await eventually(async () => assert.equal(await read('a.json'), '{ "layers": 1'));
  },
);

studioTest(
  'after a restart the old tab says so, and a new file offers the unsaved work',
  {},
  async (studio) => {
    const { page, field, button, press, write } = studio;
    await write('title.json', SCENE);
    await eventually(async () => assert.equal(await field('Text').inputValue(), 'Hello'));
    await field('Text').fill('Unsaved');
    const url = await studio.restart();
    const told = page.getByRole('dialog', { name: 'The studio was restarted' });
    await told.waitFor();
    await press('Escape', 'Escape');
    await told.waitFor();

    await page.goto(url);
    await page.locator('h1', { hasText: 'title-2.json' }).waitFor();
    await button('Restore').click();
    assert.equal(await field('Text').inputValue(), 'Unsaved');
  },
  { isDirect: true },
);
