/** @import { FileSource } from './types.js' */
import { KinetypeError } from './error.js';

/** As the library's limit on a font or a picture. */
const MOST_BYTES = 256 << 20;

const isNode = Boolean(globalThis.process?.versions?.node) && !globalThis.location;

/**
 * @param {unknown} source
 * @returns {source is string | URL}
 */
export function isAddress(source) {
  return typeof source === 'string' || source instanceof URL;
}

/**
 * The address in full. It counts from the page, or in Node from the current folder.
 *
 * @param {string | URL} address
 * @returns {Promise<URL>}
 */
export async function resolve(address) {
  if (address instanceof URL) return address;
  // One letter before the colon is a drive.
  if (isNode && !/^[a-z][a-z\d+.-]+:/i.test(address)) return (await nodeModule('url')).pathToFileURL(address);
  try {
    return new URL(address, globalThis.document?.baseURI ?? globalThis.location?.href);
  } catch (cause) {
    throw new KinetypeError(`${address} is not an address`, { cause });
  }
}

/**
 * @param {FileSource} source
 * @param {AbortSignal} [signal]
 * @returns {Promise<Uint8Array>}
 */
export async function readBytes(source, signal) {
  if (isAddress(source)) {
    const url = await resolve(source);
    return (await readIfThere(url, signal)) ?? missing(url);
  }
  if (source instanceof Blob) return new Uint8Array(await source.arrayBuffer());
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  // By its tag, since one from another frame is of another class.
  if (Object.prototype.toString.call(source) === '[object ArrayBuffer]') return new Uint8Array(source);
  throw new KinetypeError(`${String(source)} is no file; give its address, or its bytes as a Uint8Array`);
}

/**
 * @param {URL} url
 * @param {AbortSignal} [signal]
 * @returns {Promise<Uint8Array | undefined>} Nothing, if there is no such file.
 */
export async function readIfThere(url, signal) {
  try {
    if (isNode && url.protocol === 'file:') return await readFile(url, signal);
    const response = await request(url, signal);
    return response && new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    signal?.throwIfAborted();
    throw cause instanceof KinetypeError ? cause : unreadable(url, cause);
  }
}

/**
 * @param {FileSource | WebAssembly.Module} source
 * @returns {Promise<WebAssembly.Module>}
 */
export async function compile(source) {
  if (source instanceof WebAssembly.Module) return source;
  try {
    if (isNode || !isAddress(source)) {
      return await WebAssembly.compile(/** @type {Uint8Array<ArrayBuffer>} */ (await readBytes(source)));
    }
    const url = await resolve(source);
    const response = (await request(url).catch((cause) => Promise.reject(unreadable(url, cause)))) ?? missing(url);
    // Compiling as it comes is faster, but needs the server to know the type.
    const isTyped = response.headers.get('content-type') === 'application/wasm';
    return await (isTyped ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer()));
  } catch (cause) {
    if (!(cause instanceof WebAssembly.CompileError)) throw cause;
    const help = "it needs WebAssembly with SIMD, and 'wasm-unsafe-eval' in any content security policy";
    throw new KinetypeError(`the package's module cannot be compiled: ${cause.message}; ${help}`, { cause });
  }
}

/**
 * @param {URL} url
 * @param {AbortSignal} [signal]
 */
async function request(url, signal) {
  const response = await fetch(url, { signal });
  if (response.status === 404) return undefined;
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  if (Number(response.headers.get('content-length')) > MOST_BYTES) throw tooLarge(url);
  return response;
}

/**
 * @param {URL} url
 * @param {AbortSignal} [signal]
 * @returns {Promise<Uint8Array | undefined>}
 */
async function readFile(url, signal) {
  const files = await nodeModule('fs/promises');
  try {
    const status = await files.stat(url);
    if (status.size > MOST_BYTES) throw tooLarge(url);
    return status.isFile() ? await files.readFile(url, { signal }) : undefined;
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(/** @type {{ code: string }} */ (error).code)) return undefined;
    throw error;
  }
}

/**
 * The name is computed, so that no bundler looks for the module.
 *
 * @param {string} name
 * @returns {Promise<any>}
 */
function nodeModule(name) {
  const specifier = ['node', name].join(':');
  return import(/* webpackIgnore: true */ /* @vite-ignore */ specifier);
}

/**
 * For a message. An address that holds its own data is cut short.
 *
 * @param {URL} url
 */
export function shown(url) {
  return url.protocol === 'data:' ? `${url.href.slice(0, 40)}…` : url.href;
}

/**
 * @param {URL} url
 * @returns {never}
 */
function missing(url) {
  throw new KinetypeError(`there is no file ${shown(url)}; check its address`);
}

/** @param {URL} url */
function tooLarge(url) {
  return new KinetypeError(`${shown(url)} is larger than ${MOST_BYTES >> 20} MB; check that it is the right file`);
}

/**
 * @param {URL} url
 * @param {unknown} cause
 */
function unreadable(url, cause) {
  const help =
    url.protocol === 'file:' && !isNode
      ? '; a page that is opened as a file cannot fetch, so serve it, or give the bytes'
      : '';
  return new KinetypeError(`cannot read ${shown(url)}: ${cause instanceof Error ? cause.message : cause}${help}`, {
    cause,
  });
}
