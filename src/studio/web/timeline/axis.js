// Which stretch of time the timeline shows. Its parts are placed in seconds, and the style sheet scales them.

import { changed } from '../model/changes.js';
import { player, seek } from '../model/player.js';
import { preview } from '../model/preview.js';
import { h, setVariables } from '../ui/dom.js';
import { onDrag } from '../ui/drag.js';
import { rebuilt } from '../ui/view.js';
import { round } from '../ui/wording.js';

/** Px that a label of the ruler needs. */
const LABEL_ROOM = 64;
/** In seconds. */
const SHORTEST_VIEW = 0.2;
/** The fraction of a turned page that lies before the playhead. */
const PLAYHEAD_INSET = 0.1;

/** @type {{ from: number, seconds: number } | undefined} Without it, the whole scene is shown. */
let zoomed;
/** @type {{ from: number, seconds: number } | undefined} A drag may change the scene's length, but not the scale. */
let frozen;

/** The ruler's. Asking the browser for it in the middle of an update would lay the page out twice. */
let width = 0;

const ticks = rebuilt('ticks', () => [shownTime(), width], tickLabels);

export function shownTime() {
  return zoomed ?? frozen ?? { from: 0, seconds: Math.max(preview.outline?.duration ?? 0, 0.5) * 1.04 };
}

export function secondsPerPx() {
  return shownTime().seconds / width;
}

/** @param {number} clientX */
export function timeAt(clientX) {
  return shownTime().from + (clientX - ticks.element.getBoundingClientRect().left) * secondsPerPx();
}

/**
 * @template {HTMLElement} E
 * @param {E} element
 * @param {number} start
 * @param {number} [end]
 */
export function place(element, start, end = start) {
  return setVariables(element, { start: Math.min(start, end), length: Math.abs(end - start) });
}

/**
 * Drags something along the time axis.
 * @param {HTMLElement} element
 * @param {() => ((seconds: number) => void) | undefined} begin Gives what takes the seconds from the press.
 */
export function onTimeDrag(element, begin) {
  onDrag(element, () => {
    const move = begin();
    frozen = shownTime();
    const end = () => {
      frozen = undefined;
      changed();
    };
    return { move: (dx) => move?.(dx * secondsPerPx()), end };
  });
}

/** @param {HTMLElement} element A press or a drag on it moves the playhead. */
export function scrubs(element) {
  onDrag(element, (press) => {
    const move = (/** @type {number} */ dx) => seek(timeAt(press.clientX + dx) * player.fps);
    move(0);
    return { move };
  });
  return element;
}

export function ruler() {
  new ResizeObserver(() => {
    width = ticks.element.clientWidth;
    ticks.update();
  }).observe(ticks.element);
  return ticks;
}

function tickLabels() {
  const { from, seconds } = shownTime();
  const least = LABEL_ROOM * secondsPerPx();
  if (!Number.isFinite(least)) return [];
  const step =
    [1, 2, 5, 10].map((digit) => digit * 10 ** Math.floor(Math.log10(least))).find((size) => size >= least) ?? least;
  const times = Array.from(
    { length: Math.ceil(seconds / step) + 1 },
    (_, index) => (Math.ceil(from / step) + index) * step,
  );
  return times.map((time) => place(h('span', 'tick timed', `${round(time)}s`), time));
}

/**
 * @param {number} factor Above 1 shows more time.
 * @param {number} around The time that stays in its place.
 */
export function zoom(factor, around) {
  const { from, seconds } = shownTime();
  const next = Math.max(seconds * factor, SHORTEST_VIEW);
  show(around - ((around - from) * next) / seconds, next);
}

/** Turns the page of a zoomed timeline, if the playhead has left it. */
export function revealPlayhead() {
  if (zoomed && (player.time < zoomed.from || player.time > zoomed.from + zoomed.seconds))
    show(player.time - zoomed.seconds * PLAYHEAD_INSET, zoomed.seconds);
}

/** @param {number} px */
export function pan(px) {
  show(shownTime().from + px * secondsPerPx(), shownTime().seconds);
}

/**
 * @param {number} from
 * @param {number} seconds
 */
function show(from, seconds) {
  zoomed = undefined;
  const whole = shownTime().seconds;
  if (seconds < whole) zoomed = { from: Math.max(0, Math.min(from, whole - seconds)), seconds };
  changed();
}
