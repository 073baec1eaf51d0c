// Picking, moving, resizing, turning and editing layers on the canvas.

import assert from 'node:assert/strict';

import { studioTest } from '../support/browsers.js';
import { sceneOf, steps } from '../support/scenes.js';
import { eventually } from '../support/studio.js';

const title = (/** @type {string} */ text, /** @type {number} */ start) => ({
  text,
  start,
  duration: 1,
  style: { font_size: 40 },
});
const TITLES = [title('A long first title', 0), title('Second', 1)];

studioTest(
  'of two centred titles the visible one is dragged, and the arrow keys nudge it',
  sceneOf(TITLES),
  async (studio) => {
    const { page, drag } = studio;
    const { scene, settled } = steps(studio);
    await page.keyboard.press('Home');
    await settled();
    // In the middle of the canvas, where the hidden title's smaller box would lie on top.
    const { x = 0, y = 0 } = (await page.locator('.picture').boundingBox()) ?? {};
    await page.mouse.move(x + 240, y + 135);
    await page.mouse.down();
    await page.mouse.move(x + 260, y + 195, { steps: 3 });
    await page.mouse.up();
    assert.deepEqual((await scene()).layers, [{ ...TITLES[0], position: [260, 195] }, TITLES[1]]);
    for (const key of ['ArrowLeft', 'ArrowLeft', 'Shift+ArrowUp']) await page.keyboard.press(key);
    assert.deepEqual((await scene()).layers[0].position, [258, 185]);

    await settled();
    await drag(page.locator('[data-layer="0"]'), -15, 0);
    assert.deepEqual((await scene()).layers[0].position, [240, 185], 'it snaps to the middle');
  },
);

const BARS = [
  { id: 'a', rect: [100, 40], position: [100, 80] },
  { id: 'b', rect: [60, 40], position: ['50%', 200] },
];

studioTest(
  'handles resize and turn a layer, and several are selected, aligned and moved',
  sceneOf(BARS),
  async (studio) => {
    const { page, drag, button } = studio;
    const { scene, box, placeOf, settled } = steps(studio);
    await drag(page.locator('[data-grip=bottom-right]'), 40, 20);
    assert.deepEqual((await scene()).layers[0], { id: 'a', rect: [140, 60], position: [120, 90] });
    await settled();
    // From 50 px above its middle to as far right of it.
    await drag(page.locator('[data-grip=rotation]'), 50, 50);
    assert.equal((await scene()).layers[0].rotation, 90);
    assert.deepEqual(await placeOf(0), [90, 20, 60, 140]);

    await box(1).click({ modifiers: ['Shift'] });
    await button('Align left').click();
    await eventually(async () => assert.deepEqual(await placeOf(1), [90, 180, 60, 40]));
    await drag(box(1), 48, 0);
    const positions = (await scene()).layers.map((/** @type {JsonObject} */ layer) => layer.position);
    assert.deepEqual(positions, [
      [168, 90],
      ['35%', 200],
    ]);
  },
);

const PLACED = [
  { id: 'name', text: 'Ada', style: { font_size: 30 }, position: [400, 200] },
  { id: 'bar', rect: [80, 10], position: [400, 226], scale: 0.5 },
];

studioTest(
  'Anchor and Format keep layers in place, and a dragged rect lies Around them',
  sceneOf(PLACED),
  async (studio) => {
    const { tab, drag, button } = studio;
    const { box, placeOf, pick, choose, scene } = steps(studio);
    const [name, bar] = [await placeOf(0), await placeOf(1)];
    await choose('Anchor', 'Baseline left');
    await pick('bar');
    await choose('Anchor', 'Top right');
    assert.deepEqual([await placeOf(0), await placeOf(1)], [name, bar]);
    assert.deepEqual((await scene()).layers[1].position, [420, 223.5]);

    await tab('Scene');
    await choose('Format', 'Vertical');
    const [tallName, tallBar] = [await placeOf(0), await placeOf(1)];
    assert.ok(tallName[0] > 1080 * 0.75 && tallName[0] + tallName[2] < 1080, String(tallName));
    assert.ok(tallName[1] > 1920 * 0.7 && tallBar[1] + tallBar[3] < 1920, String(tallName));
    assert.ok([0, 1].every((axis) => Math.abs(tallBar[axis] - tallName[axis] - (bar[axis] - name[axis])) <= 1));
    await button('Undo').click();

    await pick('bar');
    await steps(studio).type('Scale', '');
    await drag(box(1), -200, -150);
    await choose('Around', 'name');
    const [left, top, width, height] = name;
    assert.deepEqual(await placeOf(1), [left - 32, top - 20, width + 64, height + 40]);
  },
);

const NAMED = sceneOf([{ text: '{who}', style: { font_size: 40 } }], { variables: { who: 'Ada' } });

studioTest('a text is edited in place, with a caret on its characters', NAMED, async (studio) => {
  const { page } = studio;
  const { box, scene, placeOf } = steps(studio);
  // This selects the entrance and plays it. Backspace is still meant for the text.
  await page.locator('[data-preset]:visible').first().click();
  await page.locator('.preset-row.chosen').waitFor();
  await studio.doubleClick(() => box(0).dblclick());
  await page.keyboard.type('Grace k');
  await page.keyboard.press('Backspace');
  await page.keyboard.press('Backspace');
  const [left, , width] = await placeOf(0);
  const caret = () => page.locator('.text-caret').evaluate((path) => /** @type {SVGPathElement} */ (path).getBBox().x);
  await eventually(async () => assert.ok(Math.abs((await caret()) - left - width) <= 1));
  await page.locator('.text-field').click({ position: { x: 3, y: 20 } });
  await page.keyboard.type('Dr ');
  await page.keyboard.press('Escape');
  await page.locator('.text-editor').waitFor({ state: 'hidden' });
  const { variables, layers } = await scene();
  assert.deepEqual([variables, layers[0].text], [{ who: 'Dr Grace' }, '{who}']);
  assert.ok(layers[0].in);
});

studioTest(
  'an input method composes on the canvas, and its Escape does not end the edit',
  NAMED,
  async (studio) => {
    const { page } = studio;
    await page.locator('.overlay').press('Enter');
    const session = await page.context().newCDPSession(page);
    await session.send('Input.imeSetComposition', { text: 'nihon', selectionStart: 5, selectionEnd: 5 });
    await page.locator('.layer-row', { hasText: 'nihon' }).waitFor();
    await page.locator('.text-composed[d^=M]').waitFor({ state: 'attached' });
    await page.locator('.canvas-text').dispatchEvent('keydown', { key: 'Escape', isComposing: true });
    await session.send('Input.insertText', { text: '日本' });
    assert.ok(await page.locator('.text-editor').evaluate((editor) => !editor.hasAttribute('hidden')));
    assert.deepEqual((await steps(studio).scene()).variables, { who: '日本' });
  },
  { only: 'chromium' },
);

studioTest(
  'a slow picture says that it is drawing, and a smaller draft comes first',
  NAMED,
  async ({ page, field }) => {
    // Full pictures wait until they are let through, as those of a heavy scene would.
    await page.evaluate(() => {
      const [real, held] = [window.fetch, new Promise((release) => addEventListener('release', release))];
      window.fetch = async (url, options) => (
        /\/frames\/\d+\?width/.test(String(url)) && (await held),
        real(url, options)
      );
    });
    const width = () => page.locator('.picture').getAttribute('width');
    await field('who').fill('Grace');
    await page.locator('.picture[data-draft]').waitFor();
    await page.getByText('Drawing…').waitFor();
    assert.equal(await width(), '192');
    await page.evaluate(() => dispatchEvent(new Event('release')));
    await page.locator('.drawing').waitFor({ state: 'hidden' });
    assert.equal(await width(), '480');
  },
);
