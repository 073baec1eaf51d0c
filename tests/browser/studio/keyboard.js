// The focus, the selection, undo, and all that can be done with no pointer.

import assert from 'node:assert/strict';

import { studioTest } from '../support/browsers.js';
import { PRESET, valueOf } from '../support/samples.js';
import { eventually } from '../support/studio.js';

const TWO = JSON.stringify({
  size: [320, 180],
  layers: ['One', 'Two'].map((text) => ({ text, style: { font_size: 40, color: '#ff0000' } })),
});

studioTest(
  'Delete takes what has the focus, and undo goes back to its layer',
  { 'a.json': TWO },
  async ({ page, field, enter, button, press, save }) => {
    const rows = page.locator('.layer-row');
    await enter('Font size', '40');
    await press('Backspace', 'Escape');
    await button('Italic').focus();
    await press('Backspace');
    assert.equal(await save(), TWO);

    await rows.first().locator('.row-label').focus();
    await press('ArrowDown', 'Delete');
    assert.deepEqual(await rows.allTextContents(), ['One']);
    await page.locator('.toast', { hasText: 'Deleted the layer “Two”' }).getByRole('button', { name: 'Undo' }).click();
    assert.equal(await save(), TWO);

    await field('Font size').press('ArrowUp');
    await press('Meta+z');
    assert.equal(await field('Font size').inputValue(), '40');
    await field('Font size').fill('50');
    await press('Tab', 'Control+z');
    assert.equal(await field('Font size').inputValue(), '40');
    await button('Pick colour').press('Enter');
    await press('Shift+ArrowDown');
    assert.equal(await field('Colour').inputValue(), '#e60000');
    await press('Control+z');
    assert.equal(await save(), TWO);

    await rows.first().locator('.row-label').press('Enter');
    await press('Meta+Shift+z');
    assert.equal(await page.locator('.layer-row.chosen').textContent(), 'Two');
    assert.equal(await field('Colour').inputValue(), '#e60000');
  },
);

studioTest(
  'the keyboard reorders tracks with their comments, and moves keys and handles',
  { 'mine.json': PRESET },
  async ({ page, press, save }) => {
    const focused = () => page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.textContent);
    const tabTo = async (/** @type {string} */ name) => {
      for (let presses = 0; (await focused()) !== name; presses += 1) {
        assert.ok(presses < 14, `${name} is too far away`);
        await press('Tab');
      }
    };
    await press('F6', 'F6', 'F6', 'F6');
    assert.equal(await focused(), 'Mine');
    await press('ArrowDown', 'Alt+ArrowDown');
    await eventually(async () =>
      assert.deepEqual(await page.locator('.track-row').allTextContents(), ['Rotation', 'Opacity']),
    );
    assert.equal(await focused(), 'Opacity');
    assert.notEqual(await page.locator(':focus').evaluate((row) => getComputedStyle(row).outlineStyle), 'none');
    assert.match(await save(), /"to": 0 },\n {4}\/\/ First it appears\.\n {4}{ "type": "opacity"/);

    await tabTo('Key 2');
    await press('Alt+Shift+ArrowRight', 'Shift+Tab', 'Enter', 'Shift+F6');
    await tabTo('First handle');
    await press('Shift+ArrowUp');
    const [first, last] = valueOf(await save()).tracks[1].keyframes;
    assert.deepEqual([first.interp, last.time], ['cubic-bezier(0.33, 0.43, 0.67, 0.67)', 0.83]);

    // The whole gallery is one stop.
    await press('Shift+F6', 'Shift+F6', 'Tab', 'Tab', 'Tab');
    const card = await focused();
    await press('ArrowDown');
    assert.notEqual(await focused(), card);
    assert.equal(await page.locator('.card:visible:not([tabindex="-1"])').count(), 1);
  },
);
