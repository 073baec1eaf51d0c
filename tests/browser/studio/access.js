// A zoomed window, and what assistive technology and weak eyes need.

import assert from 'node:assert/strict';

import axe from 'axe-core';

import { studioTest } from '../support/browsers.js';
import { SCENE, valueOf } from '../support/samples.js';

/** @import { Locator, Page } from 'playwright-core' */

/**
 * Whether all of it is in the window, with nothing over it.
 * @param {Locator} locator
 */
function isInSight(locator) {
  return locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const middle = (left + right) / 2;
    const hits = [top + 2, bottom - 2].map((y) => document.elementFromPoint(middle, y));
    return left >= 0 && right <= innerWidth && hits.every((hit) => element.contains(hit));
  });
}

studioTest(
  'at 200% zoom of 1280×720, a title is made with the preview in sight',
  { 'a.json': SCENE },
  async ({ page, tab, button, enter, press, save }) => {
    const card = page.locator('[data-preset]:visible').first();
    assert.ok(await isInSight(card));
    assert.ok(await isInSight(button('Save')));
    assert.ok(((await page.locator('.picture').boundingBox())?.width ?? 0) >= 280);
    await card.click();
    await button('Pause').click();

    await tab('Inspector');
    await enter('Speed', '2');
    assert.equal(valueOf(await save()).layers[0].in, `${await card.getAttribute('data-preset')}:speed=2`);
    // A panel comes forward with the focus.
    await press('F6');
    assert.ok(await isInSight(page.locator('.timeline :focus')));

    await press('Control+e');
    assert.ok(await isInSight(page.getByRole('dialog').getByRole('button', { name: 'Export', exact: true })));
    assert.deepEqual(await page.locator('html').evaluate((root) => [root.scrollWidth, root.scrollHeight]), [640, 360]);
  },
  { viewport: { width: 640, height: 360 } },
);

/**
 * What breaks WCAG 2.1 AA, as axe finds it.
 * @param {Page} page
 */
function violations(page) {
  return page.evaluate(async () => {
    const checker = /** @type {typeof axe} */ (Reflect.get(window, 'axe'));
    const runOnly = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'];
    // What a menu's button shows is its value, and not its name.
    checker.configure({ rules: [{ id: 'label-content-name-mismatch', selector: ':not(.select)' }] });
    const found = await checker.run({ runOnly, resultTypes: ['violations'], preload: false });
    return found.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 150)}`));
  });
}

studioTest(
  'controls have names and roles, and their text has contrast',
  { 'a.json': SCENE.replace('"text"', '"in": "rise", "text"') },
  async ({ page, press }) => {
    await page.evaluate(axe.source);
    assert.deepEqual(await violations(page), []);
    await page.locator('.preset-row .row-label .grow').click();
    await page.locator('.track-row .row-label .grow').last().click();
    assert.deepEqual(await violations(page), []);
    await press('Control+e');
    assert.deepEqual(await violations(page), []);
  },
  // The markup and the colours are the same in both.
  { only: 'chromium' },
);
