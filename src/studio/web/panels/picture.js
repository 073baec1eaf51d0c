// The renderer's frames on a canvas, drawn at the size at which they are shown. While it plays, the next few are
// fetched ahead. Of a heavy scene, a small draft without motion blur comes first.

import { Refusal, request } from '../model/api.js';
import { onFrame, player } from '../model/player.js';
import { preview, rebuild } from '../model/preview.js';
import { h, setAttributes } from '../ui/dom.js';

const FRAMES_AHEAD = 4;
const MOST_REQUESTS = 3;
/** A picture that takes longer gets a draft. So does each one after two such in a row, from the start. */
const SLOW_MS = 150;
/** Of the full picture's width. */
const DRAFT_SCALE = 0.4;

/** @typedef {{ corner: [number, number], canvas: number[], background: number[] }} Patch Where a frame's ink lies. */
/** @typedef {{ route: string, isDraft: boolean, width: number }} Wish */
/** @typedef {Wish & { order: number, patch: Patch, bitmap: ImageBitmap }} Picture `order` counts the requests. */

/** @param {Wish} wish */
function urlOf({ route, isDraft, width }) {
  return isDraft ? `${route}?draft=true&width=${Math.ceil(width * DRAFT_SCALE)}` : `${route}?width=${width}`;
}

/** The canvas, and the sign that says when it is behind. */
export function pictureCanvas() {
  const canvas = h('canvas', { class: 'picture', role: 'img', 'aria-label': 'Preview' });
  const sign = h('div', { class: 'drawing', role: 'status' });
  /** @type {Map<string, Picture>} By their addresses. */
  const ready = new Map();
  /** @type {Map<string, Wish & { since: number }>} */
  const loading = new Map();
  let [shown, failed] = [{ route: '', isDraft: false, width: 0, order: 0 }, new Set()];
  let [requests, width, slowOnes, signTimer] = [0, 0, 0, 0];
  const say = (/** @type {string} */ words) => sign.textContent === words || (sign.textContent = words);

  const show = (/** @type {Picture} */ picture) => {
    shown = picture;
    draw(canvas, picture);
    canvas.toggleAttribute('data-draft', picture.isDraft);
    if (!picture.isDraft || player.isPlaying) canvas.dataset.route = picture.route;
  };

  const load = async (/** @type {Wish} */ wish) => {
    const [url, order, since] = [urlOf(wish), ++requests, performance.now()];
    const timer = setTimeout(advance, SLOW_MS + 1);
    loading.set(url, { ...wish, since });
    try {
      ready.set(url, { ...wish, order, ...(await fetchPatch(url)) });
      if (!wish.isDraft) slowOnes = performance.now() - since > SLOW_MS ? slowOnes + 1 : 0;
    } catch (error) {
      failed = new Set([...failed, url].slice(-2 * FRAMES_AHEAD));
      // The server keeps only the last few scenes, and other tabs build theirs.
      if (error instanceof Refusal && error.status === 404 && wantedRoutes().includes(wish.route)) rebuild();
    }
    clearTimeout(timer);
    loading.delete(url);
    advance();
  };

  /** @param {string[]} routes */
  const wishes = (routes) => {
    const [full, draft] = [false, true].map((isDraft) => routes.map((route) => ({ route, isDraft, width })));
    const busy = [...loading.values()];
    const [isHeavy, isLate] = [slowOnes >= 2, busy.some((it) => !it.isDraft && performance.now() - it.since > SLOW_MS)];
    if (player.isPlaying) return isHeavy ? draft : full;
    // One of each at a time, so that the server never works through pictures that no one waits for.
    const hasDraft = shown.route === routes[0] || draft.some((wish) => failed.has(urlOf(wish)));
    const wanted = [...((isHeavy || isLate) && !hasDraft ? draft : []), ...(!isHeavy || hasDraft ? full : [])];
    return wanted.filter((wish) => !busy.some(({ isDraft }) => isDraft === wish.isDraft));
  };

  const advance = () => {
    const routes = wantedRoutes();
    for (const [url, picture] of ready) {
      if (routes.indexOf(picture.route) > 0) continue;
      ready.delete(url);
      // A picture that comes late is still better than an older one.
      const isBetter =
        shown.route === routes[0]
          ? picture.route === shown.route && !picture.isDraft
          : picture.route === routes[0] || picture.order > shown.order;
      if (isBetter) show(picture);
      picture.bitmap.close();
    }
    const isKnown = (/** @type {string} */ url) =>
      url === urlOf(shown) || [ready, loading, failed].some((it) => it.has(url));
    const missing = width > 0 ? wishes(routes).filter((wish) => !isKnown(urlOf(wish))) : [];
    missing.slice(0, Math.max(MOST_REQUESTS - loading.size, 0)).forEach(load);

    const isBehind =
      preview.isBuilding || (!player.isPlaying && loading.size > 0 && (shown.route !== routes[0] || shown.isDraft));
    // Only a wait that is long enough to be noticed is told.
    if (isBehind) signTimer ||= window.setTimeout(() => say('Drawing…'), SLOW_MS);
    else {
      clearTimeout(signTimer);
      signTimer = 0;
      say(shown.isDraft ? 'Draft' : '');
    }
  };

  onFrame(advance);
  new ResizeObserver(() => {
    width = Math.round(canvas.clientWidth * devicePixelRatio);
    advance();
  }).observe(canvas);
  return { canvas, sign };
}

/** The present frame's first. */
function wantedRoutes() {
  if (!preview.outline) return [];
  const { id, frames } = preview.outline;
  const length = Math.min(player.isPlaying ? FRAMES_AHEAD : 1, frames);
  return Array.from({ length }, (_, ahead) => `scenes/${id}/frames/${(player.frame + ahead) % frames}`);
}

/** @param {string} url */
async function fetchPatch(url) {
  const response = await request('GET', url);
  /** @type {Patch} */
  const patch = JSON.parse(response.headers.get('Kinetype-Patch') ?? '');
  return { patch, bitmap: await createImageBitmap(await response.blob(), { colorSpaceConversion: 'none' }) };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Picture} picture
 */
function draw(canvas, { patch, bitmap }) {
  const [width, height] = patch.canvas;
  if (canvas.width !== width || canvas.height !== height) setAttributes(canvas, { width, height });
  const context = canvas.getContext('2d');
  if (!context) return;
  context.reset();
  const [red, green, blue, alpha] = patch.background;
  context.fillStyle = `rgb(${red} ${green} ${blue})`;
  if (alpha === 255) context.fillRect(0, 0, width, height);
  context.drawImage(bitmap, ...patch.corner);
}
