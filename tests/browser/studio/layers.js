// The tree of layers: groups, references by id, order, time and keys.

import assert from 'node:assert/strict';

import { studioTest } from '../support/browsers.js';
import { sceneOf, steps } from '../support/scenes.js';
import { eventually } from '../support/studio.js';

const bar = (/** @type {string} */ id, /** @type {number} */ y) => ({ id, rect: [100, 20], position: [100, y] });
const [A, B, C] = [bar('a', 40), bar('b', 100), bar('c', 70)];

/** @type {(layers: any[]) => unknown[]} */
const names = (layers) => layers.map((layer) => (layer.group ? names(layer.group) : (layer.id ?? 'plate')));

const REFERRING = sceneOf([{ rect: { around: ['a', 'b'] } }, A, B, { ...C, matte: 'a', matte_mode: 'luma' }], {
  camera: [{ time: 0 }, { time: 1, frame: 'a' }],
  variants: { tall: { layers: { a: { scale: 2 }, b: { matte: 'a' } } } },
});

studioTest('plates, mattes, camera keys and variants follow a rename and a delete', REFERRING, async (studio) => {
  const { page } = studio;
  const { pick, type, scene, placeOf, settled } = steps(studio);
  await pick('a');
  await page.keyboard.press('F2');
  await page.locator('[aria-label="Layer name"]:focus').waitFor();
  await type('Layer name', 'b');
  await page.getByText('Another layer is named “b”.').waitFor();
  await type('Layer name', 'z');
  assert.deepEqual(await scene(), JSON.parse(REFERRING['a.json'].replaceAll('"a"', '"z"')));

  await pick('z');
  await page.keyboard.press('Delete');
  const { layers, camera, variants } = await scene();
  assert.deepEqual(layers, [{ rect: { around: 'b' } }, B, C]);
  assert.deepEqual([camera, variants], [[{ time: 0 }], { tall: { layers: { b: {} } } }]);

  await pick('b');
  await page.keyboard.press('Delete');
  assert.deepEqual(await placeOf(0), [50, 90, 100, 20]);
  await settled();
  assert.equal(await page.locator('.notice:visible').count(), 0);
});

studioTest(
  'layers are stacked, given a plate and a matte, reordered by keyboard, and ungrouped',
  sceneOf([A, B, C]),
  async (studio) => {
    const { page, button, drag } = studio;
    const { pick, row, choose, open, scene, placeOf, box } = steps(studio);
    const order = async (/** @type {unknown[]} */ expected) =>
      eventually(async () => assert.deepEqual(names((await scene()).layers), expected));
    await pick('a', 'b', 'c');
    await choose('Group the selected layers', 'Stack in a column');
    await order([['a', 'c', 'b']]);
    assert.deepEqual(await placeOf('0,1'), [50, 60, 100, 20]);
    await drag(box('0,1'), 60, 40);
    assert.deepEqual(await placeOf('0,0'), [110, 70, 100, 20]);

    await pick('a');
    await page.keyboard.press('Alt+ArrowDown');
    await order([['c', 'a', 'b']]);
    await steps(studio).settled();
    await page.keyboard.press('Alt+ArrowLeft');
    await order([['c', 'b'], 'a']);
    assert.deepEqual(await placeOf(1), [110, 100, 100, 20]);
    await page.keyboard.press('Alt+ArrowRight');
    await order([['c', 'b', 'a']]);
    await drag(row('a').locator('.grow'), 0, -58);
    await order([['a', 'c', 'b']]);

    await pick('Column');
    await button('Ungroup').click();
    await order(['a', 'c', 'b']);
    assert.deepEqual(await placeOf(2), [110, 130, 100, 20]);
    await pick('c', 'b');
    await button('Put a plate behind the selected layers').click();
    await order(['a', 'plate', 'c', 'b']);
    await open('Layer');
    await choose('Matte', 'a');
    const [matte, plate] = (await scene()).layers;
    assert.deepEqual([matte.visible, plate.matte, plate.rect.around], [false, 'a', ['c', 'b']]);
  },
);

studioTest(
  'a dragged layer keeps its length, and the scene grows to hold it',
  sceneOf([A], { duration: 2 }),
  async (studio) => {
    const { page, drag } = studio;
    const [layer, lane] = [page.locator('.layer-bar'), await page.locator('.ruler').boundingBox()];
    const second = ((await layer.boundingBox())?.width ?? 0) / 2;
    await drag(layer, second, 0);
    const { layers, duration } = await steps(studio).scene();
    assert.deepEqual([layers, duration], [[{ ...A, start: 1, duration: 2 }], 3]);
    await eventually(async () => {
      const box = await layer.boundingBox();
      assert.ok(box && lane && box.x + box.width <= lane.x + lane.width && box.width > lane.width / 2);
    });
  },
);

studioTest(
  'a layer and the camera get keys, which move on the timeline',
  sceneOf([A], { duration: 4 }),
  async (studio) => {
    const { page, button, drag } = studio;
    const { type, scene, box, settled, placeOf } = steps(studio);
    const keys = async (/** @type {string} */ field) =>
      (await scene()).layers[0][field].map((/** @type {JsonObject} */ { time, value }) => [time, value]);
    await button('Key opacity at the playhead').click();
    await button('Key offset at the playhead').click();
    for (const key of ['Shift+ArrowRight', 'Shift+ArrowRight']) await page.keyboard.press(key);
    await settled();
    await drag(box(0), 60, 50);
    await type('Opacity', '0.5');
    assert.deepEqual(await keys('offset'), [
      [0, [0, 0]],
      [2, [60, 50]],
    ]);
    await button('Opacity key 2').press('Alt+Shift+ArrowRight');
    const second = ((await page.locator('.layer-bar').boundingBox())?.width ?? 0) / 4;
    await drag(button('Opacity key 1'), second, 0);
    assert.deepEqual(await keys('opacity'), [
      [1, 1],
      [3, 0.5],
    ]);
    assert.deepEqual(await placeOf(0), [80, 55, 100, 20], 'half way at 1 s');
    await button('Opacity key 1').press('Delete');
    assert.deepEqual(await keys('opacity'), [[3, 0.5]]);

    await studio.choose('Add a layer', 'Camera key');
    await page.getByRole('group', { name: 'Camera key 2' }).waitFor();
    await drag(button('Camera key 2'), second, 0);
    const views = (await scene()).camera.map((/** @type {JsonObject} */ { time, frame }) => [time, frame]);
    assert.deepEqual(views, [
      [0, undefined],
      [2, 'a'],
    ]);
  },
);

const BADGE = { group: [{ rect: [40, 40] }, { id: 'dot', rect: [20, 20] }] };
const ROW = { stack: { direction: 'row' }, position: [100, 100], group: [BADGE, { rect: [80, 20] }] };

studioTest(
  'a layer deep in a stack drags all of it, and a new layer is placed for every variant',
  sceneOf([ROW], { variants: { small: { size: [240, 135] } } }),
  async (studio) => {
    const { box, scene } = steps(studio);
    await studio.drag(box('0,0,1'), 20, 8);
    await studio.choose('Add a shape', 'Ellipse');
    const { layers } = await scene();
    assert.deepEqual(layers[0], { ...ROW, position: [120, 108] });
    // 3 px under the row, whose lower edge is at 128.
    assert.deepEqual(layers[1].position, ['25%', '48.5%']);
  },
);

const CHROMIUM = { only: 'chromium' };
const FADES = { in: 'fade', out: 'fade-out' };

studioTest(
  'layers that are staggered in a scene of no set length still leave together',
  sceneOf([A, B, C].map((layer) => ({ ...layer, ...FADES }))),
  async (studio) => {
    const bars = studio.page.locator('.layer-bar');
    await studio.drag(bars.nth(2), 200, 0);
    await studio.drag(bars.nth(1), 80, 0);
    const { layers, duration } = await steps(studio).scene();
    assert.ok(layers[2].start > layers[1].start && layers[1].start > 0);
    assert.deepEqual([duration, layers[1].duration, layers[2].duration], [undefined, undefined, undefined]);
    const ends = await bars.evaluateAll((all) => all.map((each) => Math.round(each.getBoundingClientRect().right)));
    assert.equal(new Set(ends).size, 1);
  },
  CHROMIUM,
);

studioTest(
  'a plate leaves with what it lies around, and gives a card more room than a line',
  sceneOf([{ id: 'card', group: [{ rect: [100, 100], ...FADES }] }, A, { ...B, ...FADES }]),
  async (studio) => {
    const { pick, scene, settled } = steps(studio);
    for (const name of ['a', 'card']) {
      await pick(name);
      await studio.button('Put a plate behind the selected layers').click();
      await settled();
    }
    const [card, , line] = (await scene()).layers;
    assert.deepEqual([card.out, card.rect.padding], ['fade-out', [20, 12]]);
    assert.deepEqual([line.out, line.rect.padding], [undefined, [10, 6]]);
  },
  CHROMIUM,
);

studioTest(
  'a new sequence offers to put its layers in one place, and a new layer opens on Design',
  sceneOf([A, { ...B, anchor: 'top' }].map((layer) => ({ ...layer, ...FADES }))),
  async (studio) => {
    const { page, button, tab, field } = studio;
    const { pick, choose, placeOf } = steps(studio);
    await pick('a', 'b');
    await choose('Group the selected layers', 'Play in sequence');
    await button('Put all where the first is').click();
    await pick('b');
    assert.deepEqual(await placeOf('0,1'), [50, 30, 100, 20]);

    await tab('Motion');
    await field('Start').waitFor();
    assert.equal(await page.locator('[data-field="layers.cps"]').count(), 0, 'a rectangle is not typed');
    await choose('Add a shape', 'Ellipse');
    await page.getByRole('radio', { name: 'Design', checked: true }).waitFor();
  },
  CHROMIUM,
);

studioTest(
  'a new camera key comes into view, and says what it frames and how it eases',
  sceneOf([{ ...A, offset: [0, 1].map((time) => ({ time, value: [300 * time, 0] })) }], { duration: 2 }),
  async (studio) => {
    const { page, button, tab } = studio;
    const key = (/** @type {number} */ number) => page.getByRole('group', { name: `Camera key ${number}` });
    await page.keyboard.press('End');
    await tab('Scene');
    await steps(studio).open('Camera');
    await button('Add a key at the playhead').click();
    await page.getByText('does not follow its Offset keys').waitFor();
    await key(1).getByText('The whole canvas').waitFor();
    await key(2).getByText('Cubic in out').waitFor();
    await eventually(async () => {
      const box = await key(2).boundingBox();
      assert.ok(box && box.y + box.height <= (page.viewportSize()?.height ?? 0) + 1);
    });
  },
  CHROMIUM,
);
