// What a file of tests shares.

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';

import { launchChromium } from './programs.js';

/** A browser and an empty folder, which last until the file's tests have ended. */
export async function browserAndFolder() {
  const browser = await launchChromium();
  const folder = await mkdtemp(join(tmpdir(), 'kinetype-'));
  after(async () => {
    await browser.close();
    await rm(folder, { recursive: true });
  });
  return { browser, folder };
}
