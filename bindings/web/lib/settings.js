/** @import { FileSource, Picture } from './types.js' */

/**
 * @typedef {object} Settings
 * @property {FileSource | WebAssembly.Module} [module] The package's `dist/kinetype.wasm`.
 * @property {Record<string, FileSource>} [builtinFonts] The package's fonts and its decoder of web fonts, by their names
 *   in `dist/`.
 * @property {(bytes: Uint8Array) => Picture | Promise<Picture>} [decodePicture] Decodes what is not a plain PNG, upright
 *   and in sRGB. Browsers and workers need none.
 */

/** @type {Settings} */
const settings = {};

/**
 * Says where the package's own files are, if they are not beside its code. Call it before the first `Title.open`.
 *
 * @param {Settings} changes
 */
export function configure(changes) {
  Object.assign(settings, changes, { builtinFonts: { ...settings.builtinFonts, ...changes.builtinFonts } });
}

// Each address is written out, which is how a bundler finds the file.

/** @returns {FileSource | WebAssembly.Module} */
export function moduleSource() {
  return settings.module ?? new URL('../dist/kinetype.wasm', import.meta.url);
}

/**
 * @param {string} name
 * @returns {FileSource}
 */
export function builtinFontSource(name) {
  if (settings.builtinFonts?.[name]) return settings.builtinFonts[name];
  if (name === 'woff.wasm') return new URL('../dist/woff.wasm', import.meta.url);
  if (name === 'InterVariable-Italic.ttf') return new URL('../dist/InterVariable-Italic.ttf', import.meta.url);
  return new URL('../dist/InterVariable.ttf', import.meta.url);
}

export function pictureDecoder() {
  return settings.decodePicture;
}
