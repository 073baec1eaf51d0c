// What is selected, and which panels are open.

import { asList, valueAt } from '../json/values.js';
import { changed } from './changes.js';
import { PRESET_PLACE, project, read } from './project.js';

/** @typedef {{ layer: number, preset?: Path, track?: number, key?: number }} Selection `preset` counts from the layer. */

/** @type {Selection} */
let chosen = { layer: 0 };

export const tabs = { library: 'presets', inspector: 'design', phase: 'in' };

/**
 * @param {keyof typeof tabs} name
 * @returns {Binding}
 */
export function bindTab(name) {
  return { get: () => tabs[name], set: (value) => showTab(name, String(value)) };
}

/**
 * @param {keyof typeof tabs} name
 * @param {string} value
 */
export function showTab(name, value) {
  tabs[name] = value;
  changed();
}

/** @returns {Selection} */
export function selection() {
  const count = asList(read(['layers'])).length;
  return chosen.layer < count ? chosen : { layer: Math.max(count - 1, 0) };
}

/** @param {Selection} next */
export function select(next) {
  chosen = next;
  if (next.preset) tabs.inspector = 'motion';
  else if (tabs.inspector === 'scene') tabs.inspector = 'design';
  changed();
}

/** A preset's file opens on its tracks, and a scene on its first text, not on the plate behind that. */
export function selectFirst() {
  const firstText = asList(read(['layers'])).findIndex((layer) => valueAt(layer, ['text']) !== undefined);
  select(project.isPreset ? { layer: 0, preset: PRESET_PLACE.slice(2) } : { layer: Math.max(firstText, 0) });
}

/** @returns {Path} */
export function layerPath() {
  return ['layers', selection().layer];
}
