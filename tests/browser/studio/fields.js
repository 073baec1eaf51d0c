// What is typed into fields, and what it does to the file.

import assert from 'node:assert/strict';

import { studioTest } from '../support/browsers.js';
import { SCENE, valueOf } from '../support/samples.js';
import { eventually } from '../support/studio.js';

const COMMENTED = `{
  "size": [
    320, // wide
    1.8e2 // high
  ],
  "fps": 10,
  "duration": 1,
  "variables": { "who": "Ada" },
  "layers": [{ "text": "{who}", "position": [100, 50], "style": { "font_size": 30 } }]
}`;

studioTest(
  'a number is read as it is meant or refused, and only it changes',
  { 'a.json': COMMENTED },
  async ({ page, field, enter, tab, press, save }) => {
    await enter('Position X', '');
    assert.equal(valueOf(await save()).layers[0].position[1], 50);
    await press('Control+z');
    await enter('who', 'Grace');
    await tab('Scene');
    await enter('Size W', '1,280');
    await enter('Frame rate', '30000/1001');
    await enter('Duration', '0:05');
    await enter('Duration', '2 apples');
    await page.locator('.toast', { hasText: '“2 apples” was not used' }).waitFor();
    assert.equal(await field('Duration').inputValue(), '5');
    const expected = COMMENTED.replace('320', '1280')
      .replace(': 10,', ': 29.97,')
      .replace(': 1,', ': 5,')
      .replace('Ada', 'Grace');
    assert.equal(await save(), expected);
  },
);

studioTest(
  'every colour field reads alike, and paint that is switched off comes back',
  { 'a.json': SCENE },
  async ({ page, enter, choose, save }) => {
    const shadow = page.getByRole('switch', { name: 'Shadow' });
    await shadow.click();
    await enter('Shadow colour', '102030');
    await enter('Shadow colour', 'no colour');
    await shadow.click();
    await shadow.click();
    await choose('Fill', 'Linear gradient');
    await enter('Colour 1', '16, 32, 48');
    await enter('Colour 2', 'abc');
    await choose('Fill', 'Solid');
    await choose('Fill', 'Linear gradient');
    const { style } = valueOf(await save()).layers[0];
    assert.deepEqual(
      [style.shadow, style.fill],
      ['0px 8px 24px #102030', 'linear-gradient(90deg, rgb(16 32 48), #abc)'],
    );
  },
);

studioTest(
  'an input method keeps its keys, and its full-width digits count',
  { 'a.json': SCENE },
  async ({ page, field, press, save }) => {
    await field('Font size').fill('４０');
    for (const key of ['Enter', 'ArrowUp', 'Escape'])
      await field('Font size').dispatchEvent('keydown', { key, isComposing: true });
    // Safari ends the composition before the key that accepts it.
    await field('Font size').dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
    assert.deepEqual(
      [await field('Font size').inputValue(), await page.locator('.file-state').textContent()],
      ['４０', 'Saved'],
    );
    await press('Enter');
    assert.equal(await save(), SCENE.replace('80, "tab', '40, "tab'));
  },
);

studioTest(
  'words that are composed arrive once, in a field and in the JSON',
  { 'a.json': SCENE },
  async ({ page, field, tab, press, save }) => {
    const browser = await page.context().newCDPSession(page);
    const compose = async (/** @type {string[]} */ steps, /** @type {string} */ text) => {
      for (const step of steps)
        await browser.send('Input.imeSetComposition', {
          text: step,
          selectionStart: step.length,
          selectionEnd: step.length,
        });
      await browser.send('Input.insertText', { text });
    };
    await field('Text').fill('');
    await compose(['n', 'に', 'にほ', 'にほん'], '日本');
    await tab('JSON');
    await field('JSON').click();
    await press('Control+Home', 'ArrowDown', 'End');
    await compose(['ㅎ', '하', '한'], '한');
    await eventually(async () =>
      assert.equal(await save(), SCENE.replace('Hello', '日本').replace('title.', 'title.한')),
    );
  },
  // Only its protocol can compose text.
  { only: 'chromium' },
);
