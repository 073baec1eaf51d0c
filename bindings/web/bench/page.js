/** The browser's side of the benchmark. CanvasKit replays Kinetype's display lists, as `benches/skia_peer.py` does. */

import { Title } from './node_modules/kinetype-web/lib/index.js';

const ROUNDS = 3;

/** One Skia picture for each frame, so that JavaScript's calls into CanvasKit are not timed. */
function record(kit, script, typeface, asText) {
  const verbs = { moveTo: kit.MOVE_VERB, lineTo: kit.LINE_VERB, quadTo: kit.QUAD_VERB, cubicTo: kit.CUBIC_VERB, close: kit.CLOSE_VERB };
  const paths = script.paths.map((path) => kit.Path.MakeFromCmds(path.flatMap(([verb, ...rest]) => [verbs[verb], ...rest])));
  // CanvasKit cannot set a font's axes, so its glyph cache draws the regular weight, which has less ink.
  const fonts = script.fonts.map(({ size }) => {
    const font = new kit.Font(typeface, size);
    font.setSubpixel(true);
    font.setHinting(kit.FontHinting.None);
    return font;
  });
  const blobs = script.glyphs.map((glyph) => asText && glyph && kit.TextBlob.MakeFromGlyphs([glyph.id], fonts[glyph.font]));
  const paint = new kit.Paint();
  paint.setAntiAlias(true);
  return script.frames.map((steps) => {
    const recorder = new kit.PictureRecorder();
    const canvas = recorder.beginRecording([0, 0, ...script.size]);
    for (const { step, path, transform, brush, color } of steps) {
      if (step !== 'fill' || brush.brush !== 'solid') throw new Error('only solid fills are replayed');
      const [a, b, c, d, e, f] = transform;
      paint.setColor(color.map((channel) => channel / 255));
      canvas.save();
      canvas.concat([a, c, e, b, d, f, 0, 0, 1]);
      if (blobs[path]) canvas.drawTextBlob(blobs[path], 0, 0, paint);
      else canvas.drawPath(paths[path], paint);
      canvas.restore();
    }
    return recorder.finishRecordingAsPicture();
  });
}

async function time(work) {
  await globalThis.lap();
  work();
  return globalThis.lap();
}

/** The sum of the differences in alpha, as a share of the ink. */
function difference(ours, theirs) {
  let [ink, apart] = [0, 0];
  for (let index = 3; index < ours.length; index += 4) {
    ink += ours[index];
    apart += Math.abs(ours[index] - theirs[index]);
  }
  return apart / ink;
}

export async function compare(folder) {
  const kit = await globalThis.CanvasKitInit();
  const read = (name) => fetch(`/${folder}/${name}`);
  const [script, scene] = await Promise.all(['script.json', 'scene.json'].map(async (name) => (await read(name)).json()));
  const font = await (await read('0.ttf')).arrayBuffer();
  const open = () => Title.open({ scene, files: { [[scene.layers[0].style.font].flat()[0]]: font } });

  const [width, height] = script.size;
  // Premultiplied, which is Skia's fast path. `MakeSurface` gives straight alpha.
  const format = { width, height, colorType: kit.ColorType.RGBA_8888, alphaType: kit.AlphaType.Premul, colorSpace: kit.ColorSpace.SRGB };
  const surface = kit.MakeRasterDirectSurface(format, kit.Malloc(Uint8Array, width * height * 4), width * 4);
  const canvas = surface.getCanvas();
  const play = async (pictures, clears = true) =>
    (await time(() => {
      for (const picture of pictures) {
        if (clears) canvas.clear(kit.TRANSPARENT);
        canvas.drawPicture(picture);
      }
    })) / pictures.length;
  const typeface = kit.Typeface.MakeTypefaceFromData(font);
  const [outlines, glyphs] = [false, true].map((asText) => record(kit, script, typeface, asText));
  const trial = async (pictures) => {
    const some = pictures.filter((_, index) => index % 10 === 0);
    return Math.min(await play(some), await play(some));
  };
  const pictures = (await trial(glyphs)) < (await trial(outlines)) ? glyphs : outlines;

  const middle = pictures.length / 2;
  const shown = await open();
  await play([outlines[middle]]);
  const apart = difference(shown.render(middle / shown.frameRate).toPicture().data, canvas.readPixels(0, 0, format));
  if (!(apart < 0.05)) throw new Error(`the two pictures differ by ${(apart * 100).toFixed(1)}% of the ink`);
  shown.dispose();

  const best = { ours: Infinity, theirs: Infinity, uncleared: Infinity };
  for (let round = 0; round < ROUNDS; round++) {
    const title = await open();
    const times = {
      ours: (await time(() => pictures.forEach((_, frame) => title.render(frame / title.frameRate)))) / pictures.length,
      theirs: await play(pictures),
      uncleared: await play(pictures, false),
    };
    title.dispose();
    for (const name of Object.keys(best)) best[name] = Math.min(best[name], times[name]);
  }
  // This also keeps it from being collected, with its canvas, before now.
  surface.delete();
  return { ...best, mode: pictures === glyphs ? 'its glyph cache' : 'outlines' };
}
