/** Finds the files of the page's own web fonts. A script can read no other font. */

/** @import { Run } from './runs.js' */
import { readBytes } from '../bytes.js';

/** @typedef {{ family: string, address: string, weights: number[], isItalic: boolean, ranges: number[][] }} Face */

/** @type {Map<string, Promise<Uint8Array>>} */
const downloads = new Map();
/** The faces in sheets of other origins. @type {Map<string, Promise<Face[]>>} */
const foreignSheets = new Map();

/**
 * Fetches a font once for all elements. A download that fails is tried again by the next caller.
 *
 * @param {string} address
 */
export function fontBytes(address) {
  let download = downloads.get(address);
  if (!download) {
    downloads.set(address, (download = readBytes(address)));
    download.catch(() => downloads.delete(address));
  }
  return download;
}

/**
 * The addresses of the `@font-face` files that the browser sets these runs in, in the order of `font-family`.
 *
 * @param {string} fontFamily
 * @param {Run[]} runs
 */
export async function webFonts(fontFamily, runs) {
  const declared = new Set([...document.fonts].map((face) => plainName(face.family)));
  const families = (fontFamily.match(/"[^"]*"|[^,\s][^,]*/g) ?? []).map(plainName).filter((name) => declared.has(name));
  if (families.length === 0) return [];

  /** @type {string[]} */
  const closed = [];
  const sheets = [...document.styleSheets, ...document.adoptedStyleSheets];
  const faces = sheets.flatMap((sheet) => facesIn(sheet, sheet.href ?? document.baseURI, closed));
  if (!faces.some((face) => face.family === families[0])) faces.push(...(await Promise.all(closed.map(fetchFaces))).flat());

  const addresses = families.flatMap((family) => {
    const own = faces.filter((face) => face.family === family);
    return runs.flatMap((run) => nearest(own, run).filter((face) => covers(face, run.text)));
  });
  return [...new Set(addresses.map((face) => face.address))];
}

/** @param {string} family */
function plainName(family) {
  return family.trim().replace(/^(["'])(.*)\1$/, '$2').toLowerCase();
}

/**
 * The faces of the nearest style and weight: one for each subset. As in CSS, the last that is declared comes first.
 *
 * @param {Face[]} faces
 * @param {Run} run
 */
function nearest(faces, { weight, isItalic }) {
  const distance = (/** @type {Face} */ face) => {
    const [lighter, heavier] = [weight - Math.max(...face.weights), Math.min(...face.weights) - weight];
    const wrongWay = weight > 500 ? lighter > 0 : heavier > 500 - weight;
    return (face.isItalic === isItalic ? 0 : 2000) + (wrongWay ? 1000 : 0) + Math.max(lighter, heavier, 0);
  };
  const least = Math.min(...faces.map(distance));
  return faces.filter((face) => distance(face) === least).reverse();
}

/**
 * @param {Face} face
 * @param {string} text
 */
function covers({ ranges }, text) {
  const has = (/** @type {number} */ code) => ranges.some(([first, last]) => first <= code && code <= last);
  return ranges.length === 0 || [...text].some((character) => has(character.codePointAt(0) ?? 0));
}

/**
 * @param {CSSStyleSheet | CSSGroupingRule} parent
 * @param {string} base
 * @param {string[]} closed Gets the address of each sheet that the page may not read.
 * @returns {Face[]}
 */
function facesIn(parent, base, closed) {
  let rules;
  try {
    rules = [...parent.cssRules];
  } catch {
    closed.push(base);
    return [];
  }
  return rules.flatMap((rule) => {
    if (rule instanceof CSSStyleRule) return [];
    if (rule instanceof CSSFontFaceRule) return faceOf(rule.style, base) ?? [];
    if (rule instanceof CSSImportRule) return rule.styleSheet ? facesIn(rule.styleSheet, rule.styleSheet.href ?? base, closed) : [];
    return rule instanceof CSSGroupingRule ? facesIn(rule, base, closed) : [];
  });
}

/**
 * Font services let any origin fetch their sheets. One that does not has no faces for us.
 *
 * @param {string} address
 */
function fetchFaces(address) {
  let faces = foreignSheets.get(address);
  if (!faces) {
    const parse = async (/** @type {Response} */ response) => new CSSStyleSheet().replace(await response.text());
    faces = fetch(address).then(parse).then((sheet) => facesIn(sheet, address, []), () => []);
    foreignSheets.set(address, faces);
  }
  return faces;
}

/**
 * @param {CSSFontFaceRule['style']} style
 * @param {string} base
 * @returns {Face | undefined}
 */
function faceOf(style, base) {
  const value = (/** @type {string} */ name) => style.getPropertyValue(name);
  const addresses = [...value('src').matchAll(/url\("([^"]*)"\)/g)].map((match) => match[1]);
  const address = addresses.find((path) => !/\.(eot|svg)([?#]|$)/i.test(path));
  if (!address) return undefined;
  const weights = value('font-weight').split(' ').map((weight) => Number(weight) || (weight === 'bold' ? 700 : 400));
  const ranges = [...value('unicode-range').matchAll(/U\+(\w+)(?:-(\w+))?/gi)];
  return {
    family: plainName(value('font-family')),
    address: new URL(address, base).href.replace(/#.*/, ''),
    weights,
    isItalic: /^(italic|oblique(?! 0))/.test(value('font-style')),
    ranges: ranges.map(([, first, last = first]) => [parseInt(first, 16), parseInt(last, 16)]),
  };
}
