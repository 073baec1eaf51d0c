// Editing in the real page, against the real server.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';

import { launchChromium } from './support/programs.js';
import { PRESET, SCENE, valueOf } from './support/samples.js';
import { eventually, openStudio } from './support/studio.js';

const browser = await launchChromium();
after(() => browser.close());

test('pick a preset, set a parameter, drag a key, undo and redo', async (t) => {
  const { page, field, button, drag, save, close } = await openStudio(browser, { 'a.json': SCENE });
  t.after(close);
  await field('Search presets').fill('rise');
  await page.locator('[data-preset=rise]').scrollIntoViewIfNeeded();
  await page.locator('[data-preset=rise] img').waitFor();
  await page.locator('[data-preset=rise]').click();
  await button('Pause').click();
  await field('Distance').fill('80');
  const named = await save();
  assert.equal(named, SCENE.replace('3 }\n', '3 },\n      "in": "rise:distance=80"\n'));

  const key = page.locator('.track-row').first().locator('.key').last();
  const before = parseFloat((await key.getAttribute('title')) ?? '');
  await drag(key, 60, 0);
  const inline = await save();
  const preset = valueOf(inline).layers[0].in;
  assert.equal(preset.parameters.distance.value, 80);
  assert.ok(preset.tracks[0].keyframes.at(-1).time > before);
  assert.ok(inline.startsWith(named.slice(0, named.indexOf('"rise:'))));

  await page.keyboard.press('ControlOrMeta+z');
  assert.equal(await save(), named);
  await button('Redo').click();
  assert.equal(await save(), inline);
});

test('broken JSON is marked in place, and the last good picture stays until it is mended', async (t) => {
  const { page, field, tab, drag, picture, close } = await openStudio(browser, { 'a.json': SCENE });
  t.after(close);
  await tab('JSON');
  await page.waitForTimeout(500);
  const good = await picture();
  await field('JSON').fill(SCENE.replace('Hello', '😀').replace('tab_size', 'tab_sise'));
  await page.locator('.remark', { hasText: 'Did you mean tab_size?' }).waitFor();
  assert.equal(await page.locator('.marks mark').textContent(), '"tab_sise": 3');
  await field('JSON').fill(SCENE.slice(0, -3));
  await page.locator('.remark', { hasText: 'never closed' }).waitFor();
  assert.equal(await picture(), good);

  await field('JSON').fill(SCENE.replace('Hello', 'Mended'));
  await page.locator('.remark').waitFor({ state: 'hidden' });
  await eventually(async () => assert.notEqual(await picture(), good));
  assert.equal(await field('Text').inputValue(), 'Mended');
  await drag(field('Font size'), 40, 0);
  assert.equal(await field('JSON').inputValue(), SCENE.replace('Hello', 'Mended').replace('80, "tab', '100, "tab'));
});

test('the tracks of a preset file are added, moved, muted, eased and removed', async (t) => {
  const { page, field, tab, button, drag, save, close } = await openStudio(browser, { 'mine.json': PRESET });
  t.after(close);
  const tracks = async () => valueOf(await save()).tracks;
  const label = (/** @type {string} */ name) =>
    page.locator('.track-row .row-label', { hasText: name }).locator('.grow');
  await tab('Design');
  await field('Text').fill('abc');
  assert.equal(await save(), PRESET);

  await label('Rotation').click();
  await eventually(async () => assert.deepEqual(await page.locator('.run').allTextContents(), ['a', 'b', 'c']));
  const starts = await page
    .locator('.run i')
    .evaluateAll((bars) => bars.map((bar) => bar.style.getPropertyValue('--start')));
  assert.deepEqual(starts.map(Number), [0, 0.1, 0.2]);

  await drag(page.locator('[data-handle="0"]'), 0, -42);
  const eased = [
    { time: 0, value: 45, interp: 'cubic-bezier(0.33, 0.83, 0.67, 0.67)' },
    { time: 1, value: 0 },
  ];
  assert.deepEqual((await tracks())[1], { type: 'rotation', keyframes: eased });

  await button('Add a track to Mine').click();
  await page.getByRole('menuitem', { name: 'Blur', exact: true }).click();
  await label('Blur').waitFor();
  await field('Weight').fill('0.5');
  await drag(label('Blur'), 0, -26);
  await button('Mute Opacity').click();
  const summary = (/** @type {JsonObject} */ { type, enabled = true, weight = 1 }) => [type, enabled, weight];
  assert.deepEqual((await tracks()).map(summary), [
    ['opacity', false, 1],
    ['blur', true, 0.5],
    ['rotation', true, 1],
  ]);

  await label('Rotation').click();
  await page.keyboard.press('Home');
  await page.keyboard.press('Shift+ArrowRight');
  await page.keyboard.press('k');
  assert.deepEqual(
    (await tracks())[2].keyframes.map((/** @type {JsonObject} */ key) => key.time),
    [0, 0.333, 1],
  );
  await label('Blur').click();
  await page.keyboard.press('Delete');
  assert.deepEqual((await tracks()).map(summary), [
    ['opacity', false, 1],
    ['rotation', true, 1],
  ]);
  assert.match(await save(), /\/\/ First it appears\./);
});

test('a typed value goes to the key that it was typed for, when another is pressed next', async (t) => {
  const { page, field, save, close } = await openStudio(browser, { 'mine.json': PRESET });
  t.after(close);
  await page.locator('.key').nth(0).click();
  await field('Value').fill('0.25');
  await page.locator('.key').nth(1).click();
  assert.equal(await save(), PRESET.replace('"value": 0 ', '"value": 0.25 '));
});

test('a layer is selected and moved on the canvas', async (t) => {
  const scene = {
    size: [480, 270],
    layers: [
      { text: 'A', style: { font_size: 40 } },
      { rect: [60, 20], position: [100, 50] },
    ],
  };
  const { page, drag, save, close } = await openStudio(browser, { 'a.json': JSON.stringify(scene) });
  t.after(close);
  await drag(page.locator('[data-layer="1"]'), 30, 20);
  await page.locator('.layer-row.chosen', { hasText: 'Rectangle' }).waitFor();
  assert.deepEqual(valueOf(await save()).layers, [scene.layers[0], { rect: [60, 20], position: [130, 70] }]);
});

test('the keys play, pause and step, and the picture follows', async (t) => {
  const scene = SCENE.replace('"text"', '"in": "fade", "duration": 60, "text"');
  const { page, close } = await openStudio(browser, { 'a.json': scene });
  t.after(close);
  const shows = (/** @type {number} */ frame) => page.locator(`.picture[data-route$="/frames/${frame}"]`).waitFor();
  for (const key of ['Home', 'Shift+ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowLeft'])
    await page.keyboard.press(key);
  await shows(11);
  await page.keyboard.press('Space');
  await eventually(async () =>
    assert.match((await page.locator('.picture').getAttribute('data-route')) ?? '', /\/[2-9]\d$/),
  );
  await page.keyboard.press('End');
  await shows(600);
  assert.equal(await page.getByRole('timer').textContent(), '60.00 s600 / 600');
});

test("users' text is never HTML", async (t) => {
  const markup = '<img src=x class=planted>';
  const layer = {
    text: markup,
    in: { name: markup, description: markup, tracks: [{ type: 'scale', name: markup, value: 1 }] },
  };
  const { page, tab, field, close } = await openStudio(browser, {
    [`${markup}.json`]: JSON.stringify({ layers: [layer] }),
  });
  t.after(close);
  await page.locator('.preset-row .row-label').click();
  await page.locator('.track-row', { hasText: markup }).waitFor();
  await tab('JSON');
  await field('JSON').fill(JSON.stringify({ [markup]: 1, layers: [] }));
  await page.locator('.remark', { hasText: markup }).waitFor();
  assert.equal(await page.locator('h1').textContent(), `${markup}.json`);
  assert.equal(await page.locator('.planted').count(), 0);
});

test('a scene opens on its first text, whose variables get fields and name the layer', async (t) => {
  const scene = { size: [320, 180], variables: { who: 'Ada' }, layers: [{ rect: [60, 20] }, { text: '{who}' }] };
  const { page, field, save, close } = await openStudio(browser, { 'a.json': JSON.stringify(scene) });
  t.after(close);
  assert.equal(await page.locator('.layer-row.chosen .grow').textContent(), 'Ada');
  await field('Text').fill('{{{who}}} {year}');
  await field('year').fill('1843');
  await page.locator('.layer-row.chosen', { hasText: '{Ada} 1843' }).waitFor();
  assert.deepEqual(valueOf(await save()).variables, { who: 'Ada', year: '1843' });
});

test('a template opens, and a value goes into its declaration', async (t) => {
  const source = readFileSync(new URL('../../templates/list.json', import.meta.url), 'utf8');
  const { page, tab, field, save, close } = await openStudio(browser, { 'a.json': source });
  t.after(close);
  await page.locator('.picture[data-route]').waitFor();
  await tab('Scene');
  await field('title').fill('Agenda');
  const { title } = JSON.parse(source).variables;
  assert.deepEqual(valueOf(await save()).variables.title, { ...title, default: 'Agenda' });
});

test('Ctrl S saves on a Russian keyboard, and while a dialog is open', async (t) => {
  const { page, field, read, close } = await openStudio(browser, { 'a.json': SCENE });
  t.after(close);
  await field('Text').fill('Привет');
  await page.keyboard.press('ControlOrMeta+e');
  await page.getByText('Save it first').waitFor();
  await page.getByRole('dialog').dispatchEvent('keydown', { key: 'ы', code: 'KeyS', ctrlKey: true });
  await page.getByText('Save it first').waitFor({ state: 'hidden' });
  assert.equal(await read('a.json'), SCENE.replace('Hello', 'Привет'));
});
