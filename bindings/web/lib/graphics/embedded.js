/** Opens a title that the command has written into a page or a module, with the engine and its fonts. */

/** @import { Values } from '../types.js' */
import { configure } from '../settings.js';
import { Title } from '../title.js';

/**
 * Each file is gzip in base 64.
 *
 * @typedef {object} Embedded
 * @property {string} module
 * @property {Record<string, string>} fonts
 * @property {string} [src]
 * @property {string} [template]
 * @property {string} [variant]
 * @property {Values} variables
 * @property {number} [hold] Seconds from the end of the entrance until it plays out by itself.
 */

/** @type {Promise<void> | undefined} */
let configured;

/**
 * @param {Embedded} embedded
 * @returns {Promise<Title>}
 */
export async function openEmbedded({ module, fonts, src, template, variant, variables }) {
  configured ??= (async () => {
    const entries = Object.entries(fonts).map(async ([name, font]) => [name, await unpack(font)]);
    configure({ module: await unpack(module), builtinFonts: Object.fromEntries(await Promise.all(entries)) });
  })();
  await configured;
  return Title.open({ src: src && (await unpack(src)), template, variant, variables });
}

/** @param {string} base64 */
function unpack(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
