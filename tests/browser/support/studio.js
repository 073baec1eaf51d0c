// A real studio in a folder of its own, and a page on it.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

import { kinetype } from './programs.js';

/** @import { Browser, Locator } from 'playwright-core' */

const PATIENCE_MS = 30_000;

/**
 * @param {Record<string, string | Buffer>} files What the folder holds at first.
 * @param {string[]} args
 */
export async function startServer(files, args) {
  const parent = await mkdtemp(join(tmpdir(), 'kinetype-'));
  const folder = join(parent, 'work');
  await mkdir(folder);
  for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
  const child = spawn(kinetype, ['studio', '--no-open', '--port', '0', ...args], {
    cwd: folder,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const exited = once(child, 'exit');
  const [url] = await Promise.race([once(createInterface(child.stdout), 'line'), exited]);
  if (typeof url !== 'string') throw new Error(`the studio ended with status ${url}`);
  return {
    url,
    folder,
    read: (/** @type {string} */ name) => readFile(join(folder, name), 'utf8'),
    write: (/** @type {string} */ name, /** @type {string} */ text) => writeFile(join(folder, name), text),
    /** Presses Ctrl-C, and gives the exit status. */
    async interrupt() {
      child.kill('SIGINT');
      return (await exited)[0];
    },
    async close() {
      await this.interrupt();
      await rm(parent, { recursive: true });
    },
  };
}

/**
 * Opens the page, and waits for its first picture. Closing it throws if the page has had an error of its own.
 * @param {Browser} browser
 * @param {Record<string, string | Buffer>} files The first is opened.
 * @param {{ width: number, height: number }} [viewport]
 */
export async function openStudio(browser, files, viewport = { width: 1280, height: 720 }) {
  const server = await startServer(files, Object.keys(files).slice(0, 1));
  const context = await browser.newContext({ viewport, permissions: ['clipboard-read', 'clipboard-write'] });
  const page = await context.newPage();
  /** @type {string[]} */
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  page.on('console', (message) => message.text().includes('Content Security Policy') && errors.push(message.text()));
  page.on(
    'request',
    (request) =>
      request.url().startsWith(server.url) || request.url().startsWith('blob:') || errors.push(request.url()),
  );
  const close = async () => {
    await context.close();
    await server.close();
    if (errors.length > 0) throw new Error(errors.join('\n'));
  };
  await page.goto(server.url);
  await page
    .locator('.picture[data-route], .notice.error')
    .first()
    .waitFor()
    .catch(async (error) => {
      await close();
      throw error;
    });
  return {
    ...server,
    page,
    close,
    button: (/** @type {string} */ name) => page.getByRole('button', { name, exact: true }),
    tab: (/** @type {string} */ name) => page.getByRole('radio', { name, exact: true }).click(),
    field: (/** @type {string} */ name) => page.getByRole('textbox', { name, exact: true }),
    picture: () => page.locator('.picture').evaluate((canvas) => /** @type {HTMLCanvasElement} */ (canvas).toDataURL()),
    /** Saves, and gives the file's text. */
    async save() {
      const answered = page.waitForResponse((response) => response.request().method() === 'PUT');
      await page.keyboard.press('ControlOrMeta+s');
      await answered;
      return server.read(Object.keys(files)[0] ?? 'title.json');
    },
    /**
     * @param {Locator} target
     * @param {number} dx
     * @param {number} dy
     */
    async drag(target, dx, dy) {
      await target.hover();
      const box = await target.boundingBox();
      if (!box) throw new Error('there is nothing to drag');
      await page.mouse.down();
      await page.mouse.move(box.x + box.width / 2 + dx, box.y + box.height / 2 + dy, { steps: 5 });
      await page.mouse.up();
    },
  };
}

/**
 * Repeats a check until it passes.
 * @param {() => unknown} check
 */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}
