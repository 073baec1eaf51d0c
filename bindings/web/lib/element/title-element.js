/** @import { Phase, Values } from '../types.js' */
/** @import { Trigger } from './attributes.js' */
import { KinetypeError } from '../error.js';
import { Player } from '../player.js';
import { layerOf, numberOf, reflect, triggerOf } from './attributes.js';
import { Loader } from './loader.js';
import { Shadow } from './shadow.js';
import { reducedMotion, scrollProgress, watch } from './watch.js';

/** @type {typeof HTMLElement} */
const Base = globalThis.HTMLElement ?? class {};

const PROPERTIES = ['src', 'template', 'variant', 'presets', 'font', 'change', 'trigger', 'hold', 'loop', 'layer', 'variables'];

/**
 * `<kinetype-title>`: plays its own text with presets, or the pack or scene that `src` or `template` names.
 *
 * It fires `load` for each new title, `phasechange` with the phase as its `detail`, and `error`, an `ErrorEvent`.
 */
export class KinetypeTitle extends Base {
  #shadow = new Shadow(this);
  #player = new Player(this.#shadow.canvas, {
    onPhase: (detail) => queueMicrotask(() => this.dispatchEvent(new CustomEvent('phasechange', { detail }))),
    onError: (error) => {
      this.#shadow.setDrawn(false);
      this.#report(error);
    },
  });
  #loader = new Loader(this, this.#shadow, this.#player);
  /** @type {Values} */
  #variables = {};
  /** @type {AbortController | undefined} */
  #watching;
  /** @type {(() => void)[]} */
  #awaitingConnection = [];
  /** The last refresh, and the next if that has not started. @type {Promise<void>} */
  #running = Promise.resolve();
  /** @type {Promise<void> | undefined} */
  #pending;
  #updates = Promise.resolve();
  #lastError = '';
  /** @type {Trigger} */
  #trigger = 'manual';
  #hasStarted = false;
  #isInView = false;
  /** @type {{ x: number, y: number } | undefined} */
  #pointer;

  /** The address of a pack or of a scene's JSON. */
  get src() { return this.getAttribute('src') ?? ''; }
  set src(value) { reflect(this, 'src', value); }
  /** The name of a built-in scene. */
  get template() { return this.getAttribute('template') ?? ''; }
  set template(value) { reflect(this, 'template', value); }
  /** One of the scene's variants. */
  get variant() { return this.getAttribute('variant') ?? ''; }
  set variant(value) { reflect(this, 'variant', value); }
  /** The text's presets, with spaces between them. */
  get presets() { return this.getAttribute('presets') ?? 'rise'; }
  set presets(value) { reflect(this, 'presets', value); }
  /** The addresses of the text's fonts, in place of the page's web fonts. */
  get font() { return this.getAttribute('font') ?? ''; }
  set font(value) { reflect(this, 'font', value); }
  /** How one text becomes the next, such as `morph`. Without it, they dissolve. */
  get change() { return this.getAttribute('change') ?? ''; }
  set change(value) { reflect(this, 'change', value); }
  /** What plays it. */
  get trigger() { return /** @type {Trigger} */ (this.getAttribute('trigger') ?? 'visible'); }
  set trigger(value) { reflect(this, 'trigger', value); }
  /** Seconds from the end of its entrance until it plays out by itself. */
  get hold() { return Number(this.getAttribute('hold') || Infinity); }
  set hold(value) { reflect(this, 'hold', value === Infinity ? null : value); }
  /** Whether it repeats its whole timeline. */
  get loop() { return this.hasAttribute('loop'); }
  set loop(value) { this.toggleAttribute('loop', Boolean(value) || String(value) === ''); }
  /** More fields for the text's layer, as in a scene. */
  get layer() { return layerOf(this); }
  set layer(value) { reflect(this, 'layer', value); }

  /**
   * The values that a script has given the scene's variables. They win over the `var-` attributes.
   *
   * @returns {Readonly<Values>}
   */
  get variables() {
    return Object.freeze({ ...this.#variables });
  }

  set variables(values) {
    this.#variables = { ...(typeof values === 'string' ? JSON.parse(values) : values) };
    this.#refresh();
  }

  /**
   * Resolves when it is in a page and has taken all changes so far, and rejects if it cannot.
   *
   * @returns {Promise<void>}
   */
  get ready() {
    if (this.isConnected) return this.#refresh();
    return new Promise((resolve) => this.#awaitingConnection.push(() => resolve(this.#refresh())));
  }

  /** @returns {Phase} */
  get phase() {
    return this.#player.phase;
  }

  get paused() {
    return this.#player.isPaused;
  }

  /** The seconds of its timeline, or NaN until it is ready. */
  get duration() {
    return this.#player.title?.duration ?? NaN;
  }

  /** The time that is sought or followed, or else the seconds since it started. */
  get currentTime() {
    return this.#player.time;
  }

  /** Plays in, or goes on after a pause. Resolves when it has entered, or is stopped. */
  play({ skip = false } = {}) {
    return this.#cue(() => this.#player.play({ skip }));
  }

  /** Plays out. Resolves when it has left, or is played again. */
  stop({ skip = false } = {}) {
    return this.#cue(() => this.#player.stop({ skip }));
  }

  /** Plays in from the beginning, wherever it is. */
  restart() {
    return this.#cue(() => {
      this.#player.reset();
      return this.#player.play();
    });
  }

  /** Holds the picture until the next cue. */
  async pause() {
    await this.ready;
    this.#player.pause();
  }

  /**
   * Shows a time of its timeline, until the next cue.
   *
   * @param {number} seconds
   */
  seek(seconds) {
    return this.#cue(async () => {
      if (typeof seconds !== 'number' || Number.isNaN(seconds)) throw new KinetypeError('`seek` takes a number of seconds');
      this.#player.seek(seconds);
    });
  }

  /**
   * Changes some variables, with a dissolve. If the scene refuses one, it rejects and none is changed.
   *
   * @param {Values} values
   */
  async update(values) {
    // Each is tried alone, so that a bad one takes no other with it.
    const turn = this.#updates.then(async () => {
      const before = this.#variables;
      const after = (this.#variables = { ...before, ...values });
      try {
        await this.ready;
      } catch (error) {
        if (this.#variables === after) this.variables = before;
        throw error;
      }
    });
    this.#updates = turn.catch(() => {});
    await turn;
  }

  connectedCallback() {
    // A property that was set before the element was defined hides its accessor.
    for (const name of PROPERTIES.filter((property) => Object.hasOwn(this, property))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#watching = new AbortController();
    this.#player.isSeen = false;
    watch(this, this.#shadow, {
      onChange: () => void this.#refresh(),
      onSeen: (isSeen) => {
        this.#player.isSeen = isSeen;
        this.#follow();
        this.#player.refresh();
      },
      onInView: (isInView) => {
        this.#isInView = isInView;
        this.#start();
      },
      onScroll: () => this.#trigger === 'scroll' && this.#player.isSeen && this.#follow(),
      onPointer: (place) => this.#point(place),
    }, this.#watching.signal);
    this.#refresh();
    for (const resolve of this.#awaitingConnection.splice(0)) resolve();
  }

  disconnectedCallback() {
    this.#watching?.abort();
    this.#isInView = false;
    this.#refresh();
  }

  /** @param {() => Promise<void>} give */
  async #cue(give) {
    // Values that a scene has refused do not keep it from playing out.
    await this.ready.catch((error) => this.#player.title ?? Promise.reject(error));
    this.#hasStarted = true;
    if (this.#player.isPaused) this.#player.resume();
    await give();
  }

  /** Takes all changes since the last refresh in one step, after that one has ended. */
  #refresh() {
    this.#shadow.frame.classList.toggle('scene', this.#loader.isScene);
    this.#loader.interrupt();
    if (!this.#pending) {
      this.#pending = this.#running.then(() => {
        this.#pending = undefined;
        return this.#apply();
      });
      this.#running = this.#pending.then(() => void (this.#lastError = ''), (error) => this.#report(error));
    }
    return this.#pending;
  }

  async #apply() {
    if (!this.isConnected) return this.#loader.release();
    const player = this.#player;
    const [wasReduced, hadLoop] = [player.isReduced, player.loop];
    Object.assign(player, { hold: numberOf(this, 'hold', Infinity), loop: this.loop, isReduced: reducedMotion().matches });
    const wanted = triggerOf(this);
    const trigger = player.isReduced && wanted !== 'manual' ? 'load' : wanted;
    const isNew = await this.#loader.load(this.#variables);
    if (isNew || this.#isFollowing) this.#hasStarted = false;
    this.#trigger = trigger;
    if (player.isReduced && !wasReduced) void (player.isOnAir ? player.play() : player.stop());
    if (!player.isReduced || player.loop !== hadLoop) player.refresh();
    this.#start();
    this.#follow();
    if (isNew) this.dispatchEvent(new Event('load'));
  }

  get #isFollowing() {
    return this.#trigger === 'scroll' || this.#trigger === 'pointer';
  }

  #start() {
    const isDue = this.#trigger === 'load' || (this.#trigger === 'visible' && this.#isInView);
    if (!isDue || this.#hasStarted || !this.#player.title) return;
    this.#hasStarted = true;
    this.#player.play();
  }

  #follow() {
    const { title } = this.#player;
    if (!title || !this.#isFollowing || this.#player.isPaused) return;
    const { entrance } = this.#loader;
    if (this.#trigger === 'pointer') {
      this.#player.seek(this.#pointer ? this.#pointer.x * title.duration : entrance, { glide: true });
    } else {
      const progress = scrollProgress(this);
      this.#player.seek(progress < 1 ? progress * entrance : entrance + (progress - 1) * (title.duration - entrance));
    }
  }

  /** @param {{ x: number, y: number } | undefined} place */
  #point(place) {
    this.#pointer = place;
    if (this.#trigger === 'pointer') this.#follow();
    if (!place || this.#player.isReduced || this.#player.isPaused) return;
    const names = this.#player.title?.variables.map(({ name }) => name).filter((name) => /^pointer_[xy]$/.test(name)) ?? [];
    const values = Object.fromEntries(names.map((name) => [name, name === 'pointer_x' ? place.x : place.y]));
    if (names.length > 0) this.#player.update(values, { skip: true }).catch((error) => this.#report(error));
  }

  /** @param {unknown} error */
  #report(error) {
    if (!this.#player.title) this.#shadow.setDrawn(false);
    const message = error instanceof Error ? error.message : String(error);
    if (message === this.#lastError) return;
    this.#lastError = message;
    console.error(`<kinetype-title>: ${message}`, this);
    this.dispatchEvent(new ErrorEvent('error', { message, error }));
  }
}
