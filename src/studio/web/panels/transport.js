// The bar under the preview: the time, the player's buttons, and the backdrop.

import { openColorPicker } from '../controls/color.js';
import { changed } from '../model/changes.js';
import { onFrame, player, seek, step, togglePlay, toggleRepeat } from '../model/player.js';
import { button, iconButton } from '../ui/buttons.js';
import { fill, h, setAttributes, setVariables } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { group, live } from '../ui/view.js';

/** @type {{ color?: string }} What shows through the picture. Without a colour, a checkerboard. */
export const backdrop = {};

export function transport() {
  const play = live(iconButton('play', 'Play', togglePlay, 'Space'), (element) => {
    const label = player.isPlaying ? 'Pause' : 'Play';
    if (element.ariaLabel === label) return;
    fill(
      setAttributes(element, { 'aria-label': label, title: `${label} (Space)` }),
      icon(player.isPlaying ? 'pause' : 'play'),
    );
  });
  play.element.classList.add('play');
  const repeat = live(
    iconButton('loop', 'Repeat', toggleRepeat, 'L'),
    (element) => (element.ariaPressed = `${player.repeats}`),
  );
  const buttons = group(
    'row',
    iconButton('start', 'Go to the start', () => seek(0), 'Home'),
    iconButton('previous', 'Previous frame', () => step(-1), '←'),
    play,
    iconButton('next', 'Next frame', () => step(1), '→'),
    repeat,
  );
  return group('transport', clock(), buttons, backdrops());
}

function clock() {
  const [time, frame] = [h('b'), h('span')];
  onFrame(() => {
    time.textContent = `${player.time.toFixed(2)} s`;
    frame.textContent = `${player.frame} / ${player.frames - 1}`;
  });
  return h('div', { class: 'clock', role: 'timer' }, time, frame);
}

function backdrops() {
  const choose = (/** @type {string | undefined} */ color) => {
    backdrop.color = color;
    changed();
  };
  const swatch = (/** @type {string} */ label, /** @type {string | undefined} */ color) => {
    const element = button({ class: 'swatch', title: label, 'aria-label': label }, () => choose(color));
    setVariables(element, { color: color ?? 'transparent' });
    return live(element, () => (element.ariaPressed = `${backdrop.color === color}`));
  };
  const pick = (/** @type {HTMLElement} */ anchor) => openColorPicker(anchor, backdrop.color ?? '#3a4a8c', choose);
  const other = button({ class: 'swatch any-color', title: 'Other backdrop', 'aria-label': 'Other backdrop' }, pick);
  return group(
    'backdrops',
    swatch('Checkerboard', undefined),
    swatch('Black backdrop', '#000000'),
    swatch('White backdrop', '#ffffff'),
    other,
  );
}
