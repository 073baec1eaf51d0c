/** @import { OpenOptions } from './types.js' */
import { isAddress, readBytes, resolve, shown } from './bytes.js';
import { KinetypeError } from './error.js';

const SOURCES = /** @type {const} */ (['src', 'scene', 'template', 'text']);
const OF_TEXT = /** @type {const} */ (['markup', 'presets', 'style', 'layer']);
const KNOWN = [...SOURCES, ...OF_TEXT, 'canvas', 'variant', 'variables', 'fonts', 'files', 'base', 'signal'];

/**
 * Refuses options that would otherwise be passed over.
 *
 * @param {OpenOptions} options
 */
export function checkOptions(options) {
  const sources = SOURCES.filter((name) => isGiven(options?.[name]));
  if (sources.length !== 1) {
    throw new KinetypeError("give one of `src`, `scene`, `template` and `text`, as in { src: 'title.kinetype' }");
  }
  const unknown = Object.keys(options).find((name) => !KNOWN.includes(name));
  if (unknown) throw new KinetypeError(`unknown option \`${unknown}\`; use one of ${KNOWN.join(', ')}`);
  const misplaced = sources[0] !== 'text' && OF_TEXT.find((name) => isGiven(options[name]));
  if (misplaced) throw new KinetypeError(`\`${misplaced}\` goes with \`text\`; a scene has its own`);
  for (const name of /** @type {const} */ (['template', 'text', 'variant'])) {
    if (typeof (options[name] ?? '') !== 'string') throw new KinetypeError(`\`${name}\` takes a string`);
  }
  if (!Array.isArray(options.fonts ?? [])) throw new KinetypeError('`fonts` takes a list; put the font in [ ]');
}

/**
 * Whether it is nearly sure to be set in the built-in roman, which can then be fetched beside the module.
 *
 * @param {OpenOptions} options
 */
export function usesBuiltinFont({ template, text, style, fonts, files }) {
  const namesNoFont = !fonts?.length && !files && !style?.font && !style?.italic && !style?.font_style;
  return namesNoFont && (isGiven(template) || isGiven(text));
}

/**
 * What the module's `open` takes, the file that goes with it, and where the scene's other files are.
 *
 * @param {OpenOptions} options
 * @returns {Promise<{ request: { name: string, isPack?: boolean, scene?: object }, bytes: Uint8Array, base?: URL }>}
 */
export async function readScene(options) {
  const { src, scene, template, variant, canvas, variables, signal } = options;
  const common = { name: 'the scene', template, variant, canvas: Array.isArray(canvas) ? canvas.map(Math.round) : canvas, variables };
  const base = isGiven(options.base) ? await resolve(options.base) : undefined;
  if (typeof scene === 'string') return { request: common, bytes: new TextEncoder().encode(scene), base };
  if (!isGiven(src)) return { request: { ...common, scene: scene ?? sceneOfText(options) }, bytes: new Uint8Array(), base };

  const url = isAddress(src) ? await resolve(src) : undefined;
  const bytes = await readBytes(url ?? src, signal);
  const isPack = bytes[0] === 0x50 && bytes[1] === 0x4b;
  const name = url ? shown(url) : isPack ? 'the pack' : common.name;
  const request = { ...common, name, isPack };
  if (isPack && (base || Object.keys(options.files ?? {}).length > 0)) throw sealed(name);
  return isPack ? { request, bytes } : { request, bytes: toUtf8(name, bytes), base: base ?? url };
}

/** @param {string} name */
export function sealed(name) {
  return new KinetypeError(`${name} opens no file outside it; put the file in it with \`kinetype pack --include\``);
}

/** @param {OpenOptions} options */
function sceneOfText({ text, markup, presets, style, layer, variables }) {
  if (!isGiven(text)) return undefined;
  const template = variables ? text : text.replace(/[{}]/g, '$&$&');
  const fields = Object.entries({ text: template, markup, presets, style }).filter(([, value]) => isGiven(value));
  return { layers: [{ ...layer, ...Object.fromEntries(fields) }] };
}

/**
 * A scene's file: in UTF-8, or in UTF-16 if it is marked so.
 *
 * @param {string} name
 * @param {Uint8Array} bytes
 */
function toUtf8(name, bytes) {
  const marked = { 255: 'utf-16le', 254: 'utf-16be' }[bytes[0]];
  let text;
  try {
    text = new TextDecoder(marked ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new KinetypeError(`${name} is neither a pack nor JSON in UTF-8; check the file, or save it as UTF-8`, { cause });
  }
  if (/^\s*</.test(text)) throw new KinetypeError(`${name} is a web page, and not a pack or a scene; check its address`);
  return new TextEncoder().encode(text);
}

/**
 * @template T
 * @param {T} value
 * @returns {value is NonNullable<T>}
 */
function isGiven(value) {
  return value !== undefined && value !== null;
}
