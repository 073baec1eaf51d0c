// The scene's fields as the shown variant has them. A change of place or size goes into that variant alone.

import { isObject, sameName, valueAt } from '../json/values.js';
import { changed } from './changes.js';
import { idFor } from './ids.js';
import { read, rename, shown, shownVariant, write } from './project.js';
import { splitAtLayer } from './tree.js';

/** What differs between formats, by the start of its path from a layer or from the scene. */
const LAYOUT =
  /^(size|view|position|anchor|offset|scale|stack,\w+|(rect|image|shape),(size|ellipse|padding)|style,(font_size|fit|max_width|max_lines|margin|align))\b/;

/** Whether every change goes into the shown variant, and not only those of its layout. */
export const editing = { isVariantOnly: false };

export function variantNames() {
  const variants = read(['variants']);
  return isObject(variants) ? Object.keys(variants).filter((name) => !name.startsWith('$')) : [];
}

/** @param {string} [name] Without one, the scene itself. */
export function showVariant(name) {
  shown.variant = name;
  changed();
}

/**
 * @param {string} name
 * @param {Json} [size]
 */
export function addVariant(name, size) {
  let unused = name;
  for (let number = 2; read(['variants', unused]); number += 1) unused = `${name}-${number}`;
  write(['variants', unused], size ? { size } : {});
  showVariant(unused);
}

/**
 * @param {string} name
 * @param {string} next
 */
export function renameVariant(name, next) {
  if (variantNames().some((other) => other !== name && sameName(other, next))) return `There is a variant “${next}”.`;
  if (shownVariant() === name) showVariant(next);
  return rename(['variants', name], next);
}

/** @param {string} name */
export function removeVariant(name) {
  write(variantNames().length > 1 ? ['variants', name] : ['variants'], undefined);
}

/**
 * Where the shown variant would change the field that `path` starts with, that field, and the rest of the way.
 * @param {Path} path
 */
function locate(path) {
  const [layer, [name, ...rest]] = splitAtLayer(path);
  const [variant, id] = [shownVariant(), layer && read([...layer, 'id'])];
  const owner = layer ? ['layers', String(id)] : [];
  const change = variant === undefined || (layer && !id) ? undefined : ['variants', variant, ...owner, name];
  return { layer, field: [...(layer ?? []), name], change, rest };
}

/**
 * As the engine merges them: `null` removes a field.
 * @param {Json | undefined} base
 * @param {Json | undefined} change
 * @returns {Json | undefined}
 */
function merged(base, change) {
  if (!isObject(change)) return change === undefined ? base : (change ?? undefined);
  const changes = Object.entries(change).map(([name, part]) => [name, merged(valueAt(base, [name]), part)]);
  return { ...(isObject(base) ? base : {}), ...Object.fromEntries(changes) };
}

/** @param {Path} path */
export function readShown(path) {
  const { field, change, rest } = locate(path);
  return change ? valueAt(merged(read(field), read(change)), rest) : read(path);
}

/**
 * Whether a change at `path` is one of the shown variant's.
 * @param {Path} path
 */
export function goesToVariant(path) {
  if (shownVariant() === undefined) return false;
  const { field, change, rest } = locate(path);
  const isChanged = change !== undefined && read([...change, ...rest]) !== undefined;
  return isChanged || editing.isVariantOnly || LAYOUT.test(String([field.at(-1), ...rest]));
}

/**
 * @param {Path} path It leads into no list but those of layers, since a variant replaces a list whole.
 * @param {Json | undefined} value
 */
export function writeShown(path, value) {
  if (!goesToVariant(path)) return write(path, value);
  const { layer } = locate(path);
  if (layer) idFor(layer);
  const { change = [], rest } = locate(path);
  const isChanged = read([...change, ...rest]) !== undefined;
  write([...change, ...rest], value ?? (isChanged || read(path) === undefined ? undefined : null));
}

/**
 * @param {Path} path
 * @returns {Binding}
 */
export function bindShown(path) {
  return { get: () => readShown(path), set: (value) => writeShown(path, value) };
}
