// Small moving pictures of presets. Each is a strip of frames from the renderer, fetched only while it can be seen.

import { Refusal, request } from '../model/api.js';
import { catalog } from '../model/catalog.js';
import { preview } from '../model/preview.js';
import { h } from '../ui/dom.js';

/** How long the text must stay the same before the strips follow it, so that they never hold up the preview. */
const SETTLE_MS = 350;

/** @type {Map<Element, { preset: string, look: string }>} */
const thumbnails = new Map();
/** @type {Set<Element>} */
const visible = new Set();
let [look, settling, isFetching] = ['', 0, false];

const calm = matchMedia('(prefers-reduced-motion: reduce)');
for (const type of ['pointerover', 'focusin']) addEventListener(type, () => calm.matches && visible.forEach(steer));

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    visible[isIntersecting ? 'add' : 'delete'](target);
    steer(target);
  }
  fetchVisible();
});

/** @param {string} preset */
export function thumbnail(preset) {
  const element = h('span', 'thumbnail');
  thumbnails.set(element, { preset, look: '' });
  observer.observe(element);
  return element;
}

/** Follows the selected layer's text and style. */
export function refreshThumbnails() {
  clearTimeout(settling);
  const settle = () => {
    look = preview.outline?.look ?? '';
    fetchVisible();
  };
  settling = window.setTimeout(settle, look ? SETTLE_MS : 0);
}

async function fetchVisible() {
  if (isFetching) return;
  isFetching = true;
  for (let stale = nextStale(); stale && preview.outline?.look === look; stale = nextStale()) {
    const [element, state] = stale;
    state.look = look;
    try {
      play(element, await fetchStrip(state.preset, preview.outline));
    } catch (error) {
      // If the scene was replaced meanwhile, try again when it has settled. Otherwise the last strip stays.
      if (!(error instanceof Refusal && error.status === 404)) continue;
      state.look = '';
      break;
    }
  }
  isFetching = false;
}

function nextStale() {
  return [...thumbnails].find(([element, state]) => visible.has(element) && state.look !== look);
}

/**
 * @param {string} preset
 * @param {Outline} outline
 */
async function fetchStrip(preset, { id, layer }) {
  const response = await request('GET', `scenes/${id}/layers/${layer}/strips/${encodeURIComponent(preset)}`);
  const strip = h('img', { src: URL.createObjectURL(await response.blob()), alt: '' });
  await strip.decode().finally(() => URL.revokeObjectURL(strip.src));
  return strip;
}

/**
 * @param {Element} element
 * @param {HTMLImageElement} strip
 */
function play(element, strip) {
  const { height, fps } = catalog.strip;
  const frames = Math.round(strip.naturalHeight / height);
  element.replaceChildren(strip);
  const timing = { duration: (1000 * frames) / fps, easing: `steps(${frames})`, iterations: Infinity };
  const animation = strip.animate({ transform: ['translateY(0)', 'translateY(-100%)'] }, timing);
  if (calm.matches) animation.currentTime = timing.duration / 2;
  steer(element);
}

/**
 * It plays while it can be seen. For a user who wants less motion, only while its card is pointed at.
 * @param {Element} element
 */
function steer(element) {
  const plays = visible.has(element) && (!calm.matches || element.parentElement?.matches(':hover, :focus'));
  for (const animation of element.getAnimations({ subtree: true })) animation[plays ? 'play' : 'pause']();
}
