// Scenes that between them use every preset and many scripts, with the frames that the native program draws of them.

import { cp, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';

import { repository } from './project.js';

const FPS = 3;
/** A side's tone is rounded before it becomes a colour, and one step of it can be two of a channel. */
const SOLID_BOUND = 2;
const TEMPLATES = ['lower-third', 'opener-logo'];

/** Layers in rows of cells. */
function grid(layers, [width, height], columns) {
  const position = (index) => [((index % columns) + 0.5) * width, (Math.floor(index / columns) + 0.5) * height];
  return {
    size: [width * columns, height * Math.ceil(layers.length / columns)],
    duration: 3,
    layers: layers.map((layer, index) => ({ ...layer, position: position(index) })),
  };
}

/** One second of a tone that swells, as a WAV file. */
function tone() {
  const rate = 8000;
  const samples = Int16Array.from({ length: rate }, (_, index) => Math.sin(index / 8) * 3 * index);
  const header = Buffer.from('RIFF....WAVEfmt ....................data....');
  const words = { 4: 36 + rate * 2, 16: 16, 20: 0x10001, 24: rate, 28: rate * 2, 32: 0x100002, 40: rate * 2 };
  for (const [offset, word] of Object.entries(words)) header.writeUInt32LE(word, Number(offset));
  return Buffer.concat([header, Buffer.from(samples.buffer)]);
}

async function scenes() {
  const [flat, solid] = [[], []];
  for (const file of (await readdir(join(repository, 'presets'))).sort()) {
    const isSolid = (await readFile(join(repository, 'presets', file), 'utf8')).includes('"type": "extrude"');
    (isSolid ? solid : flat).push({ text: 'Ag 25', presets: file.replace('.json', ''), style: { font_size: 26 } });
  }
  const samples = JSON.parse(await readFile(join(repository, 'tests/fonts/samples.json'), 'utf8'));
  const inFont = (text, fonts, more) => ({
    text,
    in: 'rise:unit=word',
    style: { font_size: 22, font: fonts.map((font) => (font.startsWith('Inter') ? 'Inter' : `fonts/${font}`)), ...more },
  });
  const texts = [
    // Chromium's dictionary of Khmer has fewer words than the native one.
    ...samples.map(({ name, text, font, fonts }) => ({ ...inFont(text, fonts ?? [font]), ...(name === 'Khmer' && { in: 'rise' }) })),
    ...['serif.woff', 'serif.woff2', 'serif.ttc'].map((font) => inFont('AVATAR To. Yes!', [font])),
    inFont('😀👋🎉', ['emoji-cbdt.ttf']),
    inFont('สวัสดีชาวโลก', ['thai.ttf'], { max_width: 90 }),
    inFont('Italic, of Inter', ['Inter'], { italic: true }),
    { ...inFont('To office', ['serif.ttf']), in: 'handwrite' },
    { ...inFont('To office', ['serif.ttf'], { stroke_width: 1 }), out: 'write-off' },
  ];
  const pictures = ['badge.svg', 'noise-gamma-2.2.png'].map((name) => ({ image: `pictures/${name}`, in: 'pop' }));
  const level = { rect: [40, 40], scale: { expression: '0.5 + level' } };
  return {
    presets: grid(flat, [110, 60], 12),
    solids: grid(solid, [110, 60], 12),
    scripts: grid(texts, [380, 64], 3),
    resolved: { ...grid([...pictures, level], [200, 200], 3), audio: 'tone.wav' },
  };
}

/**
 * Packs each scene, and saves its native frames as `NAME.rgba`.
 * @param {import('./project.js').Project} project
 */
export async function drawNatively(project) {
  for (const folder of ['fonts', 'pictures']) await cp(join(repository, 'tests', folder), project.path(folder), { recursive: true });
  await project.write('tone.wav', tone());
  const draw = async (name, scene, fps, scale) => {
    const pack = await project.pack(name, scene);
    const options = ['--fps', `${fps}`, '--scale', `${scale}`, '--threads', '1', '-o', `${name}.rgba`];
    await project.kinetype('render', '--scene', typeof scene === 'string' ? scene : `${name}.json`, ...options);
    return { name, pack, frames: `${name}.rgba`, fps, scale, bound: name === 'solids' ? SOLID_BOUND : 1 };
  };
  return Promise.all([
    ...Object.entries(await scenes()).map(([name, scene]) => draw(name, { ...scene, fps: FPS }, FPS, 1)),
    ...TEMPLATES.map((name) => draw(`template-${name}`, name, 30, 0.125)),
  ]);
}

/**
 * The largest difference of any channel from the native frames, and how many pixels have ink. It runs in a page too.
 * Where either pixel is transparent, only alpha counts.
 */
export function compareFrames(title, native, { fps, scale }) {
  title.setView({ scale });
  const length = title.size.width * title.size.height * 4;
  let [largest, inked] = [0, 0];
  for (let frame = 0; frame * length < native.length; frame++) {
    const { data } = title.render(frame / fps).toPicture();
    const expected = native.subarray(frame * length);
    for (let at = 0; at < length; at += 4) {
      const hasInk = data[at + 3] > 0 && expected[at + 3] > 0;
      inked += Number(hasInk);
      for (let channel = hasInk ? 0 : 3; channel < 4; channel++) {
        largest = Math.max(largest, Math.abs(data[at + channel] - expected[at + channel]));
      }
    }
  }
  return { largest, inked };
}
