/** A title as a graphic of the EBU's OGraf, version 1. */

/** @import { GraphicsAPI } from 'ograf' */
/** @import { Action, Outcome, Params } from './actions.js' */
/** @import { Embedded } from './embedded.js' */
import { KinetypeError } from '../error.js';
import { pixelRatio } from '../pixels.js';
import { Player } from '../player.js';
import { checkAction, perform, update } from './actions.js';
import { messageOf, openEmbedded } from './embedded.js';
import { Schedule, secondsOf } from './schedule.js';

/** The command writes it before this code. @type {Embedded} */
// @ts-expect-error It is declared nowhere else.
const embedded = KINETYPE_TITLE; // eslint-disable-line no-undef

/** @typedef {Partial<Parameters<GraphicsAPI.Graphic['load']>[0]>} LoadParams */

export default class Graphic extends HTMLElement {
  #canvas = document.createElement('canvas');
  /** @type {Player | undefined} */
  #player;
  /** Only out of real time. @type {Schedule | undefined} */
  #schedule;
  /** @type {{ width: number, height: number } | undefined} */
  #resolution;
  #sizes = new ResizeObserver(() => this.#fit());
  #queue = Promise.resolve();
  /** What stopped the engine, if anything has. @type {unknown} */
  #crash;

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`
      :host { position: absolute; inset: 0; pointer-events: none; }
      canvas { display: block; width: 100%; height: 100%; object-fit: contain; }`);
    const root = this.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#canvas);
  }

  /** @param {LoadParams} params */
  load(params = {}) {
    return this.#run(async () => {
      const { data, renderType, renderCharacteristics } = params;
      checkAction({ type: 'updateAction', params: { data } });
      this.#release();
      const onError = (/** @type {unknown} */ error) => console.error(`Kinetype: ${messageOf((this.#crash = error))}`);
      const player = (this.#player = new Player(this.#canvas, { onError }));
      player.hold = embedded.hold ?? Infinity;
      player.attach(await openEmbedded(embedded));
      try {
        this.#resolution = renderCharacteristics?.resolution;
        this.#fit();
        const outcome = await update(player, data, { skip: true });
        this.#sizes.observe(this);
        if (renderType === 'non-realtime') this.#schedule = new Schedule(player);
        return outcome;
      } catch (error) {
        // Its samples must not go on air in place of the data.
        this.#release();
        throw error;
      }
    });
  }

  dispose() {
    return this.#run(async () => this.#release());
  }

  /** @param {Params} params */
  playAction(params = {}) {
    return this.#act({ type: 'playAction', params });
  }

  /** @param {Params} params */
  stopAction(params = {}) {
    return this.#act({ type: 'stopAction', params });
  }

  /** @param {Params} params */
  updateAction(params = {}) {
    return this.#act({ type: 'updateAction', params });
  }

  /** @param {Params} params */
  customAction(params = {}) {
    return this.#act({ type: 'customAction', params });
  }

  /** @param {{ timestamp: number }} params */
  goToTime(params) {
    return this.#run(() => {
      const time = secondsOf(params?.timestamp);
      return (this.#schedule ??= new Schedule(this.#loaded)).goTo(time);
    });
  }

  /** @param {{ schedule: { timestamp: number, action: Action }[] }} params */
  setActionsSchedule(params) {
    return this.#run(() => (this.#schedule ??= new Schedule(this.#loaded)).replace(params?.schedule));
  }

  get #loaded() {
    if (this.#player?.title) return this.#player;
    throw new KinetypeError('the graphic is not loaded; call `load` first');
  }

  /** @param {Action} action */
  #act(action) {
    return this.#run(async () => {
      checkAction(action);
      // Out of real time, the clock stands until the next `goToTime`, so there is nothing to wait for.
      if (this.#schedule) return { ...(await this.#schedule.add(action)), settled: undefined };
      return perform(this.#loaded, action);
    });
  }

  /**
   * Calls start in their order, and none waits for an animation before it. Errors become status codes.
   *
   * @param {() => Promise<Partial<Outcome> | void>} call
   * @returns {Promise<{ statusCode: number, statusMessage?: string, currentStep?: number }>}
   */
  async #run(call) {
    const started = this.#queue.then(call);
    this.#queue = started.then(() => {}, () => {});
    try {
      const { settled, ...result } = (await started) ?? {};
      await settled;
      if (this.#crash) throw this.#crash;
      return { statusCode: 200, ...result };
    } catch (error) {
      const isCallers = error instanceof KinetypeError && !this.#crash;
      return { statusCode: isCallers ? 400 : 500, statusMessage: messageOf(this.#crash ?? error) };
    }
  }

  /** The renderer's resolution, or else the px of the screen that it covers. */
  #fit() {
    const title = this.#player?.title;
    if (!title) return;
    const { clientWidth, clientHeight } = this;
    const hasBox = clientWidth > 0 && clientHeight > 0;
    const ratio = pixelRatio(clientWidth, clientHeight);
    const own = hasBox ? { width: clientWidth * ratio, height: clientHeight * ratio } : title.naturalSize;
    const { width, height } = this.#resolution ?? own;
    title.setSize(Math.round(width), Math.round(height));
    // A renderer may give it a parent with no size.
    Object.assign(this.#canvas.style, hasBox ? { width: '', height: '' } : { width: `${width}px`, height: `${height}px` });
    this.#player?.refresh();
  }

  #release() {
    this.#sizes.disconnect();
    this.#player?.attach(undefined);
    this.#player = this.#schedule = this.#crash = undefined;
  }
}
