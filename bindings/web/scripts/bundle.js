/** Joins the scripts that must each be one file: the element for a script tag, the page's and the OGraf graphic's. */

import { mkdir, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';

import { build } from 'esbuild';

const root = new URL('..', import.meta.url);
const ENTRIES = { 'kinetype-title.js': 'lib/element.js', 'page.js': 'lib/graphics/page.js', 'ograf.js': 'lib/graphics/ograf.js' };

await mkdir(new URL('dist', root), { recursive: true });
for (const [name, entry] of Object.entries(ENTRIES)) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(entry, root))],
    bundle: true,
    minify: true,
    format: 'esm',
    // Broadcast tools keep an old Chromium for years.
    target: 'chrome103',
    write: false,
  });
  // The module and the fonts are then beside the script, whatever its folder is called.
  const script = outputFiles[0].text.replaceAll('"../dist/', '"./');
  if (name === 'page.js' && /<\/script|<!--/i.test(script)) throw new Error(`${name} cannot stand in a <script>`);
  await writeFile(new URL(`dist/${name}`, root), script);
}
