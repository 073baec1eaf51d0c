// Names and numbers, as people read them.

/**
 * `fill_color` gives "Fill colour".
 * @param {string} name
 */
export function labelOf(name) {
  const words = name.replace(/[-_]/g, ' ').replace(/\bcolor\b/, 'colour').replace(/\bcenter\b/, 'centre');
  return sentence(words.replace(/\b[xy]$|\b3d\b/, (part) => part.toUpperCase()));
}

/** @param {string} text */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {number} value
 * @param {number} decimals
 */
export function round(value, decimals = 3) {
  return Number(value.toFixed(decimals));
}
