/** A pack, a scene's file or a template, fitted into the element's box. */

/** @import { Title } from '../title.js' */
/** @import { Values } from '../types.js' */
/** @import { Content } from './loader.js' */
/** @import { Shadow } from './shadow.js' */
import { fitInto } from '../pixels.js';
import { sizeOf } from './shadow.js';

/** @implements {Content} */
export class SceneContent {
  /**
   * @param {HTMLElement} host
   * @param {Shadow} shadow
   * @param {Values} variables They win over the `var-` attributes.
   */
  constructor(host, shadow, variables) {
    const [src, template, variant] = ['src', 'template', 'variant'].map((name) => host.getAttribute(name) || undefined);
    const attributes = [...host.attributes].filter(({ name }) => name.startsWith('var-'));
    const entries = [...attributes.map(({ name, value }) => [name.slice(4), value]), ...Object.entries(variables)];
    // The engine takes `home-score` for `home_score`, so only one spelling may reach it.
    const folded = new Map(entries.map((entry) => [String(entry[0]).toLowerCase().replace(/[ _-]/g, ''), entry]));
    /** @type {Values} */
    this.values = Object.fromEntries([...folded.values()].filter(([, value]) => value !== undefined));
    this.source = src ? { src, variant } : { template, variant, base: document.baseURI };
    this.key = JSON.stringify(this.source);
    this.words = JSON.stringify(this.values);
    this.box = sizeOf(shadow.frame);
    this.pixelRatio = devicePixelRatio;
  }

  async options() {
    return { ...this.source, variables: this.values };
  }

  /**
   * @param {Title} title
   * @param {Shadow} shadow
   */
  present(title, shadow) {
    shadow.setShape(title.naturalSize);
    shadow.setGradient(false);
    const { width, height } = sizeOf(shadow.frame);
    fitInto(title, shadow.canvas, width, height);
    // At the end, each counter has its value.
    shadow.setReading(title.texts(title.duration));
  }
}
