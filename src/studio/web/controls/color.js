// A colour: its text, and a swatch that opens a picker.

import { button } from '../ui/buttons.js';
import { h, setVariables } from '../ui/dom.js';
import { onSlide } from '../ui/drag.js';
import { ARROWS, roving } from '../ui/focus.js';
import { openPopover } from '../ui/popover.js';
import { group, live } from '../ui/view.js';
import { readColor, toCss, toHex, toHsva } from './color-values.js';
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
  const text = textField(label, binding, undefined, readColor);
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
  const slider = (/** @type {string} */ part, /** @type {string} */ label, /** @type {(keyof Hsva)[]} */ ...[x, y]) => {
    const track = h('div', { class: `picker-${part}`, role: 'slider', tabindex: 0, 'aria-label': label }, h('i'));
    onSlide(track, (across, down) => change({ [x]: across, ...(y && { [y]: 1 - down }) }));
    track.addEventListener('keydown', (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      const [dx, dy] = ARROWS[event.key];
      const name = dy && y ? y : x;
      change({ [name]: Math.min(Math.max(color[name] + (dx - dy) * (event.shiftKey ? 0.1 : 0.01), 0), 1) });
    });
    return live(track, () => (track.ariaValueNow = `${Math.round(color[x] * 100)}`));
  };
  const sliders = [
    slider('shade', 'Saturation and brightness', 'saturation', 'value'),
    slider('hues', 'Hue', 'hue'),
    slider('alphas', 'Opacity', 'alpha'),
  ];
  const suggestion = (/** @type {string} */ hex) =>
    setVariables(
      button({ class: 'swatch', 'aria-label': hex }, () => change(toHsva(hex))),
      { color: hex },
    );
  const { element, update } = group(
    'picker',
    ...sliders,
    roving(group('picker-swatches', ...SUGGESTIONS.map(suggestion))),
  );

  const show = () => {
    update();
    return setVariables(element, { ...color, solid: toHex({ ...color, alpha: 1 }) });
  };
  const change = (/** @type {Partial<Hsva>} */ parts) => {
    choose(toHex(Object.assign(color, parts)));
    show();
  };
  openPopover(anchor, show());
  sliders[0].element.focus();
}
