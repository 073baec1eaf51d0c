// Dragging and zooming in the timeline.

import assert from 'node:assert/strict';

import { studioTest } from '../support/browsers.js';
import { valueOf } from '../support/samples.js';
import { eventually } from '../support/studio.js';

const LAYER = { text: 'A', duration: 4, in: 'fade', in_duration: 1 };
const FILES = { 'a.json': JSON.stringify({ size: [320, 180], fps: 10, duration: 10, layers: [LAYER] }) };

studioTest('bars move a layer, set its duration and stretch its entrance', FILES, async ({ page, drag, save }) => {
  const second = ((await page.locator('.layer-bar').boundingBox())?.width ?? 0) / LAYER.duration;
  await drag(page.locator('.layer-bar .edge'), second, 0);
  await drag(page.locator('.preset-bar .edge'), second / 2, 0);
  await drag(page.locator('.layer-bar'), 2 * second, 0);
  assert.deepEqual(valueOf(await save()).layers, [{ ...LAYER, start: 2, duration: 5, in_duration: 1.5 }]);
});

studioTest(
  'a zoomed timeline follows the playhead, and can still be panned away from it',
  FILES,
  async ({ page, button }) => {
    const showsPlayhead = async () => {
      const [ruler, playhead] = await Promise.all(['.ruler', '.playhead'].map((at) => page.locator(at).boundingBox()));
      return ruler && playhead && playhead.x >= ruler.x && playhead.x <= ruler.x + ruler.width;
    };
    await button('Zoom in').click({ clickCount: 3 });
    for (const key of ['End', 'Home']) {
      await page.keyboard.press(key);
      await page.locator('.tick', { hasText: key === 'End' ? /^9s$/ : /^0s$/ }).waitFor();
      assert.equal(await showsPlayhead(), true);
    }
    await page.mouse.wheel(400, 0);
    await eventually(async () => assert.equal(await showsPlayhead(), false));
  },
);
