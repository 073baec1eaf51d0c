// What is selected, and which panels are open.

import { asList, isObject, sameValue, startsWith } from '../json/values.js';
import { changed } from './changes.js';
import { PRESET_PLACE, cursor, project, read } from './project.js';
import { layersIn } from './tree.js';

/** The page is `start`, `form` or `editor`. A small window has room for one `panel` by the preview. */
export const tabs = { page: 'editor', panel: 'library', library: 'presets', inspector: 'design', phase: 'in' };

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
  if (name === 'library' || name === 'inspector') tabs.panel = name;
  changed();
}

/**
 * What is selected, of the things that exist. In place of a layer that has gone, it is the nearest one.
 * @returns {Chosen}
 */
export function selection() {
  const { chosen } = cursor;
  return isObject(read(chosen.layer)) ? chosen : { layer: nearest(chosen.layer) };
}

/**
 * @param {Path} layer
 * @returns {Path}
 */
function nearest(layer) {
  const count = asList(read(layer.slice(0, -1))).length;
  const parentEnd = layer.slice(0, -1).findLastIndex((step) => typeof step === 'number') + 1;
  if (count === 0 && parentEnd > 0) return nearest(layer.slice(0, parentEnd));
  return layer.with(-1, Math.max(Math.min(Number(layer.at(-1)), count - 1), 0));
}

/** @param {Chosen} next Only layers can be selected together. */
export function select(next) {
  cursor.chosen = next.preset ? { ...next, layers: undefined } : next;
  if (next.preset) tabs.inspector = 'motion';
  else if (tabs.inspector === 'scene') tabs.inspector = 'design';
  changed();
}

/**
 * Selects a layer alone. With Shift, Ctrl or ⌘ held, it joins the selected layers or leaves them.
 * @param {Path} layer
 * @param {{ shiftKey: boolean, ctrlKey: boolean, metaKey: boolean }} [event]
 */
export function selectLayer(layer, event) {
  if (!event || !(event.shiftKey || event.ctrlKey || event.metaKey)) return select({ layer });
  // A group and a layer in it are never both selected, so that nothing is moved or deleted twice.
  const others = selectedLayers().filter((other) => !startsWith(other, layer) && !startsWith(layer, other));
  const layers = isSelected(layer) && others.length > 0 ? others : [...others, layer];
  select({ layer: layers[layers.length - 1], layers });
}

/** All of them, in the file's order. It is empty in a scene of no layers. */
export function selectedLayers() {
  const { layer, layers = [layer] } = selection();
  return layers.filter((path) => isObject(read(path))).sort(byFileOrder);
}

/**
 * @param {Path} a
 * @param {Path} b
 */
function byFileOrder(a, b) {
  const fork = a.findIndex((step, index) => step !== b[index]);
  return Number(a[fork]) - Number(b[fork]) || a.length - b.length;
}

/** @param {Path} layer */
export function isSelected(layer) {
  return selectedLayers().some((path) => sameValue(path, layer));
}

/** A preset's file opens on its tracks, and a scene on its first text, not on the plate behind that. */
export function selectFirst() {
  const layer = layersIn().find((each) => read([...each, 'text']) !== undefined) ?? ['layers', 0];
  select(project.isPreset ? { layer, preset: PRESET_PLACE.slice(2) } : { layer });
}

/** That of the layer which the inspector shows. */
export function layerPath() {
  return selection().layer;
}
