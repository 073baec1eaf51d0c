import { compile } from './bytes.js';
import { builtinFontSource } from './settings.js';

/** The decoder's name in `dist/`. */
export const WOFF_DECODER = 'woff.wasm';

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/**
 * The font in a WOFF or WOFF2 file, or no bytes if that is damaged.
 *
 * @param {Uint8Array} file
 */
export async function decompressFont(file) {
  compiled ??= compile(builtinFontSource(WOFF_DECODER)).catch((error) => {
    compiled = undefined;
    throw error;
  });
  // An instance for each font gives its memory back, and may trap on a damaged one without harm.
  const { exports } = await WebAssembly.instantiate(await compiled);
  const { memory, resize, decompress } =
    /** @type {{ memory: WebAssembly.Memory, resize: (length: number) => number, decompress: () => number }} */ (exports);
  const buffer = (/** @type {number} */ length) => {
    const at = resize(length) >>> 0;
    return new Uint8Array(memory.buffer, at, length);
  };
  try {
    buffer(file.length).set(file);
    return buffer(decompress());
  } catch {
    return new Uint8Array();
  }
}
