import { compile, readBytes } from './bytes.js';
import { KinetypeError } from './error.js';
import { decodePicture } from './pictures.js';
import { builtinFontSource, moduleSource } from './settings.js';
import { decompressFont } from './woff.js';

/**
 * What a call lacked. It has one of `font`, `webFont`, `picture`, `words` and `file`.
 *
 * @typedef {object} Need
 * @property {string} [font] A built-in font's name.
 * @property {true} [webFont]
 * @property {string} [picture] Its name.
 * @property {number} at Where in memory the web font's or the picture's file is, until the next call.
 * @property {number} length
 * @property {string} [words] A text to split.
 * @property {string} [file] A path that the scene names.
 */

/**
 * @typedef {{ value?: any, error?: string, needs?: Need[] }} Reply
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} reserve
 * @property {(jsonLength: number) => number} call
 * @property {() => number} last_panic
 */

/**
 * @typedef {object} Caller
 * @property {(path: string) => Promise<boolean>} fetchFile Says whether it has given the title a new file.
 * @property {() => void} noteWebFont
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Promise<Engine> | undefined} */
let current;
/** @type {Map<string, Promise<Uint8Array>>} */
const fontDownloads = new Map();

/**
 * Starts to fetch a built-in font, once. A download that fails is tried again by the next caller.
 *
 * @param {string} name
 */
function downloadFont(name) {
  let download = fontDownloads.get(name);
  if (!download) {
    download = readBytes(builtinFontSource(name));
    fontDownloads.set(name, download);
    download.catch(() => fontDownloads.delete(name));
  }
  return download;
}

/** An instance of the module. All titles share one, since a browser gives a page few memories. */
export class Engine {
  #exports;
  /** @type {KinetypeError | undefined} */
  #crash;
  /** How many calls are waiting for a download or a decoder. */
  #waiting = 0;
  #hasAnswers = false;

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.#exports = /** @type {Exports} */ (instance.exports);
  }

  /** The one in use, or a new one if that has crashed. */
  static get() {
    current ??= (async () => {
      compiled ??= compile(moduleSource());
      try {
        return new Engine(await WebAssembly.instantiate(await compiled));
      } catch (error) {
        compiled = current = undefined;
        throw error;
      }
    })();
    return current;
  }

  /**
   * Starts to fetch a built-in font beside the module, if that is not loaded yet.
   *
   * @param {string} name
   */
  static prefetchFont(name) {
    if (!current) downloadFont(name);
  }

  /** It is replaced whenever it grows. */
  get memory() {
    return this.#exports.memory.buffer;
  }

  get hasCrashed() {
    return Boolean(this.#crash);
  }

  /**
   * @param {unknown[]} message
   * @param {(Uint8Array | Uint8ClampedArray)[]} files
   */
  call(message, ...files) {
    const reply = this.#sendWithWords(message, files);
    this.#forgetAnswers();
    if (reply.error) throw new KinetypeError(reply.error);
    return reply.value;
  }

  /**
   * Makes a call, and says whether it was done, or lacked something that takes time to get.
   *
   * @param {unknown[]} message
   */
  tryCall(message) {
    const { error, needs } = this.#sendWithWords(message, []);
    this.#forgetAnswers();
    if (error && !needs?.length) throw new KinetypeError(error);
    return !error;
  }

  /**
   * Makes a call, and makes it again as long as what it lacked can be had.
   *
   * @param {() => unknown[]} message It throws if the title is gone by then.
   * @param {Uint8Array[]} files
   * @param {Caller} caller
   */
  async callUntilDone(message, files, caller) {
    this.#waiting++;
    try {
      for (;;) {
        const { value, error, needs = [] } = this.#sendWithWords(message(), files);
        if (!error) return value;
        // A built-in preset's name is first sought as a file, which must not be fetched when only a font was lacking.
        const certain = needs.filter((need) => need.file === undefined);
        const supplied = await Promise.all((certain.length > 0 ? certain : needs).map((need) => this.#supply(need, caller)));
        if (!supplied.includes(true)) throw new KinetypeError(error);
      }
    } finally {
      this.#waiting--;
      this.#forgetAnswers();
    }
  }

  /**
   * @param {Need} need
   * @param {Caller} caller
   */
  async #supply({ font, webFont, picture, at, length, file }, caller) {
    const bytes = length ? new Uint8Array(this.memory, at, length).slice() : new Uint8Array();
    if (font) {
      try {
        this.call(['addBuiltinFont', null, font], await downloadFont(font));
      } finally {
        fontDownloads.delete(font);
      }
    } else if (webFont) {
      caller.noteWebFont();
      const plain = await decompressFont(bytes);
      this.#hasAnswers = true;
      this.call(['addWebFont', null, length], bytes, plain);
    } else if (picture !== undefined) {
      const { width, height, data } = await decodePicture(picture, bytes.slice());
      this.#hasAnswers = true;
      this.call(['addPicture', null, [length, width, height]], bytes, data);
    } else {
      return file !== undefined && caller.fetchFile(file);
    }
    return true;
  }

  #forgetAnswers() {
    if (!this.#hasAnswers || this.#waiting > 0 || this.#crash) return;
    this.#hasAnswers = false;
    this.#send(['forgetAnswers'], []);
  }

  /**
   * @param {unknown[]} message
   * @param {(Uint8Array | Uint8ClampedArray)[]} files
   */
  #sendWithWords(message, files) {
    for (;;) {
      const reply = this.#send(message, files);
      const texts = reply.needs?.flatMap((need) => need.words ?? []) ?? [];
      if (texts.length === 0) return reply;
      this.#hasAnswers = true;
      for (const text of texts) this.#send(['addWords', null, wordsOf(text)], []);
    }
  }

  /**
   * @param {unknown[]} message
   * @param {(Uint8Array | Uint8ClampedArray)[]} files
   * @returns {Reply}
   */
  #send(message, files) {
    if (this.#crash) throw this.#crash;
    const json = encoder.encode(toJson(message));
    const length = files.reduce((sum, file) => sum + file.length, json.length);
    let at = length < 2 ** 31 ? this.#exports.reserve(length) >>> 0 : 0;
    if (at === 0) throw new KinetypeError(`there is no memory for ${Math.round(length / 1e6)} MB more`);
    for (const part of [json, ...files]) {
      new Uint8Array(this.memory).set(part, at);
      at += part.length;
    }
    try {
      at = this.#exports.call(json.length);
    } catch (cause) {
      throw this.#giveUp(cause);
    }
    return JSON.parse(this.#textAt(at));
  }

  /**
   * A trap leaves the instance half way through a call, so its titles are lost. The next to open gets a new one.
   *
   * @param {unknown} cause
   */
  #giveUp(cause) {
    current = undefined;
    let reason = 'it ran out of memory';
    try {
      const at = this.#exports.last_panic();
      if (at !== 0) reason = this.#textAt(at);
    } catch {
      reason = 'it ran out of stack';
    }
    this.#crash = new KinetypeError(`the engine has stopped: ${reason}; open the title again`, { cause });
    return this.#crash;
  }

  /** @param {number} at */
  #textAt(at) {
    const length = new DataView(this.memory).getUint32(at >>> 0, true);
    return decoder.decode(new Uint8Array(this.memory, (at >>> 0) + 4, length));
  }
}

/** A surrogate without its partner, as `JSON.stringify` writes it, or an escaped backslash that must be passed over. */
const LONE_SURROGATE = /\\\\|\\ud[89a-f][\da-f]{2}/g;

/**
 * Half an emoji, which cutting a string leaves, becomes U+FFFD as it does in a page.
 *
 * @param {unknown[]} message
 */
function toJson(message) {
  return JSON.stringify(message).replace(LONE_SURROGATE, (escape) => (escape.length > 2 ? '\ufffd' : escape));
}

/** @type {Intl.Segmenter | undefined} */
let segmenter;

/**
 * Where there is no segmenter, each character is a word.
 *
 * @param {string} text
 */
function wordsOf(text) {
  if (!Intl.Segmenter) return [...text];
  // The script picks the dictionary. The locale is fixed, so that the reader's own changes nothing.
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  return Array.from(segmenter.segment(text), (word) => word.segment);
}
