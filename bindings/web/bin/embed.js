/** Checks a title, and gathers all that a host needs to show it. */

/** @import { Embedded } from '../lib/graphics/embedded.js' */
/** @import { Values } from '../lib/types.js' */
import { readdir, readFile, stat } from 'node:fs/promises';
import { parse } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { gzipSync } from 'node:zlib';

import { readBytes } from '../lib/bytes.js';
import { configure, KinetypeError, Title } from '../lib/index.js';

const DIST = new URL('../dist/', import.meta.url);

/** @param {string} name */
export function builtFile(name) {
  return readFile(new URL(name, DIST), 'utf8');
}

/**
 * @param {string} input A file's path, or else a template's name.
 * @param {{ variant?: string, variables: Values, hold?: number }} settings
 */
export async function embed(input, settings) {
  const isFile = await stat(input).then((status) => status.isFile(), () => false);
  const { templates } = await Title.builtins();
  if (!isFile && !templates.includes(input)) {
    throw new KinetypeError(`${input} is neither a file nor a template; give a pack, or one of ${templates.join(', ')}`);
  }
  const bytes = isFile ? await readBytes(pathToFileURL(input)) : undefined;
  const template = isFile ? undefined : input;

  let hasPlaceholder = false;
  // Node has no decoders, and nothing is drawn here, so a white placeholder of this size stands in for each picture.
  const open = (/** @type {number} */ width, /** @type {number} */ height) => {
    const decodePicture = () => {
      hasPlaceholder = true;
      return { width, height, data: new Uint8Array(width * height * 4).fill(255) };
    };
    configure({ decodePicture });
    // From its bytes, as the host will have it: a scene that needs another file fails here, and not on air.
    return Title.open({ src: bytes, template, variant: settings.variant, variables: settings.variables });
  };
  const first = await open(1024, 512).catch(() => undefined);
  const firstSize = first?.naturalSize;
  // Open titles share their decoded pictures.
  if (hasPlaceholder) first?.dispose();
  const title = first && !hasPlaceholder ? first : await open(1, 1).catch((error) => {
    const help = bytes && bytes[0] !== 0x50 ? '\nA scene with files or fonts of its own must be packed first, by `kinetype pack`.' : '';
    throw error instanceof KinetypeError ? new KinetypeError(`${input}: ${error.message}${help}`) : error;
  });
  // A size that follows the placeholder's is not the title's own.
  const size = isDeepStrictEqual(firstSize, title.naturalSize) ? title.naturalSize : undefined;

  const packed = async (/** @type {string} */ name) => toText(await readFile(new URL(name, DIST)));
  // All of them, since any may be the fallback for a value that comes later.
  const needed = (await readdir(DIST)).filter((name) => name.endsWith('.ttf') || title.builtinFonts.includes(name));
  // A web font may be in a pack only for a later value. The names in a zip file are not compressed.
  const hasWebFont = bytes && /\.woff/i.test(Buffer.from(bytes).toString('latin1'));
  const fonts = [...new Set(hasWebFont ? [...needed, 'woff.wasm'] : needed)].sort();
  /** @type {Embedded} */
  const embedded = {
    ...settings,
    template,
    src: bytes && toText(bytes),
    module: await packed('kinetype.wasm'),
    fonts: Object.fromEntries(await Promise.all(fonts.map(async (name) => [name, await packed(name)]))),
  };
  return { title, size, embedded, stem: template ?? parse(input).name };
}

/** @param {Uint8Array} bytes */
function toText(bytes) {
  return gzipSync(bytes).toString('base64');
}

/**
 * JSON in ASCII that cannot end a `<script>` or start a comment in one.
 *
 * @param {unknown} value
 */
export function toScriptJson(value) {
  return JSON.stringify(value).replace(/[<>&\u007f-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
