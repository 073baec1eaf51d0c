// Naming, adding, copying, ordering and removing layers.

import { asList, isObject } from '../json/values.js';
import { move, project, read, write } from './project.js';
import { layerPath, select, selection } from './selection.js';

/** @type {Record<string, JsonObject>} */
const NEW_LAYERS = {
  text: { text: 'New text', style: { font_size: 96 }, in: 'fade' },
  rect: { rect: { size: [640, 16], radius: 8 }, style: { color: '#7c8cff' }, in: 'fade' },
};

const KIND_NAMES = { text: 'Text', rect: 'Rectangle', image: 'Picture', shape: 'Shape', group: 'Group' };

/** In a layer's text, `{name}` is a variable, and `{{` and `}}` are braces. */
const TEMPLATE_PIECE = /\{\{|\}\}|\{([^{}]+)\}/g;

export function layerCount() {
  return asList(read(['layers'])).length;
}

/** @param {number} index */
export function layerKind(index) {
  const has = (/** @type {string} */ kind) => read(['layers', index, kind]);
  return /** @type {const} */ (['rect', 'image', 'shape', 'group']).find(has) ?? 'text';
}

/**
 * Where a variable's value is: in its declaration, if it has one.
 * @param {string} name
 */
export function variablePath(name) {
  return isObject(read(['variables', name])) ? ['variables', name, 'default'] : ['variables', name];
}

/** @param {number} index */
function template(index) {
  return String(read(['layers', index, 'text']) ?? '');
}

/** @param {number} index */
export function layerVariables(index) {
  return [...template(index).matchAll(TEMPLATE_PIECE)].flatMap(([, name]) => name?.trim() || []);
}

/** @param {number} index */
export function layerText(index) {
  return template(index).replace(TEMPLATE_PIECE, (piece, name) =>
    name ? String(read(variablePath(name.trim())) ?? piece) : piece[0],
  );
}

/** @param {number} index */
export function layerName(index) {
  const name = read(['layers', index, 'id']) || layerText(index);
  return String(name || KIND_NAMES[layerKind(index)]).slice(0, 80);
}

/**
 * A canvas that is fitted to its only layer would follow that layer wherever it went.
 * @param {number} index
 */
export function canMove(index) {
  return index < layerCount() && (read(['size']) !== 'auto' || layerCount() > 1);
}

/** @param {string} kind */
export function addLayer(kind) {
  append(NEW_LAYERS[kind]);
}

export function duplicateLayer() {
  const layer = read(layerPath());
  if (!isObject(layer) || project.isPreset) return;
  append(Object.fromEntries(Object.entries(layer).filter(([name]) => name.toLowerCase() !== 'id')));
}

/** @param {JsonObject} layer */
function append(layer) {
  const index = layerCount();
  write(['layers', index], layer);
  select({ layer: index });
}

export function removeLayer() {
  if (project.isPreset) return;
  write(layerPath(), undefined);
  select({ layer: Math.max(selection().layer - 1, 0) });
}

/**
 * @param {number} from
 * @param {number} to
 */
export function moveLayer(from, to) {
  move(['layers'], from, to);
  select({ layer: to });
}
