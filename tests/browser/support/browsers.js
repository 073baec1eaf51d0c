// Tests of the studio's page, each of which runs in every browser. One browser of a kind serves the whole process.

import { readdirSync } from 'node:fs';
import { after, test } from 'node:test';

import { launchChromium, launchFirefox } from './programs.js';
import { openStudio } from './studio.js';

/** @import { Browser } from 'playwright-core' */
/** @typedef {Awaited<ReturnType<typeof openStudio>>} Studio */

/** @type {Record<string, () => Promise<Browser>>} With no GPU, moving thumbnails would take much of the time. */
const LAUNCHERS = {
  chromium: () => launchChromium('--force-prefers-reduced-motion'),
  firefox: () =>
    launchFirefox({
      'ui.prefersReducedMotion': 1,
      'fission.autostart': false,
      'dom.ipc.processPrelaunch.enabled': false,
    }),
};
let wanted = process.env.BROWSERS?.split(',') ?? Object.keys(LAUNCHERS);

/** @type {Record<string, Promise<Browser>>} */
const running = {};
after(() => Promise.all(Object.values(running).map(async (browser) => (await browser).close())));

/**
 * @param {string} name
 * @param {Record<string, string | Buffer>} files What the studio's folder holds. The first is opened.
 * @param {(studio: Studio) => Promise<unknown>} run
 * @param {{ viewport?: { width: number, height: number }, only?: string, isDirect?: boolean }} [options] `only` names a
 * browser. With `isDirect`, the page's modules are loaded one by one from the studio, as a user's are.
 */
export function studioTest(name, files, run, { viewport, only, isDirect = false } = {}) {
  for (const kind of wanted.filter((each) => each === (only ?? each))) {
    test(`${name} (${kind})`, async (t) => {
      const studio = await openStudio(await (running[kind] ??= LAUNCHERS[kind]()), files, viewport, isDirect);
      t.after(studio.close);
      await run(studio);
    });
  }
}

/**
 * Runs all files of the folder `studio` in one browser.
 * @param {string} kind
 */
export async function testAllIn(kind) {
  wanted = wanted.filter((each) => each === kind);
  const folder = new URL('../studio/', import.meta.url);
  for (const name of readdirSync(folder).sort()) await import(new URL(name, folder).href);
}
