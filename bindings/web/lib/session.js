/** @import { FileSource, OpenOptions, Variable } from './types.js' */
import { readBytes, readIfThere } from './bytes.js';
import { Engine } from './engine.js';
import { KinetypeError } from './error.js';
import { Frame } from './frame.js';
import { checkOptions, readScene, sealed, usesBuiltinFont } from './options.js';
import { WOFF_DECODER } from './woff.js';

/**
 * @typedef {object} Facts
 * @property {number} duration
 * @property {number} frameRate
 * @property {Readonly<{ width: number, height: number }>} size
 * @property {Readonly<{ width: number, height: number }>} naturalSize
 * @property {string} description
 * @property {readonly Variable[]} variables
 * @property {readonly string[]} variants
 * @property {readonly string[]} warnings
 * @property {readonly string[]} builtinFonts
 */

/** @type {FinalizationRegistry<{ engine: Engine, number: number }>} */
const undisposed = new FinalizationRegistry(dispose);

/** @param {{ engine: Engine, number: number }} title */
function dispose({ engine, number }) {
  if (!engine.hasCrashed) engine.call(['dispose', null, number]);
}

/** One title in the engine, and the fetching of what it lacks. */
export class Session {
  #engine;
  /** @type {number | undefined} */
  #number;
  #base;
  /** The paths that have been sought at the base. */
  #sought = new Set();
  #hasWebFont = false;
  #isPack = false;
  /** @type {Record<string, string | null>} */
  #samples = {};
  /** @type {Facts | undefined} */
  #facts;
  /**
   * The last change that had to wait. Later ones wait for it, so that the last value given is the one shown.
   *
   * @type {Promise<void> | undefined}
   */
  #queue;
  #source = { memory: () => this.#engine.memory, frames: 0 };

  /**
   * @param {Engine} engine
   * @param {URL | undefined} base
   */
  constructor(engine, base) {
    const number = engine.call(['create']);
    this.#engine = engine;
    this.#number = number;
    this.#base = base;
    undisposed.register(this, { engine, number }, this);
  }

  /** @param {OpenOptions} options */
  static async open(options) {
    checkOptions(options);
    const { signal } = options;
    if (usesBuiltinFont(options)) Engine.prefetchFont('InterVariable.ttf');
    const paths = Object.keys(options.files ?? {});
    const readAll = (/** @type {FileSource[]} */ sources) => Promise.all(sources.map((it) => readBytes(it, signal)));
    const [engine, { request, bytes, base }, fonts, files] = await Promise.all([
      Engine.get(),
      readScene(options),
      readAll(options.fonts ?? []),
      readAll(Object.values(options.files ?? {})),
    ]);
    signal?.throwIfAborted();
    const session = new Session(engine, base);
    session.#isPack = Boolean(request.isPack);
    try {
      for (const [index, font] of fonts.entries()) await session.#complete(['addFont', `fonts[${index}]`], [font]);
      files.forEach((file, index) => engine.call(session.#message('addFile', paths[index]), file));
      session.#samples = await session.#complete(['open', request], [bytes], signal);
      signal?.throwIfAborted();
      return session;
    } catch (error) {
      session.close();
      throw error;
    }
  }

  /** @returns {Promise<{ templates: string[], presets: string[] }>} */
  static async builtins() {
    return (await Engine.get()).call(['builtins']);
  }

  /** @returns {Facts} */
  get facts() {
    if (this.#facts) return this.#facts;
    const facts = this.call('facts');
    for (const variable of facts.variables) {
      variable.default ??= Object.hasOwn(this.#samples, variable.name) ? this.#samples[variable.name] : null;
      for (const field of ['default', 'value']) if (variable[field] === null) delete variable[field];
    }
    if (this.#hasWebFont) facts.builtinFonts.push(WOFF_DECODER);
    return (this.#facts = facts);
  }

  /**
   * @param {string} name
   * @param {unknown[]} values
   */
  call(name, ...values) {
    return this.#engine.call(this.#message(name, ...values));
  }

  /**
   * A call after which the facts and the last frame are out of date.
   *
   * @param {string} name
   * @param {unknown[]} values
   */
  change(name, ...values) {
    this.call(name, ...values);
    this.#outdate();
  }

  /**
   * A change that may have to fetch a font or decode a picture.
   *
   * @param {string} name
   * @param {unknown[]} values
   */
  async rebuild(name, ...values) {
    if (!this.#queue) {
      const isDone = this.#engine.tryCall(this.#message(name, ...values));
      if (isDone) return this.#outdate();
    }
    const kept = JSON.parse(JSON.stringify(values));
    return this.#enqueue(() => this.#complete([name, ...kept], []));
  }

  /**
   * @param {string} path
   * @param {FileSource} source
   */
  addFile(path, source) {
    return this.#enqueue(async () => {
      if (this.#isPack) throw sealed('a pack');
      const bytes = await readBytes(source);
      this.#engine.call(this.#message('addFile', String(path)), bytes);
    });
  }

  /**
   * @param {string} name
   * @param {number} time
   */
  draw(name, time) {
    return new Frame(this.#source, this.call(name, time));
  }

  close() {
    if (this.#number === undefined) return;
    undisposed.unregister(this);
    dispose({ engine: this.#engine, number: this.#number });
    this.#number = undefined;
    this.#outdate();
  }

  /**
   * @param {string} name
   * @param {unknown[]} values
   */
  #message(name, ...values) {
    if (this.#number === undefined) throw new KinetypeError('the title has been disposed of; open it again');
    return [name, this.#number, ...values];
  }

  /**
   * @param {[string, ...unknown[]]} call
   * @param {Uint8Array[]} files
   * @param {AbortSignal} [signal]
   */
  #complete(call, files, signal) {
    const message = () => {
      this.#outdate();
      return this.#message(...call);
    };
    return this.#engine.callUntilDone(message, files, {
      fetchFile: (path) => this.#fetchFile(path, signal),
      noteWebFont: () => (this.#hasWebFont = true),
    });
  }

  #outdate() {
    this.#facts = undefined;
    this.#source.frames++;
  }

  /** @param {() => Promise<unknown>} task */
  async #enqueue(task) {
    const done = this.#queue ? this.#queue.then(task) : task();
    const release = () => void (this.#queue === queue && (this.#queue = undefined));
    const queue = (this.#queue = done.then(release, release));
    await done;
  }

  /**
   * @param {string} path
   * @param {AbortSignal} [signal]
   */
  async #fetchFile(path, signal) {
    const url = this.#base && !this.#sought.has(path) && addressOf(path, this.#base);
    if (!url) return false;
    this.#sought.add(path);
    let bytes;
    try {
      bytes = await readIfThere(url, signal);
    } catch (error) {
      this.#sought.delete(path);
      throw error;
    }
    if (bytes) this.#engine.call(this.#message('addFile', path), bytes);
    return Boolean(bytes);
  }
}

/**
 * A scene names paths, not addresses, so a variable's value never leads to another server.
 *
 * @param {string} path
 * @param {URL} base
 */
function addressOf(path, base) {
  const relative = path.split(/[/\\]+/).map(encodeURIComponent).join('/');
  // An address such as `blob:` or `data:` has no folder.
  return base.pathname.startsWith('/') ? new URL(relative, base) : undefined;
}
