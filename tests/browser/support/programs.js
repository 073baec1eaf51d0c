// The programs that the tests drive.

import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

import { chromium, firefox } from 'playwright-core';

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

/**
 * @param {string} variable The environment's, which may hold the program's path.
 * @param {string[]} names Those under which it may be on the `PATH`.
 */
function find(variable, names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? candidates.find((candidate) => existsSync(candidate));
  if (!path) throw new Error(`${names[0]} is not on the PATH: install it, or set ${variable} to its path`);
  return path;
}

/** @param {string[]} args */
export function launchChromium(...args) {
  const executablePath = find('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']);
  return chromium.launch({ executablePath, args: ['--disable-gpu', ...args] });
}

/**
 * This channel drives a stock Firefox, over WebDriver BiDi. Playwright 1.65 sends a command that Firefox 153 lacks.
 * @param {Record<string, string | number | boolean>} [firefoxUserPrefs]
 */
export function launchFirefox(firefoxUserPrefs) {
  return firefox.launch({
    channel: 'moz-firefox',
    executablePath: find('FIREFOX', ['firefox', 'firefox-esr']),
    firefoxUserPrefs,
  });
}
