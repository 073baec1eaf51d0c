// The two programs that the tests drive.

import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

import { chromium } from 'playwright-core';

export const repository = fileURLToPath(new URL('../../..', import.meta.url));

/** The binary under test: `KINETYPE`, or else the debug build. */
export const kinetype = resolve(process.env.KINETYPE ?? join(repository, 'target/debug/kinetype'));

/**
 * Runs the binary to its end, and rejects if it fails.
 * @param {string[]} args
 * @param {string} cwd
 */
export function run(args, cwd) {
  return promisify(execFile)(kinetype, args, { cwd, maxBuffer: 1 << 28 });
}

/** Starts the browser that `CHROMIUM` names, or else the one on the `PATH`. */
export function launchChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error('Chromium is not on the PATH: install it, or set CHROMIUM to its path');
  return chromium.launch({ executablePath, args: ['--disable-gpu'] });
}
