// A real studio in a folder of its own, and a page on it.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

import { startProxy } from './bundle.js';
import { kinetype } from './programs.js';

/** @import { Browser, Locator, Page } from 'playwright-core' */

const PATIENCE_MS = 30_000;

/**
 * @param {string} cwd
 * @param {string} port
 * @param {string[]} args
 */
async function spawnStudio(cwd, port, args) {
  const child = spawn(kinetype, ['studio', '--no-open', '--port', port, ...args], {
    cwd,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const exited = once(child, 'exit');
  const [url] = await Promise.race([once(createInterface(child.stdout), 'line'), exited]);
  if (typeof url !== 'string') throw new Error(`the studio ended with status ${url}`);
  return { child, exited, url };
}

/** @type {WeakMap<Browser, Page>} A new page costs more than most tests do, so each hands its own to the next. */
const sparePages = new WeakMap();

/**
 * @param {Browser} browser
 * @param {{ width: number, height: number }} viewport
 */
async function takePage(browser, viewport) {
  const spare = sparePages.get(browser);
  sparePages.delete(browser);
  if (spare) return spare.setViewportSize(viewport).then(() => spare);
  const permissions = browser.browserType().name() === 'chromium' ? ['clipboard-read', 'clipboard-write'] : [];
  const context = await browser.newContext({ viewport, permissions, reducedMotion: null });
  await context.addInitScript(holdThumbnails);
  return context.newPage();
}

/** Runs in the page. Drawing thumbnails costs more than most tests do, so their requests wait until a test wants them. */
function holdThumbnails() {
  const [send, wanted] = [window.fetch, new Promise((resolve) => addEventListener('thumbnails', resolve))];
  window.fetch = (url, options) =>
    /\/(strips|templates)\//.test(String(url)) ? wanted.then(() => send(url, options)) : send(url, options);
}

/**
 * @param {Browser} browser
 * @param {Page} page
 */
async function handOn(browser, page) {
  if (page.isClosed()) return page.context().close();
  for (const other of page.context().pages()) if (other !== page) await other.close();
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await page.goto('about:blank');
  page.removeAllListeners();
  sparePages.set(browser, page);
}

/**
 * @param {Record<string, string | Buffer>} files What the folder holds at first.
 * @param {string[]} args
 */
export async function startServer(files, args) {
  const parent = await mkdtemp(join(tmpdir(), 'kinetype-'));
  const folder = join(parent, 'work');
  await mkdir(folder);
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text);
  }
  let run = await spawnStudio(folder, '0', args);
  return {
    url: run.url,
    folder,
    read: (/** @type {string} */ name) => readFile(join(folder, name), 'utf8'),
    /** In one step, so that the page never meets half a file. */
    async write(/** @type {string} */ name, /** @type {string} */ text) {
      await writeFile(join(parent, 'draft'), text);
      await rename(join(parent, 'draft'), join(folder, name));
    },
    /** Presses Ctrl-C, and gives the exit status. */
    async interrupt() {
      run.child.kill('SIGINT');
      return (await run.exited)[0];
    },
    /** Starts the studio again on its port, and gives the new address. */
    async restart() {
      await this.interrupt();
      run = await spawnStudio(folder, new URL(run.url).port, args);
      return run.url;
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
 * @param {boolean} [isDirect] Whether the page comes straight from the studio, and not through the proxy.
 */
export async function openStudio(browser, files, viewport = { width: 1280, height: 720 }, isDirect = true) {
  const server = await startServer(files, Object.keys(files).slice(0, 1));
  const proxy = isDirect ? undefined : await startProxy(server.url);
  const { url } = proxy ?? server;
  const page = await takePage(browser, viewport);
  /** @type {string[]} */
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  page.on('console', (message) => message.text().includes('Content Security Policy') && errors.push(message.text()));
  page.on(
    'request',
    (request) =>
      request.url().startsWith(new URL('/', url).href) ||
      request.url().startsWith('blob:') ||
      errors.push(request.url()),
  );
  const close = async () => {
    await handOn(browser, page);
    proxy?.close();
    await server.close();
    if (errors.length > 0) throw new Error(errors.join('\n'));
  };
  await page.goto(url);
  await page
    .locator('.picture[data-route], .notice.error')
    .first()
    .waitFor()
    .catch(async (error) => {
      await close();
      throw error;
    });
  // Controls and rows follow the engine's reading of the text, so a test that is quicker would meet the old ones.
  const settled = () => page.evaluate(`import('./model/boxes.js').then(({ boxesSettled }) => boxesSettled())`);
  return {
    ...server,
    url,
    page,
    /** Waits until the page has the outline and the boxes of its present text. */
    settled,
    showThumbnails: () => page.evaluate(() => dispatchEvent(new Event('thumbnails'))),
    close,
    button: (/** @type {string} */ name) => page.getByRole('button', { name, exact: true }),
    tab: (/** @type {string} */ name) => page.getByRole('radio', { name, exact: true }).click(),
    field: (/** @type {string} */ name) => page.getByRole('textbox', { name, exact: true }),
    /** Types into a field of one line, and presses Enter. */
    async enter(/** @type {string} */ name, /** @type {string} */ text) {
      await page.getByRole('textbox', { name, exact: true }).fill(text);
      await page.keyboard.press('Enter');
      await settled();
    },
    /** Replaces the text in the open JSON editor, which draws only the lines in view. */
    async setJson(/** @type {string} */ text) {
      await page.getByRole('textbox', { name: 'JSON', exact: true }).press('ControlOrMeta+a');
      await page.keyboard.press('Delete');
      await page.keyboard.insertText(text);
    },
    /** Chooses an item from the menu that a button opens. */
    async choose(/** @type {string} */ name, /** @type {string} */ item) {
      await page.getByRole('button', { name, exact: true }).click();
      await page.getByRole('menuitem', { name: item, exact: true }).click();
      await settled();
    },
    /**
     * Firefox's driver counts clicks by the clock, so on a busy machine it sends two single ones.
     * The event that they would have made then goes to what the second one hit.
     * @param {() => Promise<unknown>} click Asks for a double click.
     */
    async doubleClick(click) {
      const presses = await page.evaluateHandle(() => {
        const all = /** @type {MouseEvent[]} */ ([]);
        addEventListener('mousedown', (event) => all.push(event), true);
        return all;
      });
      await click();
      await presses.evaluate(([, { detail, target, clientX, clientY }]) => {
        if (detail < 2)
          target?.dispatchEvent(new MouseEvent('dblclick', { bubbles: true, detail: 2, clientX, clientY }));
      });
    },
    async press(/** @type {string[]} */ ...keys) {
      for (const key of keys) await page.keyboard.press(key);
      await settled();
    },
    picture: () => page.locator('.picture').evaluate((canvas) => /** @type {HTMLCanvasElement} */ (canvas).toDataURL()),
    /** Saves, and gives the file's text. */
    async save() {
      const answered = page.waitForResponse((response) => response.request().method() === 'PUT');
      await page.keyboard.press('ControlOrMeta+s');
      await answered;
      await settled();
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
      await settled();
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
