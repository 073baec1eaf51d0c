// A colour: its text, and a swatch that opens a picker.

import { button } from '../ui/buttons.js';
import { h, setVariables } from '../ui/dom.js';
import { onSlide } from '../ui/drag.js';
import { openPopover } from '../ui/popover.js';
import { live } from '../ui/view.js';
import { toCss, toHex, toHsva } from './color-values.js';
import { textField } from './text.js';

/** @import { Hsva } from './color-values.js' */

const SUGGESTIONS = ['#ffffff', '#000000', '#ff5c5c', '#ff9f43', '#ffd84d', '#3ddc97', '#4cc9f0', '#7c8cff', '#f368e0'];

/**
 * @param {string} label
 * @param {Binding} binding
 */
export function colorField(label, binding) {
  const css = () => toCss(binding.get() ?? binding.fallback?.());
  const open = (/** @type {HTMLElement} */ anchor) => openColorPicker(anchor, css(), binding.set);
  const swatch = button({ class: 'swatch', 'aria-label': `Pick ${label.toLowerCase()}` }, open);
  const text = textField(label, binding);
  text.element.prepend(swatch);
  return live(text.element, () => {
    text.update();
    setVariables(swatch, { color: css() });
  });
}

/**
 * @param {HTMLElement} anchor
 * @param {string} css The colour at first.
 * @param {(hex: string) => void} choose
 */
export function openColorPicker(anchor, css, choose) {
  const color = toHsva(css);
  // Whoever picks a hue for something unseen wants to see it.
  color.alpha ||= 1;
  const [shade, hues, alphas] = ['shade', 'hues', 'alphas'].map((part) => h('div', `picker-${part}`, h('i')));
  const suggestion = (/** @type {string} */ hex) =>
    setVariables(
      button({ class: 'swatch', 'aria-label': hex }, () => change(toHsva(hex))),
      { color: hex },
    );
  const element = h('div', 'picker', shade, hues, alphas, h('div', 'picker-swatches', ...SUGGESTIONS.map(suggestion)));

  const show = () => setVariables(element, { ...color, solid: toHex({ ...color, alpha: 1 }) });
  const change = (/** @type {Partial<Hsva>} */ parts) => {
    choose(toHex(Object.assign(color, parts)));
    show();
  };
  onSlide(shade, (x, y) => change({ saturation: x, value: 1 - y }));
  onSlide(hues, (hue) => change({ hue }));
  onSlide(alphas, (alpha) => change({ alpha }));
  openPopover(anchor, show());
}
