/** @import { FileSource, OpenOptions, Phase, Values, Variable } from './types.js' */
/** @import { Frame } from './frame.js' */
import { Session } from './session.js';

/**
 * A scene that can be drawn at any time and size: along its own timeline, or live, by cues.
 *
 * Times are seconds. Those of the live methods are on any clock of the caller's, and cues come in order of time.
 */
export class Title {
  #session;

  /**
   * @private
   * @param {Session} session
   */
  constructor(session) {
    this.#session = session;
  }

  /**
   * Loads the engine if this is the first title, and then the scene and what it needs. The title is off air.
   *
   * @param {OpenOptions} options
   * @returns {Promise<Title>}
   */
  static async open(options) {
    return new Title(await Session.open(options));
  }

  /**
   * The names of the built-in templates and presets.
   *
   * @returns {Promise<{ templates: string[], presets: string[] }>}
   */
  static builtins() {
    return Session.builtins();
  }

  /** The length of its timeline. */
  get duration() {
    return this.#session.facts.duration;
  }

  /** The scene's frames a second. */
  get frameRate() {
    return this.#session.facts.frameRate;
  }

  /** The size of its pictures in px. */
  get size() {
    return this.#session.facts.size;
  }

  /** The size that the scene itself gives its pictures, whatever `setSize` and `setView` have set. */
  get naturalSize() {
    return this.#session.facts.naturalSize;
  }

  /** The scene's description, or an empty text. */
  get description() {
    return this.#session.facts.description;
  }

  /** @returns {readonly Variable[]} */
  get variables() {
    return this.#session.facts.variables;
  }

  /** The names of the scene's variants. */
  get variants() {
    return this.#session.facts.variants;
  }

  /** What is probably wrong, such as a character that no font has. */
  get warnings() {
    return this.#session.facts.warnings;
  }

  /**
   * The fonts in the package's `dist/` that it has needed so far, and `woff.wasm` if it has a web font. A page with no
   * network gives these to `configure`. Other values of the variables can need more, such as `InterVariable.ttf` for
   * a character that the scene's own font lacks.
   *
   * @returns {readonly string[]}
   */
  get builtinFonts() {
    return this.#session.facts.builtinFonts;
  }

  /**
   * Makes pictures this large, to the nearest px, with the canvas as large as fits, in their middle.
   *
   * @param {number} width
   * @param {number} height
   */
  setSize(width, height) {
    this.#session.change('setSize', Math.round(width), Math.round(height));
  }

  /**
   * Shows a region of the canvas, `[left, top, width, height]`, or all of it, at a scale. It replaces `setSize`.
   *
   * @param {{ scale?: number, region?: [number, number, number, number] }} view
   */
  setView(view) {
    this.#session.change('setView', view);
  }

  /**
   * Changes some variables at once. Unless a file must be fetched, that is done before this returns. On an error,
   * nothing changes.
   *
   * @param {Values} values
   * @returns {Promise<void>}
   */
  setVariables(values) {
    return this.#session.rebuild('setVariables', values);
  }

  /**
   * Gives it a file that a variable of the type `image` or `font` can then name. A pack takes none.
   *
   * @param {string} path
   * @param {FileSource} source
   * @returns {Promise<void>}
   */
  addFile(path, source) {
    return this.#session.addFile(path, source);
  }

  /**
   * Draws the timeline as the scene has it, whatever the cues.
   *
   * @param {number} time
   * @returns {Frame}
   */
  render(time) {
    return this.#session.draw('render', time);
  }

  /**
   * What each text layer reads at a time of the timeline, for screen readers.
   *
   * @param {number} time
   * @returns {string[]}
   */
  texts(time) {
    return this.#session.call('texts', time);
  }

  /**
   * Plays in, and then holds for ever, with its loops running. On air already, it does nothing.
   *
   * @param {number} time
   */
  play(time) {
    this.#session.call('play', time);
  }

  /**
   * Plays out from wherever it is.
   *
   * @param {number} time
   */
  stop(time) {
    this.#session.call('stop', time);
  }

  /**
   * As `setVariables`, with a transition if it is on air.
   *
   * @param {number} time
   * @param {Values} values
   * @returns {Promise<void>}
   */
  update(time, values) {
    return this.#session.rebuild('update', time, values);
  }

  /**
   * Finishes the running entrance, transition or exit at once.
   *
   * @param {number} time
   */
  skip(time) {
    this.#session.call('skip', time);
  }

  /** Forgets all cues, and keeps the variables and the size. */
  reset() {
    this.#session.call('reset');
  }

  /**
   * Sets the length of an update's transition.
   *
   * @param {number} seconds
   */
  setTransition(seconds) {
    this.#session.call('setTransition', seconds);
  }

  /**
   * @param {number} time
   * @returns {Phase}
   */
  phase(time) {
    return this.#session.call('phase', time);
  }

  /**
   * When the running entrance, transition or exit ends.
   *
   * @returns {number}
   */
  get settlesAt() {
    return this.#session.call('settlesAt') ?? -Infinity;
  }

  /**
   * Whether every live picture after `time` is the same, until the next cue.
   *
   * @param {number} time
   * @returns {boolean}
   */
  isStill(time) {
    return this.#session.call('isStill', time);
  }

  /**
   * Draws what the cues call for.
   *
   * @param {number} time
   * @returns {Frame}
   */
  renderLive(time) {
    return this.#session.draw('renderLive', time);
  }

  /** Frees its memory now, and not when it is collected. Any later call but this one is an error. */
  dispose() {
    this.#session.close();
  }
}
