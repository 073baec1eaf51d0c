/** OGraf's actions, as cues for a player. */

/** @import { Player } from '../player.js' */
/** @import { Values } from '../types.js' */
import { KinetypeError } from '../error.js';

/**
 * @typedef {{ goto?: number, delta?: number, data?: unknown, id?: string, skipAnimation?: boolean }} Params
 * @typedef {{ type: string, params?: Params }} Action
 * @typedef {{ settled: Promise<void>, currentStep?: number, statusMessage?: string }} Outcome
 */

const TYPES = ['playAction', 'stopAction', 'updateAction', 'customAction'];

/**
 * Refuses an action that no state of the graphic could take.
 *
 * @param {Action} action
 */
export function checkAction(action) {
  if (!TYPES.includes(action?.type)) throw new KinetypeError(`unknown action \`${action?.type}\`; use one of ${TYPES.join(', ')}`);
  const { goto, delta, data, id } = action.params ?? {};
  if (action.type === 'customAction') throw new KinetypeError(`unknown custom action \`${id}\`; this graphic has none`);
  if (![goto ?? 0, delta ?? 0].every(Number.isInteger)) throw new KinetypeError('`goto` and `delta` take whole numbers');
  if (typeof (data ?? {}) !== 'object' || Array.isArray(data)) throw new KinetypeError('`data` takes an object of fields');
}

/**
 * The values that the title has now, to go back to. A variable that no layer uses has none.
 *
 * @param {Player} player
 * @returns {Values}
 */
export function valuesOf({ title }) {
  return Object.fromEntries(title?.variables.flatMap(({ name, value }) => (value === undefined ? [] : [[name, value]])) ?? []);
}

/**
 * The fields that the title has. A schema allows others, and controllers send their own.
 *
 * @param {Player} player
 * @param {unknown} data
 * @returns {{ values: Values, unknown: string[] }}
 */
export function fieldsOf(player, data) {
  const names = player.title?.variables.map(({ name }) => name) ?? [];
  const entries = Object.entries(data ?? {}).filter(([, value]) => value !== undefined);
  const unknown = entries.map(([name]) => name).filter((name) => !names.includes(name) && !name.startsWith('v_'));
  const values = Object.fromEntries(entries.filter(([name]) => names.includes(name)));
  return { values, unknown };
}

/**
 * Gives the title a controller's data. The message tells of what was ignored, and of what may look wrong.
 *
 * @param {Player} player
 * @param {unknown} data
 * @param {{ skip: boolean }} options
 * @returns {Promise<Outcome>}
 */
export async function update(player, data, options) {
  const { values, unknown } = fieldsOf(player, data);
  const cue = await player.update(values, options);
  const notes = [...(unknown.length > 0 ? [`ignored unknown fields: ${unknown.join(', ')}`] : []), ...(player.title?.warnings ?? [])];
  return notes.length > 0 ? { ...cue, statusMessage: notes.join('\n') } : cue;
}

/**
 * A title has one step, on which it holds. One that leaves by itself has none.
 *
 * @param {Player} player
 * @param {Action} action
 * @returns {Promise<Outcome>}
 */
export async function perform(player, { type, params }) {
  const options = { skip: params?.skipAnimation === true };
  if (type === 'stopAction') return { settled: player.stop(options) };
  if (type === 'updateAction') return update(player, params?.data, options);
  if (player.hold < Infinity) return { settled: player.play(options), currentStep: undefined };
  const target = params?.goto ?? (player.isOnAir ? 0 : -1) + (params?.delta ?? 1);
  return target === 0 ? { settled: player.play(options), currentStep: 0 } : { settled: player.stop(options), currentStep: undefined };
}
