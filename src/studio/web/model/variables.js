// The scene's variables: their values, their declarations, and the fields that mention them.

import { asList, isObject, sameName, valueAt } from '../json/values.js';
import { labelOf } from '../ui/wording.js';
import { read, rename, shownVariant, write } from './project.js';
import { goesToVariant } from './variants.js';

/** `{name}` is a variable, and `{{` and `}}` are braces. */
const PIECE = /\{\{|\}\}|\{([^{}]+)\}/g;

/** @type {Record<string, Json>} What a variable of each type holds at first. */
export const FIRST_VALUES = {
  text: '',
  number: 0,
  integer: 0,
  boolean: true,
  color: '#7c8cff',
  easing: 'ease_out_cubic',
  choice: 'one',
  font: '',
  image: '',
  list: ['One', 'Two', 'Three'],
};

export function variableNames() {
  const variables = read(['variables']);
  return isObject(variables) ? Object.keys(variables).filter((name) => !name.startsWith('$')) : [];
}

/** @param {string} name */
export function isVariable(name) {
  return read(['variables', name]) !== undefined;
}

/**
 * That of a plain sample goes by its value.
 * @param {string} name
 */
export function variableType(name) {
  const written = read(['variables', name]);
  if (isObject(written)) return String(valueAt(written, ['type']) ?? 'text').toLowerCase();
  if (Array.isArray(written)) return 'list';
  return typeof written === 'number' || typeof written === 'boolean' ? typeof written : 'text';
}

/** @param {string} name */
export function variableLabel(name) {
  return String(read(['variables', name, 'label']) ?? labelOf(name));
}

/**
 * Where its value is: in the shown variant if that has one, or else in any declaration.
 * @param {string} name
 * @param {boolean} [isForChange]
 */
function valuePath(name, isForChange = false) {
  const own = ['variables', name];
  const inVariant = ['variants', shownVariant() ?? '', ...own];
  const path = read(inVariant) !== undefined || (isForChange && goesToVariant(own)) ? inVariant : own;
  if (!isObject(read(path))) return path;
  return [...path, read([...path, 'value']) === undefined ? 'default' : 'value'];
}

/**
 * @param {string} name
 * @returns {Binding}
 */
export function bindVariable(name) {
  const set = (/** @type {Json | undefined} */ value) => {
    // Without any value, the scene could not be built.
    const kept = value ?? (['text', 'font', 'image'].includes(variableType(name)) ? '' : undefined);
    if (kept !== undefined) write(valuePath(name, true), kept);
  };
  return { get: () => read(valuePath(name)), set };
}

/** @param {Json | undefined} text */
export function mentionsIn(text) {
  return [...new Set([...String(text ?? '').matchAll(PIECE)].flatMap(([, name]) => name?.trim() || []))];
}

/**
 * The variable that is the whole of a value, if the scene has it.
 * @param {Json | undefined} value
 */
export function soleVariable(value) {
  const name = typeof value === 'string' ? /^\{([^{}]+)\}$/.exec(value)?.[1].trim() : undefined;
  return name !== undefined && isVariable(name) ? name : undefined;
}

/** @param {string} text */
export function filledIn(text) {
  return text.replace(PIECE, (piece, name) => (name ? String(bindVariable(name.trim()).get() ?? piece) : piece[0]));
}

/** @param {string} text */
export function asLiteral(text) {
  return text.replace(/[{}]/g, '$&$&');
}

/**
 * While a field is one variable, this shows and changes that variable's value.
 * @param {Binding} field
 * @returns {Binding}
 */
export function throughVariable(field) {
  const target = (name = soleVariable(field.get())) => (name === undefined ? field : bindVariable(name));
  const set = (/** @type {Json | undefined} */ value) =>
    (typeof value === 'string' && mentionsIn(value).length > 0 ? field : target()).set(value);
  return { ...field, get: () => target().get(), set };
}

/**
 * Gives the name that it got.
 * @param {string} wanted
 * @param {JsonObject} declaration
 */
export function addVariable(wanted, declaration) {
  const stem = wanted.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '_');
  let name = stem;
  for (let number = 2; isVariable(name); number += 1) name = `${stem}_${number}`;
  write(['variables', name], declaration);
  return name;
}

/**
 * A field of a variable's declaration. A plain sample gets one first.
 * @param {string} name
 * @param {string} field
 * @returns {Binding}
 */
export function bindDeclaration(name, field) {
  const path = ['variables', name];
  const set = (/** @type {Json | undefined} */ value) => {
    if (!isObject(read(path))) write(path, { type: variableType(name), default: read(path) ?? '' });
    if (field === 'type') retype(name, String(value));
    else write([...path, field], value);
    const options = asList(read([...path, 'options']));
    if (options.length > 0 && !options.includes(bindVariable(name).get() ?? '')) bindVariable(name).set(options[0]);
  };
  return { get: () => (field === 'type' ? variableType(name) : read([...path, field])), set };
}

/**
 * The value stays if the new type can take it.
 * @param {string} name
 * @param {string} type
 */
function retype(name, type) {
  if (type === variableType(name)) return;
  const [path, old] = [['variables', name], bindVariable(name).get() ?? ''];
  const [text, isNumeric] = [asList(old).join(' '), type === 'number' || type === 'integer'];
  let value = FIRST_VALUES[type];
  if (type === 'text' || (type === 'choice' && text) || (type === 'color' && CSS.supports('color', text))) value = text;
  else if (isNumeric && Number.isFinite(Number(text))) value = type === 'integer' ? Math.round(+text) : +text;
  write([...path, 'type'], type);
  write(valuePath(name), value);
  write([...path, 'options'], type === 'choice' ? [value] : undefined);
  if (!isNumeric) for (const bound of ['min', 'max']) write([...path, bound], undefined);
}

/**
 * The texts that mention a variable, by their paths.
 * @param {string} name
 * @param {Path} [path]
 * @param {Json} [value]
 * @returns {[Path, string][]}
 */
function usesOf(name, path = [], value = read([])) {
  if (typeof value === 'string') return mentionsIn(value).some((it) => sameName(it, name)) ? [[path, value]] : [];
  if (typeof value !== 'object' || value === null || sameName(path.at(-1), 'variables')) return [];
  const parts = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return parts.flatMap(([step, part]) => usesOf(name, [...path, step], part));
}

/**
 * @param {string} text
 * @param {string} name
 * @param {string} replacement
 */
function replaced(text, name, replacement) {
  return text.replace(PIECE, (piece, other) => (other && sameName(other.trim(), name) ? replacement : piece));
}

/**
 * Its own path, and those of the variants' values for it.
 * @param {string} name
 */
function placesOf(name) {
  const variants = Object.keys(read(['variants']) ?? {}).map((variant) => ['variants', variant]);
  return [[], ...variants].map((owner) => [...owner, 'variables', name]);
}

/**
 * Gives the reason, if it refuses the name.
 * @param {string} name
 * @param {string} next
 */
export function renameVariable(name, next) {
  if (!/^[\p{L}\p{N}_-]+$/u.test(next)) return 'A variable’s name has only letters, digits, _ and -.';
  if (isVariable(next) && !sameName(name, next)) return `There is a variable “${next}”.`;
  for (const [path, text] of usesOf(name)) write(path, replaced(text, name, `{${next}}`));
  return placesOf(name).forEach((path) => rename(path, next));
}

/**
 * What a field that is one variable holds, once it has that variable's value in its place.
 * @param {string} name
 * @param {Path} path
 */
export function detachedValue(name, path) {
  const value = bindVariable(name).get() ?? '';
  const field = path.findLast((step) => typeof step === 'string');
  if (field === 'visible') return Boolean(value) && undefined;
  if (field === 'text' || field === 'path' || field === 'image') return asLiteral(String(value));
  return value === '' ? undefined : value;
}

/**
 * The fields that mention it keep its value. Gives the reason, if it cannot go.
 * @param {string} name
 */
export function removeVariable(name) {
  const [uses, value] = [usesOf(name), asLiteral(String(bindVariable(name).get() ?? ''))];
  if (uses.length > 0 && variableType(name) === 'list') return 'A layer uses this list. Turn off its Repeat first.';
  // A picture of no file shows nothing only while it is a variable.
  if (uses.length > 0 && variableType(name) === 'image' && !value)
    return 'A layer shows this picture. Delete it first.';
  for (const [path, text] of uses.reverse())
    write(path, soleVariable(text) ? detachedValue(name, path) : replaced(text, name, value));
  placesOf(name).forEach((path) => write(path, undefined));
  return variableNames().length > 0 ? undefined : write(['variables'], undefined);
}
