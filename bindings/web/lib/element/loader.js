/** Keeps the player's title in step with what the element asks for, by the cheapest way. */

/** @import { Player } from '../player.js' */
/** @import { OpenOptions, Values } from '../types.js' */
/** @import { Shadow } from './shadow.js' */
import { Title } from '../title.js';
import { layerOf, numberOf } from './attributes.js';
import { splitList } from './runs.js';
import { SceneContent } from './scene-content.js';
import { TextContent } from './text-content.js';

/**
 * What the element asks for at one moment. Two that have the same JSON look the same.
 *
 * @typedef {object} Content
 * @property {string} key It differs if another scene must be opened.
 * @property {Values} values
 * @property {string} words It differs if the reader should see a transition.
 * @property {() => Promise<OpenOptions>} options
 * @property {(title: Title, shadow: Shadow, before?: Content) => void} present Sizes the title and places the canvas.
 */

/** Seconds of a change that the `change` attribute names. */
const CHANGE = 0.8;
/** Seconds of a dissolve. */
const DISSOLVE = 0.3;
/** A scene's length has a limit, so after a day on air a change starts the loops again. */
const LONGEST_STAY = 86_400;

export class Loader {
  /** Seconds that the title's entrance takes. */
  entrance = 0;
  #host;
  #shadow;
  #player;
  /** @type {Content | undefined} */
  #shown;
  #shownIdentity = '';
  /** The last that was asked for, and how that ended. @type {{ json: string, error?: unknown } | undefined} */
  #tried;
  /** @type {{ identity: string, controller: AbortController } | undefined} */
  #opening;
  /** @type {Set<string>} */
  #warned = new Set();

  /**
   * @param {HTMLElement} host
   * @param {Shadow} shadow
   * @param {Player} player
   */
  constructor(host, shadow, player) {
    this.#host = host;
    this.#shadow = shadow;
    this.#player = player;
  }

  get isScene() {
    return this.#host.hasAttribute('src') || this.#host.hasAttribute('template');
  }

  /** It differs for another title, which starts from its beginning. */
  get #identity() {
    return JSON.stringify(['src', 'template', 'presets', 'layer'].map((name) => this.#host.getAttribute(name)));
  }

  /** Stops a download that is no longer wanted. */
  interrupt() {
    if (this.#opening?.identity !== this.#identity || !this.#host.isConnected) this.#opening?.controller.abort();
  }

  /** Frees the title. The next `load` opens it again, at the point that it has reached by then. */
  release() {
    this.#shown = this.#tried = undefined;
    this.#player.attach(undefined);
    this.#shadow.setDrawn(false);
  }

  /**
   * Says whether the title is a new one. Calls must not overlap.
   *
   * @param {Values} variables
   */
  async load(variables) {
    const host = this.#host;
    const identity = this.#identity;
    // A framework may give the attribute before it has the address.
    if (this.isScene && !host.getAttribute('src') && !host.getAttribute('template')) return this.release() ?? false;
    const content = this.isScene
      ? new SceneContent(host, this.#shadow, variables)
      : await TextContent.read(host, this.#shadow, layerOf(host));
    const json = JSON.stringify(content);
    if (json === this.#tried?.json) {
      if (this.#tried.error) throw this.#tried.error;
      return false;
    }
    const isNew = identity !== this.#shownIdentity;
    const controller = new AbortController();
    this.#opening = { identity, controller };
    try {
      await this.#show(content, isNew, controller.signal);
      this.#shownIdentity = identity;
      this.#tried = { json };
      return isNew;
    } catch (error) {
      if (controller.signal.aborted) return false;
      // A scene keeps its picture if only new values are refused. A text must never show other words than its own.
      if (!this.isScene || content.key !== this.#shown?.key) this.release();
      this.#tried = { json, error };
      throw error;
    }
  }

  /**
   * @param {Content} content
   * @param {boolean} isNew
   * @param {AbortSignal} signal
   */
  async #show(content, isNew, signal) {
    const player = this.#player;
    const before = isNew || !player.title ? undefined : this.#shown;
    const isMoving = player.isOnAir && player.isSeen && !player.isPaused && !player.isReduced;
    const transitions = before !== undefined && before.words !== content.words && isMoving;
    const change = this.isScene ? [] : splitList(this.#host.getAttribute('change'));
    const seconds = numberOf(this.#host, 'change-duration', change.length > 0 ? CHANGE : DISSOLVE);

    const areTexts = content instanceof TextContent && before instanceof TextContent && content.canChange && before.canChange;
    const holds = player.phase === 'holding' && !player.loop;
    if (transitions && areTexts && holds && change.length > 0 && seconds > 0) {
      const title = await this.#open(content.changedFrom(before, change, seconds), before, signal);
      // To the engine, the change ends the entrance. It goes on from the present time, so that loops do not jump.
      const entered = this.entrance - seconds;
      const stay = player.time < LONGEST_STAY ? Math.max(0, player.time - entered) : 0;
      await title.setVariables({ stay });
      player.attach(title, entered + stay);
      if (player.isOnAir) await player.play();
    }
    const shown = this.#shown;
    const keepsNames = Object.keys(shown?.values ?? {}).every((name) => Object.hasOwn(content.values, name));
    if (!before || !shown || !player.title || shown.key !== content.key || !keepsNames) {
      const title = await this.#open(content, undefined, signal);
      if (isNew) player.reset();
      player.attach(title);
      this.#shadow.setDrawn(player.title !== undefined);
      return;
    }
    const differs = (/** @type {[string, unknown]} */ [name, value]) => JSON.stringify(value) !== JSON.stringify(shown.values[name]);
    const changes = Object.entries(content.values).filter(differs);
    if (changes.length > 0) {
      player.title.setTransition(seconds);
      await player.update(Object.fromEntries(changes), { skip: !transitions });
    }
    if (!player.title) return;
    this.#present(content, player.title, transitions ? before : undefined);
    if (!player.isOnAir && player.phase !== 'exiting') this.#measureEntrance(player.title);
    player.refresh();
  }

  /**
   * @param {Content} content
   * @param {Content | undefined} before The text that it changes from, if it is such a scene.
   * @param {AbortSignal} signal
   */
  async #open(content, before, signal) {
    const title = await Title.open({ ...(await content.options()), signal });
    try {
      this.#present(content, title, before);
      this.#measureEntrance(title);
      return title;
    } catch (error) {
      title.dispose();
      throw error;
    }
  }

  /** @param {Title} title It must have no cue that still matters. */
  #measureEntrance(title) {
    title.reset();
    title.play(0);
    this.entrance = title.settlesAt;
    title.reset();
  }

  /**
   * @param {Content} content
   * @param {Title} title
   * @param {Content | undefined} before
   */
  #present(content, title, before) {
    content.present(title, this.#shadow, before);
    this.#shown = content;
    for (const warning of title.warnings) if (!this.#warned.has(warning)) console.warn(`<kinetype-title>: ${warning}`, this.#host);
    this.#warned = new Set(title.warnings);
  }
}
