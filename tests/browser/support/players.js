// Two independent Lottie players. Each gives a file's straight RGBA pixels at some frames.

import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

/** @typedef {(data: any, frames: number[]) => Promise<Uint8Array[]>} Player */

/**
 * Runs in the page.
 * @param {{ data: any, frames: number[], css: string }} input
 */
async function draw({ data, frames, css }) {
  const container = document.body.appendChild(document.createElement('div'));
  const { lottie } = /** @type {any} */ (window);
  data.fonts.list[0].fPath = '';
  // It adds a px under the first line, whatever the text.
  data.layers.filter((/** @type {any} */ it) => it.t).forEach((/** @type {any} */ it) => (it.t.d.k[0].s.lh -= 1));
  const animation = lottie.loadAnimation({ container, renderer: 'svg', animationData: data, autoplay: false });
  await new Promise((resolve) => animation.addEventListener('DOMLoaded', resolve));
  const pictures = [];
  for (const frame of frames) {
    animation.goToAndStop(frame, true);
    const svg = new XMLSerializer().serializeToString(/** @type {Element} */ (container.firstChild));
    const picture = new Image();
    picture.src = `data:image/svg+xml,${encodeURIComponent(svg.replace('<defs>', `<defs><style>${css}</style>`))}`;
    await picture.decode();
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(data.w, data.h).getContext('2d'));
    context.drawImage(picture, 0, 0, data.w, data.h);
    const reader = new FileReader();
    reader.readAsDataURL(new Blob([context.getImageData(0, 0, data.w, data.h).data]));
    await new Promise((resolve) => reader.addEventListener('load', resolve));
    pictures.push(String(reader.result).split(',')[1]);
  }
  animation.destroy();
  return pictures;
}

/**
 * @param {import('playwright-core').Browser} browser
 * @param {Buffer} font That of the family Sample.
 * @returns {Promise<Player>}
 */
export async function lottieWeb(browser, font) {
  const page = await browser.newPage();
  const face = `@font-face { font-family: Sample; src: url(data:font/ttf;base64,${font.toString('base64')}) }`;
  const css = `${face} * { text-rendering: geometricPrecision }`;
  await page.addStyleTag({ content: css });
  await page.addScriptTag({ path: require.resolve('lottie-web/build/player/lottie.min.js') });
  await page.evaluate(async () => void (await document.fonts.load('20px Sample')));
  return async (data, frames) => (await page.evaluate(draw, { data, frames, css })).map((it) => Buffer.from(it, 'base64'));
}

/**
 * @param {Buffer} font That of the name Sample-Regular.
 * @returns {Promise<Player>}
 */
export async function skottie(font) {
  const kit = await require('canvaskit-wasm/bin/full/canvaskit.js')();
  return async (data, frames) => {
    const animation = kit.MakeManagedAnimation(JSON.stringify(data), { 'Sample-Regular': font });
    const surface = kit.MakeSurface(data.w, data.h);
    const format = { colorType: kit.ColorType.RGBA_8888, alphaType: kit.AlphaType.Unpremul, colorSpace: kit.ColorSpace.SRGB };
    const pictures = frames.map((frame) => {
      const canvas = surface.getCanvas();
      canvas.clear(kit.TRANSPARENT);
      animation.seekFrame(frame);
      animation.render(canvas, kit.LTRBRect(0, 0, data.w, data.h));
      return canvas.readPixels(0, 0, { width: data.w, height: data.h, ...format });
    });
    animation.delete();
    surface.delete();
    return pictures;
  };
}
