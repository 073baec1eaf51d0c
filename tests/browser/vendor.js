// Bundles the libraries that the studio's page uses, so that building Kinetype needs no Node.
// Each `NAME.d.ts` in the vendor folder says what `NAME.js` exports.

import { readFile, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { build } from 'esbuild';

const here = fileURLToPath(new URL('.', import.meta.url));
const vendor = join(here, '../../src/studio/web/vendor');

/** @param {string} folder A package's. */
async function licenceOf(folder) {
  const { name, version } = JSON.parse(await readFile(join(here, folder, 'package.json'), 'utf8'));
  const file = (await readdir(join(here, folder))).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} has no licence file`);
  const text = await readFile(join(here, folder, file), 'utf8');
  return `== ${name} ${version}\n\n${text.replaceAll('\r', '').trim()}\n`;
}

const files = new Map();
const packages = new Set();
for (const entry of (await readdir(vendor)).filter((name) => name.endsWith('.d.ts'))) {
  const { outputFiles, metafile } = await build({
    stdin: { contents: await readFile(join(vendor, entry), 'utf8'), resolveDir: here, loader: 'ts' },
    absWorkingDir: here,
    banner: { js: '// Made by scripts/vendor-studio.sh. The licences are in LICENSES.txt.' },
    bundle: true,
    format: 'esm',
    legalComments: 'none',
    mainFields: ['module', 'main'],
    metafile: true,
    minify: true,
    write: false,
  });
  files.set(entry.replace('.d.ts', '.js'), outputFiles[0].text);
  for (const input of Object.keys(metafile.inputs)) packages.add(/^node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0]);
}
files.set('LICENSES.txt', (await Promise.all([...packages].filter(Boolean).sort().map(licenceOf))).join('\n'));

for (const [name, text] of files) {
  if (!process.argv.includes('--check')) await writeFile(join(vendor, name), text);
  else if (text !== (await readFile(join(vendor, name), 'utf8')))
    throw new Error(`${name} is out of date: run scripts/vendor-studio.sh`);
}
