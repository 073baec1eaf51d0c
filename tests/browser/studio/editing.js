// Editing in the real page, against the real server.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

import { studioTest } from '../support/browsers.js';
import { PRESET, SCENE, valueOf } from '../support/samples.js';
import { eventually } from '../support/studio.js';

studioTest(
  'pick a preset, set a parameter, drag a key, undo and redo',
  { 'a.json': SCENE },
  async ({ page, field, button, drag, save, showThumbnails }) => {
    await field('Search presets').fill('Retro neon entrance');
    await page.locator('[data-preset=neon-flicker]').waitFor();
    await page.locator('[data-preset=fade]').waitFor({ state: 'hidden' });
    await field('Search presets').fill('rise');
    await showThumbnails();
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
  },
);

studioTest(
  'broken JSON is marked in place, and the last good picture stays until it is mended',
  { 'a.json': SCENE },
  async ({ page, field, setJson, tab, drag, picture }) => {
    await tab('JSON');
    const good = await picture();
    await setJson(SCENE.replace('Hello', '😀').replace('tab_size', 'tab_sise'));
    await page.locator('.remark', { hasText: 'Did you mean tab_size?' }).waitFor();
    assert.equal(await page.locator('.code-editor mark').textContent(), '"tab_sise": 3');
    await setJson(SCENE.slice(0, -3));
    await page.locator('.remark', { hasText: 'never closed' }).waitFor();
    assert.equal(await picture(), good);

    await setJson(SCENE.replace('Hello', 'Mended'));
    await page.locator('.remark').waitFor({ state: 'hidden' });
    await eventually(async () => assert.notEqual(await picture(), good));
    assert.equal(await field('Text').inputValue(), 'Mended');
    await drag(field('Font size'), 40, 0);
    assert.equal(
      (await page.locator('.cm-line').allTextContents()).join('\n'),
      SCENE.replace('Hello', 'Mended').replace('80, "tab', '100, "tab'),
    );
  },
);

studioTest(
  'the tracks of a preset file are added, moved, muted, eased and removed',
  { 'mine.json': PRESET },
  async ({ page, field, tab, button, drag, save }) => {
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
  },
);

studioTest(
  'a typed value goes to the key that it was typed for, when another is pressed next',
  { 'mine.json': PRESET },
  async ({ page, field, save }) => {
    await page.locator('.key').nth(0).click();
    await field('Value').fill('0.25');
    await page.locator('.key').nth(1).click();
    assert.equal(await save(), PRESET.replace('"value": 0 ', '"value": 0.25 '));
  },
);

const PLACED = {
  size: [480, 270],
  layers: [
    { text: 'A', style: { font_size: 40 } },
    { rect: [60, 20], position: [100, 50] },
  ],
};

studioTest(
  'a layer is selected and moved on the canvas',
  { 'a.json': JSON.stringify(PLACED) },
  async ({ page, drag, save }) => {
    await drag(page.locator('[data-layer="1"]'), 30, 20);
    await page.locator('.layer-row.chosen', { hasText: 'Rectangle' }).waitFor();
    assert.deepEqual(valueOf(await save()).layers, [PLACED.layers[0], { rect: [60, 20], position: [130, 70] }]);
  },
);

const LONG = SCENE.replace('"text"', '"in": "fade", "duration": 60, "text"');

studioTest('the keys play, pause and step, and the picture follows', { 'a.json': LONG }, async ({ page }) => {
  const shows = (/** @type {number} */ frame) => page.locator(`.picture[data-route$="/frames/${frame}"]`).waitFor();
  for (const key of ['Home', 'Shift+ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowLeft'])
    await page.keyboard.press(key);
  await shows(11);
  await page.keyboard.press('Space');
  await eventually(async () =>
    assert.match((await page.locator('.picture').getAttribute('data-route')) ?? '', /\/([2-9]\d|\d{3})$/),
  );
  await page.keyboard.press('End');
  await shows(600);
  assert.equal(await page.getByRole('timer').textContent(), '60.00 s600 / 600');
});

const MARKUP = '<img src=x class=planted>';
const HOSTILE = {
  text: MARKUP,
  in: { name: MARKUP, description: MARKUP, tracks: [{ type: 'scale', name: MARKUP, value: 1 }] },
};

studioTest(
  "users' text is never HTML",
  {
    [`${MARKUP}.json`]: JSON.stringify({ layers: [HOSTILE] }),
  },
  async ({ page, tab, setJson }) => {
    await page.locator('.preset-row .row-label').click();
    await page.locator('.track-row', { hasText: MARKUP }).waitFor();
    await tab('JSON');
    await setJson(JSON.stringify({ [MARKUP]: 1, layers: [] }));
    await page.locator('.remark', { hasText: MARKUP }).waitFor();
    assert.equal(await page.locator('h1').textContent(), `${MARKUP}.json`);
    assert.equal(await page.locator('.planted').count(), 0);
  },
);

const VARIABLE = { size: [320, 180], variables: { who: 'Ada' }, layers: [{ rect: [60, 20] }, { text: '{who}' }] };

studioTest(
  'a scene opens on its first text, whose variables get fields and name the layer',
  { 'a.json': JSON.stringify(VARIABLE) },
  async ({ page, field, save }) => {
    assert.equal(await page.locator('.layer-row.chosen .grow').textContent(), 'Ada');
    await field('Text').fill('{{{who}}} {year}');
    await field('year').fill('1843');
    await page.locator('.layer-row.chosen', { hasText: '{Ada} 1843' }).waitFor();
    assert.deepEqual(valueOf(await save()).variables, { who: 'Ada', year: '1843' });
  },
);

const TEMPLATE = readFileSync(new URL('../../../templates/list.json', import.meta.url), 'utf8');

studioTest(
  'a template opens, and a value goes into its declaration',
  { 'a.json': TEMPLATE },
  async ({ page, tab, field, save }) => {
    await page.locator('.picture[data-route]').waitFor();
    await tab('Scene');
    await field('title').fill('Agenda');
    const { title } = JSON.parse(TEMPLATE).variables;
    assert.deepEqual(valueOf(await save()).variables.title, { ...title, default: 'Agenda' });
  },
);

studioTest(
  'Ctrl S saves on a Russian keyboard, and while a dialog is open',
  { 'a.json': SCENE },
  async ({ page, field, read }) => {
    await field('Text').fill('Привет');
    await page.keyboard.press('ControlOrMeta+e');
    await page.getByText('Save it first').waitFor();
    await page.getByRole('dialog').dispatchEvent('keydown', { key: 'ы', code: 'KeyS', ctrlKey: true });
    await page.getByText('Save it first').waitFor({ state: 'hidden' });
    assert.equal(await read('a.json'), SCENE.replace('Hello', 'Привет'));
  },
);

const range = [{ end: 0.5 }, { shape: 'circle', mode: 'max' }];
const key = { time: 0, value: { expression: '9 * index' } };
const tracks = [{ type: 'rotation', keyframes: [key], duration: 1, range }];
const layers = [{ text: 'Hello', opacity: { expression: '1 - t / 2' }, in: { tracks } }];

studioTest(
  'edit an expression, beside a list of ranges and a layer that has its own',
  {
    'a.json': JSON.stringify({ size: [480, 270], layers }),
  },
  async ({ page, field, picture, save }) => {
    await page.locator('.preset-row .row-label').first().click();
    await page.locator('.track-row .row-label').first().click();
    const second = page.getByRole('group', { name: 'Range 2' });
    assert.equal(await field('To').first().inputValue(), '0.5');
    assert.deepEqual(await second.getByRole('button', { name: /^(Combine|Shape)$/ }).allTextContents(), [
      'Max',
      'Circle',
    ]);
    const before = await picture();
    await field('Formula').fill('-20 * index');
    await field('Formula').press('Enter');
    await eventually(async () => assert.notEqual(await picture(), before));
    key.value.expression = '-20 * index';
    assert.deepEqual(valueOf(await save()).layers, layers);
  },
);

studioTest(
  'a search puts the preset of that name first, and tells entrances from exits',
  { 'a.json': SCENE },
  async ({ page, field }) => {
    const cards = page.locator('[data-preset]:visible');
    const first = await cards.first().innerText();
    await field('Search presets').fill('pop');
    await eventually(async () => assert.match(await cards.first().innerText(), /^\s*Pop\s+Entrance$/));
    assert.match(await page.locator('[data-preset=party-popper]').innerText(), /Exit$/);
    await field('Search presets').fill('');
    await eventually(async () => assert.equal(await cards.first().innerText(), first));
  },
  { only: 'chromium' },
);
