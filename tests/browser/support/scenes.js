// Small scenes for the studio's canvas, and the steps that its tests share.

import { valueOf } from './samples.js';

/** @import { Studio } from './browsers.js' */

export const LOGO =
  '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><path d="M0 0h40v20H0z" fill="#f00"/></svg>';

/**
 * A file with a canvas that the page shows at its own size.
 * @param {object[]} layers
 * @param {object} [fields]
 */
export function sceneOf(layers, fields = {}) {
  return { 'a.json': JSON.stringify({ size: [480, 270], fps: 10, ...fields, layers }, null, 1) };
}

/** @param {Studio} studio */
export function steps({ page, enter, choose, save, settled }) {
  const row = (/** @type {string} */ name) =>
    page.locator('.layer-row').filter({ has: page.getByText(name, { exact: true }) });
  return {
    row,
    settled,
    scene: async () => valueOf(await save()),
    box: (/** @type {string | number} */ address) => page.locator(`[data-layer="${address}"]`),
    /** Left, top, width and height on the canvas, in whole px. */
    async placeOf(/** @type {string | number} */ address) {
      await settled();
      return page.locator(`[data-layer="${address}"]`).evaluate((path) => {
        const { x, y, width, height } = /** @type {SVGPathElement} */ (path).getBBox();
        return [x, y, width, height].map(Math.round);
      });
    },
    async pick(/** @type {string[]} */ ...names) {
      for (const [index, name] of names.entries())
        await row(name)
          .locator('.grow')
          .click({ modifiers: index ? ['Shift'] : [] });
      await settled();
    },
    choose,
    type: enter,
    open: (/** @type {string} */ title) =>
      page
        .locator('summary', { has: page.getByText(title, { exact: true }) })
        .evaluate((summary) => summary.parentElement?.setAttribute('open', '')),
    /** Drops a file on the preview, at a place on the canvas. */
    drop: (/** @type {string} */ name, /** @type {string | Buffer} */ content, at = [240, 135]) =>
      page.locator('.picture').evaluate(
        (picture, { name, base64, at }) => {
          const [dataTransfer, { x, y }] = [new DataTransfer(), picture.getBoundingClientRect()];
          dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
          const event = new MouseEvent('drop', {
            bubbles: true,
            cancelable: true,
            clientX: x + at[0],
            clientY: y + at[1],
          });
          picture.dispatchEvent(Object.assign(event, { dataTransfer }));
        },
        { name, base64: Buffer.from(content).toString('base64'), at },
      ),
  };
}
