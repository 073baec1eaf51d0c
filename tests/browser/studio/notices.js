// What the user is told: of exports, of errors in the JSON, and in whose words.

import assert from 'node:assert/strict';

import { studioTest } from '../support/browsers.js';
import { SCENE, valueOf } from '../support/samples.js';
import { eventually } from '../support/studio.js';

const LONG = SCENE.replace('"text"', '"loop": "wave", "duration": 90000, "text"');

studioTest(
  'a double click answers no question, and an export can be cancelled after a reload',
  { 'a.json': LONG, 'a.png': 'mine' },
  async ({ page, tab, button, press, read }) => {
    const start = page.getByRole('dialog').getByRole('button', { name: 'Export', exact: true });
    await press('Meta+e');
    await tab('PNG still');
    await start.dblclick({ delay: 100 });
    await page.getByText('a.png is already there').waitFor();
    await button('Keep it').click();
    assert.equal(await read('a.png'), 'mine');

    await tab('APNG');
    await start.dblclick({ delay: 100 });
    await press('Escape');
    const progress = page.locator('.notice').getByText(/^Frame [1-9]/);
    await progress.waitFor();
    await page.reload();
    await progress.waitFor();
    await button('Cancel').click();
    await page.locator('.notice .export-cancelled').waitFor();
  },
);

const FLAWED = {
  size: [320, 180],
  layers: [{ rect: [9, 9] }, { text: 'Title', out: 'fade-out', style: { font_size: 30, stroke_color: 'red' } }],
};

studioTest(
  'notices name controls and layers, and the JSON leads to its errors and completes',
  { 'a.json': JSON.stringify(FLAWED) },
  async ({ page, enter, setJson, tab, button, press, save }) => {
    const warning = await page.locator('.notice.warning').innerText();
    assert.equal(warning, 'In “Title”, the stroke has a colour but no width, so it is unseen; add “Stroke”');
    await tab('Motion');
    await enter('Duration', '0.1');
    assert.match(await page.locator('.notice.error p').innerText(), /^In “Title”, the exit takes .* with “Exit”$/s);

    await tab('JSON');
    await setJson(`{${'\n'.repeat(80)}"description": "${'long '.repeat(80)}", "fbs": 1, "layers": [] }`);
    await press('Control+Home');
    await page.locator('.remark', { hasText: 'Did you mean fps?' }).waitFor();
    await button('Go to line 81').click();
    await eventually(async () => {
      const [mark, editor] = await Promise.all(
        ['.code-editor mark', '.code-editor'].map((at) => page.locator(at).first().boundingBox()),
      );
      assert.ok(
        mark && editor && mark.y > editor.y && mark.y < editor.y + editor.height && mark.x < editor.x + editor.width,
      );
    });

    await setJson('{ layers: [{ text: "a",  }] }');
    await press(...Array(5).fill('ArrowLeft'));
    for (const [typed, offered] of [
      ['"loo', 'loop'],
      ['wav', 'wave'],
    ]) {
      await page.keyboard.type(typed);
      await page.getByRole('option', { name: offered, exact: true }).click();
    }
    assert.deepEqual(valueOf(await save()).layers, [{ text: 'a', loop: 'wave' }]);
  },
);
