/** The element's own text as a scene, which lies exactly over that text as the page has set it. */

/** @import { Title } from '../title.js' */
/** @import { Values } from '../types.js' */
/** @import { Content } from './loader.js' */
/** @import { Run } from './runs.js' */
/** @import { Shadow } from './shadow.js' */
import { KinetypeError } from '../error.js';
import { pixelRatio } from '../pixels.js';
import { numberOf } from './attributes.js';
import { fixedStyle, sideOf, textGradient } from './css-style.js';
import { fontBytes, webFonts } from './fonts.js';
import { languageOf, readRuns, splitList, toMarkup } from './runs.js';
import { sizeOf } from './shadow.js';

/** The text's anchor is in the middle of a large canvas, of which a view shows what is near it. */
const MIDDLE = 4096;
/** Ems around the box that letters may move into. */
const BLEED = 2;

/**
 * Lengths in CSS px, from the anchor.
 *
 * @typedef {object} Box
 * @property {number} width
 * @property {number} height
 * @property {number} above How much of the height is above the anchor.
 * @property {number} across The share of the width that is left of it.
 * @property {number} bleed
 * @property {boolean} hasGradient Whether its background paints the letters.
 */

/** @implements {Content} */
export class TextContent {
  /**
   * @param {Record<string, unknown>} layer All but its text.
   * @param {Run[]} runs
   * @param {Values} measures What follows the page without another scene being opened.
   * @param {Box} box
   * @param {string[]} fonts
   */
  constructor(layer, runs, measures, box, fonts) {
    const { markup, values } = toMarkup(runs, 'text');
    this.layer = { text: markup, ...layer };
    this.runs = runs;
    this.box = box;
    this.fonts = fonts;
    /** @type {Values} */
    this.values = { ...measures, ...values };
    this.key = JSON.stringify([this.layer, fonts]);
    this.words = runs.map((run) => run.text).join('');
    this.pixelRatio = devicePixelRatio;
  }

  /**
   * @param {HTMLElement} host
   * @param {Shadow} shadow
   * @param {Record<string, unknown>} extra The user's own fields for the layer.
   */
  static async read(host, shadow, extra) {
    const css = getComputedStyle(host);
    const runs = readRuns(host);
    const own = splitList(host.getAttribute('font')).map((address) => new URL(address, document.baseURI).href);
    const fonts = own.length > 0 ? own : await webFonts(css.fontFamily, runs);

    const isVertical = css.writingMode.startsWith('vertical');
    const size = sizeOf(shadow.text);
    // A long word, or a line that may not wrap, sticks out of its box.
    const overflow = isVertical ? 0 : shadow.text.scrollWidth - shadow.text.clientWidth;
    const [width, height] = [size.width + (overflow > 1 ? overflow : 0), size.height];
    const lineHeight = sizeOf(shadow.line)[isVertical ? 'width' : 'height'];
    const fontSize = Math.max(parseFloat(css.fontSize), 1);
    const side = sideOf(css);
    const box = {
      width,
      height,
      above: isVertical ? 0 : shadow.baseline.offsetTop,
      across: isVertical ? 0.5 : { left: 0, center: 0.5, right: 1 }[side],
      bleed: numberOf(host, 'bleed', BLEED) * fontSize,
      hasGradient: textGradient(css) !== undefined,
    };
    const measures = {
      color: css.color,
      size: fontSize,
      // Rounding must not send a word to the next line.
      length: width > 0 ? (isVertical ? height : width) + 1 : MIDDLE,
      lines: width > 0 ? Math.max(1, Math.round((isVertical ? width : height) / lineHeight)) : 1000,
      leading: lineHeight / fontSize || 1.2,
      tracking: parseFloat(css.letterSpacing) || 0,
    };
    const style = {
      color: '{color}',
      font_size: '{size}',
      max_width: '{length}',
      max_lines: '{lines}',
      line_height: '{leading}',
      letter_spacing: '{tracking}',
      ...fixedStyle(css),
      ...(isVertical ? { writing_mode: 'vertical', align: 'start' } : { align: css.textAlign === 'justify' ? 'justify' : side }),
      lang: languageOf(host),
      font: fonts.length > 0 ? fonts.map(fileName) : undefined,
      .../** @type {object | undefined} */ (extra.style),
    };
    const layer = {
      markup: true,
      anchor: isVertical ? 'top' : { left: 'baseline_left', center: 'baseline', right: 'baseline_right' }[side],
      position: [MIDDLE, MIDDLE],
      presets: splitList(host.getAttribute('presets') ?? (['in', 'loop', 'presets'].some((slot) => slot in extra) ? '' : 'rise')),
      hold: host.hasAttribute('loop') ? numberOf(host, 'hold', 1.5) : undefined,
      ...extra,
      style,
    };
    return new TextContent(layer, runs, measures, box, fonts);
  }

  /**
   * A scene in which the text `before` becomes this one, by one of the engine's changes. Its variable `stay` says
   * how long after the entrance.
   *
   * @param {TextContent} before
   * @param {string[]} change
   * @param {number} seconds
   */
  changedFrom(before, change, seconds) {
    const old = toMarkup(before.runs, 'old');
    const larger = (/** @type {string} */ name) => Math.max(Number(this.values[name]), Number(before.values[name]));
    const layer = { ...this.layer, text: old.markup, then: [this.layer.text], change, change_duration: seconds, stay: '{stay}', hold: 0 };
    const measures = { ...this.values, ...old.values, length: larger('length'), lines: larger('lines'), stay: 0 };
    return new TextContent(layer, this.runs, measures, this.box, this.fonts);
  }

  /** A change waits for the presets of spans, by a time that cannot be known here. */
  get canChange() {
    return !('then' in this.layer) && this.runs.every((run) => !run.hasPresets);
  }

  async options() {
    const files = await Promise.all(this.fonts.map(async (address, index) => [fileName(address, index), await fontBytes(address)]));
    const pointer = /\{pointer_[xy]\}/.test(this.key) ? { pointer_x: 0.5, pointer_y: 0.5 } : {};
    const declared = Object.entries({ ...pointer, ...this.values }).map(([name, value]) => {
      const type = name === 'color' ? 'color' : typeof value === 'number' ? 'number' : 'text';
      return [name, { type, default: value }];
    });
    const scene = { size: [2 * MIDDLE, 2 * MIDDLE], variables: Object.fromEntries(declared), layers: [this.layer] };
    return { scene, files: Object.fromEntries(files), base: document.baseURI };
  }

  /**
   * @param {Title} title
   * @param {Shadow} shadow
   * @param {Content} [before] What is still to be seen while this takes its place.
   */
  present(title, shadow, before) {
    // The page can show such a character in an installed font, which is better than a box.
    const missing = title.warnings.find((warning) => /^no font has/i.test(warning));
    if (missing) throw new KinetypeError(`${missing.split(/[;\n]/)[0]}; add a web font with it to \`font-family\``);

    const { above, across, bleed } = this.box;
    const old = before instanceof TextContent ? before.box : this.box;
    const [width, height] = [Math.max(this.box.width, old.width), Math.max(this.box.height, old.height)];
    const scale = pixelRatio(width + 2 * bleed + 2, height + 2 * bleed + 2);
    const whole = (/** @type {number} */ length) => Math.max(1, Math.ceil(length * scale)) / scale;
    const [left, top] = [whole(width * across + bleed), whole(above + bleed)];
    const [wide, high] = [left + whole(width * (1 - across) + bleed), top + whole(height - above + bleed)];
    title.setView({ scale, region: [MIDDLE - left, MIDDLE - top, wide, high] });
    const place = { left: `calc(${across * 100}% - ${left}px)`, top: `${above - top}px` };
    Object.assign(shadow.canvas.style, place, { width: `${wide}px`, height: `${high}px` });
    shadow.setGradient(this.box.hasGradient);
    shadow.setReading([]);
  }
}

/**
 * The name by which the scene knows a font, and by which an error names it.
 *
 * @param {string} address
 * @param {number} index
 */
function fileName(address, index) {
  const stem = /([\w-]{1,60})\.\w+$/.exec(address.split('?')[0])?.[1] ?? 'font';
  return `${index}-${stem}.${/\.(woff2?|otf|ttc)(\?|$)/.exec(address)?.[1] ?? 'ttf'}`;
}
