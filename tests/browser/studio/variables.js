// Templates and their form, variables, and variants.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

import { studioTest } from '../support/browsers.js';
import { run } from '../support/programs.js';
import { sceneOf, steps } from '../support/scenes.js';

/** 1280×720 at a zoom of 200%. */
const ZOOMED = { viewport: { width: 640, height: 360 } };

studioTest(
  'by keyboard and at 200% zoom, a moving template is chosen, filled in and exported',
  {},
  async ({ page, field, button, tab, folder, showThumbnails }) => {
    await field('Search templates').fill('two plates');
    await showThumbnails();
    const card = page.locator('[data-template=lower-third]');
    await card.waitFor();
    // The tests' browsers ask for less motion, so only the card with the focus moves.
    await page.keyboard.press('Tab');
    await page.waitForFunction((each) => each?.getAnimations({ subtree: true }).length, await card.elementHandle());
    await page.keyboard.press('Enter');
    await page.locator('[aria-label=Name]:focus').waitFor();
    await page.keyboard.type('Grace');
    await page.keyboard.press('Tab');
    await field('Role').fill('Admiral');
    await page.getByRole('radio', { name: 'Main' }).press('ArrowRight');
    for (const part of [page.locator('.picture'), button('Export…'), page.getByRole('radio', { name: 'Square' })]) {
      const box = await part.boundingBox();
      assert.ok(box && box.x + box.width <= 640 && box.y + box.height <= 360 && box.height > 20, JSON.stringify(box));
    }

    await button('Export…').press('Enter');
    await tab('PNG still');
    await page.getByRole('dialog').getByRole('button', { name: 'Export', exact: true }).press('Enter');
    await page.locator('.export-done').waitFor();
    assert.match((await page.locator('.command code').textContent()) ?? '', / --variant tall /);
    const values = ['--set', 'name=Grace', '--set', 'role=Admiral', '--variant', 'tall'];
    await run(['render', '--scene', 'lower-third', ...values, '-o', 'expected.png'], folder);
    const [ours, expected] = await Promise.all(
      ['title-tall.png', 'expected.png'].map((name) => readFile(join(folder, name))),
    );
    assert.ok(ours.equals(expected));
  },
  ZOOMED,
);

const TEXT = { text: 'Ada', style: { font_size: 40, color: '#ff0000' }, position: [100, 100] };

studioTest(
  'a field is bound to a new variable, which is renamed, filled in and deleted',
  sceneOf([TEXT]),
  async (studio) => {
    const { page, field, button, tab } = studio;
    const { type, scene, choose } = steps(studio);
    await field('Colour').press('Alt+v');
    await page.getByRole('menuitem', { name: 'New variable' }).click();
    await choose('Bind Text to a variable', 'New variable');
    await type('Colour', '#00ff00');
    await tab('Scene');
    await button('Declaration of colour').click();
    await type('Variable name', 'brand');
    await type('Variable label', 'Brand');
    await tab('Form');
    await field('Text').fill('Grace');
    const bound = await scene();
    assert.deepEqual(bound.variables, {
      brand: { type: 'color', default: '#00ff00', label: 'Brand' },
      text: { type: 'text', default: 'Grace', label: 'Text' },
    });
    assert.deepEqual(bound.layers, [{ ...TEXT, text: '{text}', style: { font_size: 40, color: '{brand}' } }]);

    await tab('Editor');
    await button('Delete the variable').click();
    const { variables, layers } = await scene();
    assert.deepEqual([Object.keys(variables), layers[0].style.color], [['text'], '#00ff00']);
  },
);

const VARIED = sceneOf([TEXT], { variants: { small: { size: [320, 180] } } });

studioTest('a variant is shown in one click, and takes places but not colours', VARIED, async (studio) => {
  const { page, tab, drag } = studio;
  const { type, scene, box, settled, choose, open } = steps(studio);
  await tab('Small');
  await page.locator('.picture[width="320"]').waitFor();
  await settled();
  await drag(box(0), -30, 30);
  await type('Colour', 'blue');
  const { layers, variants } = await scene();
  assert.deepEqual(layers, [{ ...TEXT, id: 'text-1', style: { font_size: 40, color: 'blue' } }]);
  assert.deepEqual(variants.small.layers, { 'text-1': { position: [70, 130] } });

  await tab('Main');
  await choose('Group the selected layers', 'Group');
  await choose('Repeat for', 'For each item of a new list');
  await studio.field('items 2').fill('Deux');
  await settled();
  assert.equal(await box('0,0').count(), 3);
  await steps(studio).pick('{item}');
  await open('Later texts');
  await studio.button('Add a later text').click();
  await page.keyboard.type('Then');
  await choose('Change', 'Morph');
  const repeated = await scene();
  assert.deepEqual(repeated.variables.items.default, ['One', 'Deux', 'Three']);
  assert.deepEqual([repeated.layers[0].group[0].then, repeated.layers[0].group[0].change], [['Then'], 'morph']);
});

studioTest('a section that is opened at the foot of the panel comes into view', sceneOf([TEXT]), async (studio) => {
  const summary = studio.page.locator('summary', { hasText: 'Later texts' });
  await steps(studio).pick(TEXT.text);
  await summary.evaluate((element) => element.scrollIntoView({ block: 'end' }));
  await summary.click();
  const add = await studio.button('Add a later text').elementHandle();
  await studio.page.waitForFunction((button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    return button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  }, add);
});
