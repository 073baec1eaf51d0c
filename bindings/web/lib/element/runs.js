/** Reads an element's text as the page shows it, in runs of one style. */

import { KinetypeError } from '../error.js';

/**
 * @typedef {object} Run
 * @property {string} text
 * @property {string[]} tags Of markup, from the outermost: `b`, `color=red`, `wave:height=4`.
 * @property {boolean} hasPresets
 * @property {number} weight
 * @property {boolean} isItalic
 */

/**
 * @param {HTMLElement} host
 * @returns {Run[]}
 */
export function readRuns(host) {
  const base = getComputedStyle(host);
  const language = languageOf(host);
  /** @type {Run[]} */
  const runs = [];
  let last = '\n';

  /**
   * @param {Element} element
   * @param {string[]} outer The presets and lines of the elements around it, which CSS does not inherit.
   */
  const visit = (element, outer) => {
    const style = getComputedStyle(element);
    if (style.display === 'none' || element.localName === 'rt') return;
    const spanning = [...outer, ...(element === host ? [] : presetsOf(element)), ...lineTags(style)];
    const tags = [...spanning, ...styleTags(style, base)];
    const hasPresets = spanning.some((tag) => tag !== 'u');
    const add = (/** @type {string} */ text) => {
      if (!text) return;
      last = text.slice(-1);
      const run = runs.at(-1);
      if (run?.tags.join() === tags.join()) run.text += text;
      else runs.push({ text, tags, hasPresets, weight: Number(style.fontWeight), isItalic: style.fontStyle !== 'normal' });
    };
    const isBlock = element !== host && style.display === 'block';
    if (element.localName === 'br' || (isBlock && last !== '\n')) add('\n');
    const isSlot = element instanceof HTMLSlotElement;
    for (const node of isSlot ? element.assignedNodes({ flatten: true }) : element.childNodes) {
      if (node instanceof Text) add(transformed(collapsed(node.data, style, last), style, last, language));
      else if (node instanceof Element) visit(node, spanning);
    }
    if (isBlock && last !== '\n') add('\n');
  };
  visit(host, []);
  const end = runs.at(-1);
  if (end) end.text = end.text.replace(/[ \n]+$/, '');
  return runs;
}

/**
 * Markup in which each text is a variable, and so is never read as markup itself.
 *
 * @param {Run[]} runs
 * @param {string} prefix Of the variables' names.
 */
export function toMarkup(runs, prefix) {
  let markup = '';
  /** @type {string[]} */
  let open = [];
  for (const [index, { tags }] of [...runs, { tags: [] }].entries()) {
    const kept = [...open, ''].findIndex((tag, depth) => tag !== tags[depth]);
    for (const tag of open.slice(kept).reverse()) markup += `</${tag.split(/[:=]/)[0]}>`;
    for (const tag of tags.slice(kept)) markup += `<${tag}>`;
    if (index < runs.length) markup += `{${prefix}${index}}`;
    open = tags;
  }
  return { markup, values: Object.fromEntries(runs.map((run, index) => [prefix + index, run.text])) };
}

/**
 * Splits a list at white space, but for that in brackets: `rise glow:color=rgb(0 9 9)` has two items.
 *
 * @param {string | null} list
 */
export function splitList(list) {
  return list?.match(/(?:\((?:\([^()]*\)|[^()])*\)|\S)+/g) ?? [];
}

/** @param {Element} element */
export function languageOf(element) {
  try {
    return Intl.getCanonicalLocales(element.closest('[lang]')?.getAttribute('lang') ?? [])[0];
  } catch {
    return undefined;
  }
}

/** @param {Element} element */
function presetsOf(element) {
  const presets = splitList(element.getAttribute('data-presets'));
  const odd = presets.find((preset) => /[<>{}]/.test(preset));
  if (odd) throw new KinetypeError(`\`${odd}\` in \`data-presets\` is no preset; write one as \`wave:height=4\``);
  return presets;
}

/** @param {CSSStyleDeclaration} style */
function lineTags({ textDecorationLine: lines, color }) {
  return [lines.includes('underline') && 'u', lines.includes('line-through') && `strike=${color}`].filter((tag) => tag !== false);
}

/**
 * @param {CSSStyleDeclaration} style
 * @param {CSSStyleDeclaration} base
 */
function styleTags(style, base) {
  const size = Math.round((100 * parseFloat(style.fontSize)) / parseFloat(base.fontSize));
  return [
    Number(style.fontWeight) > Number(base.fontWeight) && 'b',
    style.fontStyle !== 'normal' && base.fontStyle === 'normal' && 'i',
    style.color !== base.color && `color=${style.color}`,
    size > 0 && size !== 100 && `size=${size}%`,
  ].filter((tag) => tag !== false);
}

/**
 * @param {string} text
 * @param {CSSStyleDeclaration} style
 * @param {string} last The character before it.
 */
function collapsed(text, { whiteSpace }, last) {
  if (/^(pre|pre-wrap|break-spaces)$|^preserve( |$)/.test(whiteSpace)) return text;
  const keepsLines = /pre-line|preserve-breaks/.test(whiteSpace);
  const spaced = text.replace(/[ \t\r\n]+/g, (gap) => (keepsLines && gap.replace(/[^\n]/g, '')) || ' ');
  return last === ' ' || last === '\n' ? spaced.replace(/^ /, '') : spaced;
}

/**
 * @param {string} text
 * @param {CSSStyleDeclaration} style
 * @param {string} last The character before it.
 * @param {string | undefined} language
 */
function transformed(text, { textTransform }, last, language) {
  if (textTransform === 'uppercase') return text.toLocaleUpperCase(language);
  if (textTransform === 'lowercase') return text.toLocaleLowerCase(language);
  if (textTransform !== 'capitalize') return text;
  return (last + text).replace(/(?<=[\s-])\p{L}/gu, (letter) => letter.toLocaleUpperCase(language)).slice(1);
}
