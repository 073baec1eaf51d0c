// Finding values, with names matched as loosely as the engine matches them.

/**
 * Whether two names are the same but for letter case, `_`, `-` and spaces.
 * @param {unknown} a
 * @param {unknown} b
 */
export function sameName(a, b) {
  const letters = (/** @type {unknown} */ name) => String(name).replace(/[-_ ]/g, '').toLowerCase();
  return a === b || letters(a) === letters(b);
}

/**
 * @param {Json | undefined} value
 * @returns {value is JsonObject}
 */
export function isObject(value) {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/**
 * @param {Json | undefined} root
 * @param {Path} path
 * @returns {Json | undefined}
 */
export function valueAt(root, path) {
  return path.reduce((value, step) => {
    if (typeof step === 'number') return Array.isArray(value) ? value[step] : undefined;
    if (isObject(value) && Object.hasOwn(value, step)) return value[step];
    return isObject(value) ? Object.entries(value).find(([name]) => sameName(name, step))?.[1] : undefined;
  }, root);
}

/**
 * A value that may be written alone or in a list, as a list.
 * @param {Json | undefined} value
 * @returns {Json[]}
 */
export function asList(value) {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

/**
 * @param {Path} path
 * @param {Path} prefix
 */
export function startsWith(path, prefix) {
  return prefix.every((step, index) => path[index] === step);
}

/**
 * Whether two values, or two paths, are written alike.
 * @param {unknown} a
 * @param {unknown} b
 */
export function sameValue(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}
