// The renderer's frames on a canvas. While it plays, the next few are fetched and decoded ahead.

import { Refusal, request } from '../model/api.js';
import { onFrame, player } from '../model/player.js';
import { preview, rebuild } from '../model/preview.js';
import { h, setAttributes } from '../ui/dom.js';

const FRAMES_AHEAD = 4;
const MOST_REQUESTS = 3;

/** @typedef {{ route: string, order: number, bitmap: ImageBitmap }} Picture `order` counts the requests. */

export function pictureCanvas() {
  const canvas = h('canvas', { class: 'picture', role: 'img', 'aria-label': 'Preview' });
  const context = canvas.getContext('bitmaprenderer');
  /** @type {Map<string, Picture>} */
  const ready = new Map();
  /** @type {Set<string>} */
  const loading = new Set();
  let [shown, failed] = [{ route: '', order: 0 }, new Set()];
  let [requests, deviceWidth] = [0, 0];

  const show = (/** @type {Picture} */ { route, order, bitmap }) => {
    shown = { route, order };
    setAttributes(canvas, { width: bitmap.width, height: bitmap.height, 'data-route': route });
    context?.transferFromImageBitmap(bitmap);
  };

  const load = async (/** @type {string} */ route) => {
    const order = ++requests;
    loading.add(route);
    try {
      ready.set(route, { route, order, bitmap: await fetchBitmap(route, deviceWidth) });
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
      else picture.bitmap.close();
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

/**
 * Shrinking here, off the page's thread, is smoother than leaving it to the compositor.
 * @param {string} route
 * @param {number} deviceWidth
 */
async function fetchBitmap(route, deviceWidth) {
  const shrinks = deviceWidth < (preview.outline?.size[0] ?? 0) / 2;
  const png = await (await request('GET', route)).blob();
  return createImageBitmap(png, shrinks ? { resizeWidth: deviceWidth, resizeQuality: 'medium' } : {});
}
