/** Rendering out of real time: the picture at a time follows from the actions up to it, in whatever order times come. */

/** @import { Player } from '../player.js' */
/** @import { Values } from '../types.js' */
/** @import { Action } from './actions.js' */
import { KinetypeError } from '../error.js';
import { checkAction, fieldsOf, perform, valuesOf } from './actions.js';

/** @typedef {{ time: number, action: Action, isScheduled: boolean }} Entry */

/** About 30 years, in ms. */
const LATEST = 1e12;

/** @param {unknown} timestamp */
export function secondsOf(timestamp) {
  if (typeof timestamp === 'number' && Math.abs(timestamp) <= LATEST) return timestamp / 1000;
  throw new KinetypeError(`\`timestamp\` cannot be ${JSON.stringify(timestamp)}; give a number of milliseconds`);
}

export class Schedule {
  #player;
  /** The variables before any action. @type {Values} */
  #initial;
  /** In order of time. @type {Entry[]} */
  #entries = [];
  /** How many of them the player has had. */
  #given = 0;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    this.#initial = valuesOf(player);
    player.reset();
    player.pause(0);
  }

  /**
   * Replaces the scheduled actions, and shows the present time by them.
   *
   * @param {{ timestamp: number, action: Action }[]} schedule
   */
  async replace(schedule) {
    if (!Array.isArray(schedule)) throw new KinetypeError('`schedule` takes a list of { timestamp, action }');
    const entries = schedule.map((entry) => {
      checkAction(entry?.action);
      return { time: secondsOf(entry.timestamp), action: JSON.parse(JSON.stringify(entry.action)), isScheduled: true };
    });
    this.#entries = [...entries, ...this.#entries.filter((entry) => !entry.isScheduled)].sort((a, b) => a.time - b.time);
    await this.goTo(this.#player.now, true);
  }

  /**
   * An action that is called directly happens at the present time.
   *
   * @param {Action} action
   */
  async add(action) {
    const outcome = await perform(this.#player, action);
    this.#entries.splice(this.#given++, 0, { time: this.#player.now, action: JSON.parse(JSON.stringify(action)), isScheduled: false });
    return outcome;
  }

  /**
   * Shows a time. An action that is refused is left out, and its error is thrown once the picture is there.
   *
   * @param {number} time
   */
  async goTo(time, startsOver = false) {
    const player = this.#player;
    const errors = [];
    // Only the last picture is drawn.
    player.isSeen = false;
    if (startsOver || time < Math.max(player.lastCue, this.#entries[this.#given - 1]?.time ?? -Infinity)) await this.#rewind(time);
    for (let entry; (entry = this.#entries[this.#given]) && entry.time <= time; this.#given++) {
      player.pause(entry.time);
      try {
        await perform(player, entry.action);
      } catch (error) {
        errors.push(error);
      }
    }
    player.isSeen = true;
    player.pause(time);
    if (errors.length > 0) throw errors[0];
  }

  /** @param {number} time */
  async #rewind(time) {
    // An editor sends a field as it is typed, wherever its playhead is, so no seek may undo an update that had no time.
    const isEdit = (/** @type {Entry} */ entry) => !entry.isScheduled && entry.action.type === 'updateAction' && entry.time > time;
    for (const { action } of this.#entries.filter(isEdit)) {
      const { values } = fieldsOf(this.#player, action.params?.data);
      this.#initial = { ...this.#initial, ...values };
      for (const earlier of this.#entries.filter((entry) => !entry.isScheduled && entry.time <= time)) {
        for (const name of Object.keys(values)) Reflect.deleteProperty(Object(earlier.action.params?.data), name);
      }
    }
    this.#entries = this.#entries.filter((entry) => !isEdit(entry));
    this.#given = 0;
    this.#player.reset();
    await this.#player.title?.setVariables(this.#initial);
  }
}
