// Keys and durations, and the controls for all else that a preset holds.

import assert from 'node:assert/strict';

import { studioTest } from '../support/browsers.js';
import { run } from '../support/programs.js';
import { PRESET, valueOf } from '../support/samples.js';
import { eventually } from '../support/studio.js';

/** @import { Studio } from '../support/browsers.js' */

/** @param {JsonObject} presets */
function sceneWith(presets) {
  const layers = [{ text: 'Hi', style: { font_size: 40 }, ...presets }];
  return { 'a.json': JSON.stringify({ size: [160, 90], fps: 10, duration: 6, layers }) };
}

/**
 * @param {Studio} studio
 * @param {...string} names Those of a preset's row, and then a track's.
 */
async function open({ page }, ...names) {
  for (const name of names) await page.locator('.row-label .grow').getByText(name, { exact: true }).click();
}

/** @param {{ keyframes: { time: number }[] }} track */
const timesOf = (track) => track.keyframes.map(({ time }) => time);

studioTest(
  'a duration stretches keys, and the last key goes where it is dragged',
  sceneWith({ in: 'rise' }),
  async (studio) => {
    const { page, enter, press, save, drag } = studio;
    const preset = async () => valueOf(await save()).layers[0].in;
    await open(studio, 'Rise', 'Opacity');
    await enter('Duration', '1.6');
    assert.deepEqual(timesOf((await preset()).tracks[0]), [0, 0.8]);

    const key = page.locator('.track-row').last().locator('.key').last();
    const x = async () => (await key.boundingBox())?.x ?? 0;
    const [start, pull] = [await x(), ((await page.locator('.layer-bar').boundingBox())?.width ?? 0) / 4];
    await drag(key, pull, 0);
    await eventually(async () => assert.ok(Math.abs((await x()) - start - pull) < 2));
    const dragged = await preset();
    assert.equal(dragged.tracks[1].duration, 2.3);

    await press('End', 'k');
    assert.equal((await preset()).tracks[1].duration, 5.9);
    await press('Delete');
    assert.deepEqual(await preset(), dragged);

    const lane = await page.locator('.track-row .lane').first().boundingBox();
    assert.ok(lane);
    await studio.doubleClick(() => page.mouse.dblclick(lane.x + pull * 0.8, lane.y + 12));
    assert.equal((await preset()).tracks[0].keyframes.length, 3);
  },
);

studioTest("a preset's settings work, or say why not", sceneWith({ in: 'rise', in_duration: 2 }), async (studio) => {
  const { page, enter, choose, save } = studio;
  await open(studio, 'Rise');
  await enter('Speed', '2');
  assert.deepEqual(valueOf(await save()).layers[0], valueOf(sceneWith({ in: 'rise:speed=2' })['a.json']).layers[0]);
  await page.getByText('All tracks').click();
  await choose('Easing', 'Ease out back');
  assert.deepEqual((await save()).match(/ease_\w+/g), ['ease_out_back']);
  await open(studio, 'Translation');
  await enter('Value Y', '70');
  await open(studio, 'Rise');
  assert.match(await page.locator('.note.warning:visible').innerText(), /Type \$distance/);
});

studioTest(
  'keys in a loop stay in its period and in order, and new motion suits its preset',
  sceneWith({ in: 'typewriter', loop: 'wave' }),
  async (studio) => {
    const { page, folder, enter, choose, press, save } = studio;
    const times = async () => timesOf(valueOf(await save()).layers[0].loop.tracks[0]);
    await open(studio, 'Wave', 'Translation');
    await press('Home', ...Array(5).fill('Shift+ArrowRight'), ...Array(5).fill('ArrowLeft'), 'k', 'k');
    assert.deepEqual(await times(), [0, 0.5, 1, 2]);
    await enter('Key time', '1.5');
    assert.deepEqual(await times(), [0, 1, 1.5, 2]);

    await choose('Add a track to Wave', 'Rotation');
    await open(studio, 'Typewriter', 'Opacity');
    await choose('By unit', 'Wiggle');
    const { loop } = valueOf(await save()).layers[0];
    assert.deepEqual([loop.tracks[2].loop, timesOf(loop.tracks[2])], ['ping_pong', [0, 1]]);
    assert.doesNotMatch((await run(['check', 'a.json'], folder)).stderr, /warning/i);
    assert.equal(await page.locator('.notice:visible').count(), 0);
  },
);

studioTest('ranges, formulas, pieces and copies are made with controls', { 'mine.json': PRESET }, async (studio) => {
  const { page, folder, button, enter, choose, save } = studio;
  await page.locator('summary', { hasText: 'Pieces' }).click();
  await page.getByRole('switch', { name: 'Cut into pieces' }).click();
  await choose('Shape', 'Grid');
  await enter('Gravity Y', '900');
  await page.locator('summary', { hasText: 'Copies' }).click();
  await button('Add a set of copies').click();
  await enter('Colour 1', 'ff0000');
  await choose('Add a step from copy to copy', 'Translation');
  await choose('By unit', 'Expression');
  await enter('Formula Y', '9 * t');

  await open(studio, 'Rotation');
  await button('Add a range').click();
  await choose('Animate offset', 'From and to');
  await enter('Offset at last', '1');
  await button('Add a range').click();
  await choose('Combine', 'Subtract');
  const { pieces, copies, tracks } = valueOf(await save());
  assert.deepEqual([pieces.shape, pieces.gravity], ['grid', [0, 900]]);
  assert.deepEqual(
    [copies[0].colors, copies[0].tracks],
    [['#ff0000'], [{ type: 'translation', value: { expression: [6, '9 * t'] } }]],
  );
  assert.deepEqual(tracks[1].range, [
    { end: 0.5, offset: { from: 0, to: 1 } },
    { start: 0.5, mode: 'subtract' },
  ]);
  await run(['check', 'mine.json'], folder);

  await page.locator('.layer-row .grow').click();
  await page.getByText('Only for the preview').waitFor();
});

studioTest('a parameter is declared, used and renamed', { 'mine.json': PRESET }, async (studio) => {
  const { page, folder, button, enter, choose, save } = studio;
  await page.getByText('Define parameters').click();
  await choose('Add a parameter', 'Number');
  await enter('Default', '30');
  await open(studio, 'Rotation');
  await enter('Value', '-$amount');
  await open(studio, 'Mine');
  assert.ok(await button('Remove $amount').isDisabled());
  await page.getByRole('group', { name: 'Amount' }).getByRole('textbox', { name: 'Name' }).fill('Turn by');
  const { parameters, tracks } = valueOf(await save());
  assert.deepEqual([parameters, tracks[1].from], [{ turn_by: { type: 'number', default: 30 } }, '-$turn_by']);
  await run(['check', 'mine.json'], folder);
});

studioTest(
  'an edited entrance and a reversed exit are saved as presets that draw the same, over no other file',
  { ...sceneWith({ in: 'rise:distance=80', out: 'rise:reverse' }), 'my-rise.json': PRESET },
  async (studio) => {
    const { page, folder, button, enter, press, read, save } = studio;
    const render = async () =>
      (await run(['render', '--scene', 'a.json', '--fps', '3', '--format', 'apng', '-o', '-'], folder)).stdout;
    const rows = page.locator('.preset-row .row-label .grow');
    await rows.first().click();
    await open(studio, 'Opacity');
    await enter('Value', '0.3');
    await save();
    const before = await render();

    for (const [index, name] of ['my-rise-2.json', 'my-rise-3.json'].entries()) {
      await rows.nth(index).click();
      await button('Save as a preset…').press('Enter');
      await press('Enter');
      await page.getByText(`Saved as ${name}.`).waitFor();
      await studio.settled();
    }
    const layer = valueOf(await save()).layers[0];
    assert.deepEqual([layer.in, layer.out, await read('my-rise.json')], ['my-rise-2.json', 'my-rise-3.json', PRESET]);
    assert.equal(await render(), before);
    assert.equal(await page.locator('.notice:visible').count(), 0);
    await page.locator('[data-preset="my-rise-2.json"][aria-pressed=true]').waitFor();
    await studio.tab('Exit');
    await page.locator('[data-preset="my-rise-3.json"][aria-pressed=true]').waitFor();
  },
);
