/** Writes files whole or not at all, and never over an input. */

import { mkdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

import { KinetypeError } from '../lib/error.js';

/**
 * @param {[path: string, text: string][]} files
 * @param {string[]} inputs
 */
export async function writeWhole(files, inputs) {
  const read = await Promise.all(inputs.map((input) => stat(input, { bigint: true })));
  for (const [path] of files) {
    const there = await stat(path, { bigint: true }).catch(() => undefined);
    if (there && read.some(({ dev, ino }) => dev === there.dev && ino === there.ino)) {
      throw new KinetypeError(`${path} is the input; give another --output`);
    }
    // Renaming would replace a device as it does a file.
    if (/[/\\]$/.test(path) || (there && !there.isFile())) throw new KinetypeError(`${path} is not a file; give another --output`);
  }
  const drafts = files.map(([path], index) => join(dirname(path), `.kinetype-${process.pid}-${index}.tmp`));
  try {
    for (const [index, [, text]] of files.entries()) {
      await mkdir(dirname(drafts[index]), { recursive: true });
      await writeFile(drafts[index], text);
    }
    for (const [index, [path]] of files.entries()) await rename(drafts[index], path);
  } catch (cause) {
    await Promise.allSettled(drafts.map((draft) => rm(draft, { force: true })));
    throw new KinetypeError(`cannot write ${files[0][0]}: ${/** @type {Error} */ (cause).message}; give another --output`, { cause });
  }
}
