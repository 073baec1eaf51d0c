/** The element's shadow tree. Its light text gives the box, and stays there to be read, found and selected. */

const CSS = `
:host { display: inline-block; }
:host([src]), :host([template]) { display: block; width: 100%; }
:host([hidden]) { display: none; }

.frame { position: relative; display: flex; align-items: baseline; }
.text { flex: auto; min-width: 0; }
.line { position: absolute; visibility: hidden; }
.line::before { content: '\\200b'; }
/* With layout containment, what reaches beyond the box makes no scroll bar. */
.stage { position: absolute; inset: 0; contain: layout; pointer-events: none; }
/* Nothing else tells of a change in an inherited style. */
canvas { position: absolute; transition: 1ms; transition-property: color, font-size, font-weight, letter-spacing; }
.reading {
  position: absolute; top: 0; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: pre;
}

.scene { display: block; height: 100%; }
.scene .text { position: absolute; inset: 0; overflow: hidden; }
.scene.drawn .text { display: none; }
.drawn .text { -webkit-text-fill-color: transparent; -webkit-text-stroke-width: 0; text-shadow: none; }
@media screen and (forced-colors: none) {
  .drawn ::slotted(*) { text-decoration-color: transparent !important; }
}
/* As with a web font, the fallback shows only if the wait is long. */
.loading .text { animation: wait 2s; }
@keyframes wait { from, to { opacity: 0; } }

@media print, (forced-colors: active) {
  .frame:not(.scene) .stage { display: none; }
  .frame:not(.scene) .text { all: revert; flex: auto; }
}`;

/** @type {CSSStyleSheet | undefined} */
let shared;

export class Shadow {
  canvas = document.createElement('canvas');
  frame = box('frame');
  text = box('text');
  /** Empty, and so it lies on the first baseline. */
  baseline = box('baseline');
  /** One line high. */
  line = box('line');
  #reading = box('reading');
  /** A rule, since the page's own rules must win over it. */
  #shape = new CSSStyleSheet();
  #ratio = '';
  #gradient = new CSSStyleSheet({ disabled: true });

  /** @param {HTMLElement} host */
  constructor(host) {
    if (!shared) (shared = new CSSStyleSheet()).replaceSync(CSS);
    const root = host.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [shared, this.#shape, this.#gradient];
    // By its size, so that the image can still be read.
    this.#gradient.replaceSync('@media screen and (forced-colors: none) { :host { background-size: 0 0 !important; } }');
    const stage = box('stage');
    stage.setAttribute('aria-hidden', 'true');
    Object.assign(this.canvas, { width: 0, height: 0 });
    stage.append(this.canvas);
    this.text.append(document.createElement('slot'));
    this.frame.append(this.baseline, this.text, this.line, this.#reading, stage);
    this.frame.classList.add('loading');
    root.append(this.frame);
    this.setShape({ width: 16, height: 9 });
  }

  /** @param {{ width: number, height: number }} size A scene's own. */
  setShape({ width, height }) {
    if (this.#ratio === `${width} / ${height}`) return;
    this.#ratio = `${width} / ${height}`;
    this.#shape.replaceSync(`:host([src]), :host([template]) { aspect-ratio: ${this.#ratio}; }`);
  }

  /** @param {boolean} isDrawn Whether the canvas stands for the light text. */
  setDrawn(isDrawn) {
    this.frame.classList.remove('loading');
    this.frame.classList.toggle('drawn', isDrawn);
    if (isDrawn) return;
    this.setReading([]);
    this.setGradient(false);
  }

  /** @param {boolean} isDrawn Whether the canvas stands for a background that is clipped to the text. */
  setGradient(isDrawn) {
    this.#gradient.disabled = !isDrawn;
  }

  /** @param {string[]} texts A scene's, for screen readers. */
  setReading(texts) {
    const reading = texts.filter((text) => text.trim()).join('\n');
    if (this.#reading.textContent !== reading) this.#reading.textContent = reading;
  }
}

/** @param {string} className */
function box(className) {
  return Object.assign(document.createElement('div'), { className });
}

/**
 * A box's size in CSS px, with its fractions and without its transforms. It is 0 while the box is not displayed.
 *
 * @param {Element} element
 */
export function sizeOf(element) {
  const { width, height } = getComputedStyle(element);
  const px = (/** @type {string} */ length) => (length.endsWith('px') ? parseFloat(length) : 0);
  return { width: px(width), height: px(height) };
}
