// Runs the same tests in Chromium and in Firefox. Puppeteer drives both as they are installed; Playwright needs its own Firefox.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after, afterEach, before, describe } from 'node:test';

import puppeteer from 'puppeteer-core';

/** @typedef {'chromium' | 'firefox'} BrowserName */
/** @typedef {import('puppeteer-core').Page & { errors: string[] }} Page A test takes the errors that it expects out of `errors`. */
/** @typedef {{ width?: number, height?: number, pixelRatio?: number, prepare?: (page: Page) => Promise<unknown> }} PageOptions */

const PROGRAMS = { chromium: ['chromium', 'chromium-browser', 'google-chrome'], firefox: ['firefox-esr', 'firefox'] };

/** `BROWSERS=firefox` leaves the other out. */
export const browserNames = /** @type {BrowserName[]} */ ((process.env.BROWSERS ?? 'chromium,firefox').split(','));

/**
 * Starts the browser that `CHROMIUM` or `FIREFOX` names, or else the one on the `PATH`.
 * @param {BrowserName} name
 */
export function launch(name) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = PROGRAMS[name].flatMap((program) => folders.map((folder) => join(folder, program)));
  const executablePath = process.env[name.toUpperCase()] ?? candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error(`${name} is not on the PATH: install it, or set ${name.toUpperCase()} to its path`);
  if (name === 'firefox') return puppeteer.launch({ browser: 'firefox', executablePath, timeout: 120_000 });
  // Chromium refuses to start as root with its sandbox.
  const args = ['--disable-gpu', '--disable-component-update', ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])];
  return puppeteer.launch({ executablePath, args, timeout: 120_000 });
}

/**
 * Opens an address in a new tab, which collects its uncaught errors and those of its console.
 * @param {import('puppeteer-core').Browser} browser
 * @param {string} address
 * @param {PageOptions} options `prepare` runs before the page loads.
 */
export async function openPage(browser, address, { width = 800, height = 600, pixelRatio = 1, prepare } = {}) {
  /** @type {Page} */
  const page = Object.assign(await browser.newPage(), { errors: [] });
  page.on('pageerror', (error) => page.errors.push(String(error)));
  page.on('console', (message) => message.type() === 'error' && page.errors.push(message.text()));
  await page.setViewport({ width, height, deviceScaleFactor: pixelRatio });
  await prepare?.(page);
  await page.goto(address);
  return page;
}

/**
 * Defines the tests once for each browser. A test's tabs are closed after it, and it fails if one had an error.
 * Firefox takes seconds to start, so call this once in a file.
 * @param {import('./project.js').Project} project
 * @param {(open: (address?: string, options?: PageOptions) => Promise<Page>, name: BrowserName) => void} defineTests
 *   An address counts from the project's folder. Without one, `open` gives an empty page there.
 */
export function inEachBrowser(project, defineTests) {
  for (const name of browserNames) {
    describe(name, () => {
      /** @type {import('puppeteer-core').Browser} */
      let browser;
      /** @type {Page[]} */
      const pages = [];
      before(async () => {
        browser = await launch(name);
      });
      afterEach(async () => {
        const used = pages.splice(0);
        await Promise.all(used.filter((page) => !page.isClosed()).map((page) => page.close()));
        assert.deepEqual(used.flatMap((page) => page.errors), []);
      });
      after(() => browser?.close());
      defineTests(async (address = '/', options = {}) => {
        const page = await openPage(browser, new URL(address, project.origin).href, options);
        pages.push(page);
        return page;
      }, name);
    });
  }
}
