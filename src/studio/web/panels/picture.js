// The renderer's frames on a canvas. While it plays, the next few are fetched and decoded ahead.

import { Refusal, request } from '../model/api.js';
import { onFrame, player } from '../model/player.js';
import { preview, rebuild } from '../model/preview.js';
import { h, setAttributes } from '../ui/dom.js';

const FRAMES_AHEAD = 4;
const MOST_REQUESTS = 3;

/** @typedef {{ corner: [number, number], canvas: number[], background: number[] }} Patch Where a frame's ink lies. */
/** @typedef {{ route: string, order: number, patch: Patch, bitmap: ImageBitmap }} Picture `order` counts the requests. */

export function pictureCanvas() {
  const canvas = h('canvas', { class: 'picture', role: 'img', 'aria-label': 'Preview' });
  /** @type {Map<string, Picture>} */
  const ready = new Map();
  /** @type {Set<string>} */
  const loading = new Set();
  let [shown, failed] = [{ route: '', order: 0 }, new Set()];
  let [requests, deviceWidth] = [0, 0];

  const show = (/** @type {Picture} */ picture) => {
    shown = { route: picture.route, order: picture.order };
    draw(canvas, picture, deviceWidth);
    canvas.dataset.route = picture.route;
  };

  const load = async (/** @type {string} */ route) => {
    const order = ++requests;
    loading.add(route);
    try {
      ready.set(route, { route, order, ...(await fetchPatch(route)) });
    } catch (error) {
      failed = new Set([...failed, route].slice(-2 * FRAMES_AHEAD));
      // The server keeps only the last few scenes, and other tabs build theirs.
      if (error instanceof Refusal && error.status === 404 && wantedRoutes().includes(route)) rebuild();
    }
    loading.delete(route);
    advance();
  };

  const advance = () => {
    const wanted = wantedRoutes();
    for (const [route, picture] of ready) {
      if (wanted.indexOf(route) > 0) continue;
      ready.delete(route);
      // A picture that comes late is still better than an older one.
      if (route === wanted[0] || (picture.order > shown.order && shown.route !== wanted[0])) show(picture);
      picture.bitmap.close();
    }
    const missing = wanted.filter(
      (route) => route !== shown.route && !ready.has(route) && !loading.has(route) && !failed.has(route),
    );
    if (deviceWidth > 0) missing.slice(0, MOST_REQUESTS - loading.size).forEach(load);
  };

  onFrame(advance);
  new ResizeObserver(() => {
    deviceWidth = Math.round(canvas.clientWidth * devicePixelRatio);
    shown.route = '';
    advance();
  }).observe(canvas);
  return canvas;
}

/** The present frame's first. */
function wantedRoutes() {
  if (!preview.outline) return [];
  const { id, frames } = preview.outline;
  const length = Math.min(player.isPlaying ? FRAMES_AHEAD : 1, frames);
  return Array.from({ length }, (_, ahead) => `scenes/${id}/frames/${(player.frame + ahead) % frames}`);
}

/** @param {string} route */
async function fetchPatch(route) {
  const response = await request('GET', route);
  /** @type {Patch} */
  const patch = JSON.parse(response.headers.get('Kinetype-Patch') ?? '');
  return { patch, bitmap: await createImageBitmap(await response.blob(), { colorSpaceConversion: 'none' }) };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Picture} picture
 * @param {number} deviceWidth How many of the screen's px the canvas spans.
 */
function draw(canvas, { patch, bitmap }, deviceWidth) {
  const scale = Math.min(1, deviceWidth / patch.canvas[0]);
  const [width, height] = patch.canvas.map((side) => Math.max(1, Math.round(side * scale)));
  if (canvas.width !== width || canvas.height !== height) setAttributes(canvas, { width, height });
  const context = canvas.getContext('2d');
  if (!context) return;
  context.reset();
  const [red, green, blue, alpha] = patch.background;
  context.fillStyle = `rgb(${red} ${green} ${blue})`;
  if (alpha === 255) context.fillRect(0, 0, width, height);
  context.scale(width / patch.canvas[0], height / patch.canvas[1]);
  context.imageSmoothingQuality = 'medium';
  context.drawImage(bitmap, ...patch.corner);
}
