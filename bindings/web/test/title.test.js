// The class `Title` in Node, from an installed copy.

import assert from 'node:assert/strict';
import { cp, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { packageFolder, Project, repository } from './support/project.js';

const project = await Project.create();
after(() => project.close());
for (const folder of ['fonts', 'pictures']) await cp(join(repository, 'tests', folder), project.path(folder), { recursive: true });
await project.write('entry.js', "export * from 'kinetype-web';");
const { configure, KinetypeError, Title } = await import(pathToFileURL(project.path('entry.js')).href);

const pixel = ({ width, data }, x, y) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
const refuses = (promise, pattern) => assert.rejects(promise, (error) => error instanceof KinetypeError && (assert.match(error.message, pattern), true));

/** A red square of 20 px in the middle of 40 × 30, which fades in and out over a second each. */
const fade = (from, to) => ({ tracks: [{ type: 'opacity', from, to, duration: 1, interp: 'linear' }] });
const SQUARE = {
  size: [40, 30],
  variables: { fill: { type: 'color', default: 'red', label: 'Fill' } },
  layers: [{ rect: [20, 20], style: { color: '{fill}' }, in: fade(0, 1), out: { ...fade(1, 0), phase: 'out' } }],
};

// Its size with Brotli, which takes seconds to find, is about 30% of this. The benchmark prints that.
test('the module has not grown past 4.5 MB, and imports nothing', async () => {
  const bytes = await project.read('node_modules/kinetype-web/dist/kinetype.wasm');
  assert.ok(bytes.length <= 4_500_000, `it has ${bytes.length} bytes`);
  assert.deepEqual(WebAssembly.Module.imports(await WebAssembly.compile(bytes)), []);
});

test('the types check a caller', async () => {
  const source = `import { Title } from 'kinetype-web';
    const title = await Title.open({ text: 'Hi' });
    export const width: number = title.render(0).toPicture().width;
    // @ts-expect-error A time is a number.
    title.play('now');`;
  await project.write('caller.ts', source);
  const tsc = join(packageFolder, 'node_modules/typescript/bin/tsc');
  await project.run(process.execPath, [tsc, '--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2023', 'caller.ts']);
});

test('the timeline is drawn at any time and size', async () => {
  const title = await Title.open({ scene: SQUARE });
  assert.equal(title.duration, 3);
  assert.deepEqual(pixel(title.render(0.2).toPicture(), 20, 15), [255, 0, 0, 51]);
  title.setSize(200.6, 60.2);
  const picture = title.render(1.5).toPicture();
  assert.deepEqual([title.size, title.naturalSize], [{ width: 201, height: 60 }, { width: 40, height: 30 }]);
  assert.deepEqual([79, 82, 118, 122].map((x) => pixel(picture, x, 30)[3]), [0, 255, 255, 0]);
  title.setView({ region: [10, 5, 20, 20], scale: 0.5 });
  assert.deepEqual([...title.render(1.5).toPicture().data], Array(100).fill([255, 0, 0, 255]).flat());
});

test('cues play it in, hold it, change it and play it out', async () => {
  const title = await Title.open({ scene: SQUARE });
  const middle = (time) => pixel(title.renderLive(time).toPicture(), 20, 15);
  assert.deepEqual([title.phase(0), middle(0)], ['off', [0, 0, 0, 0]]);
  title.play(100);
  assert.deepEqual([title.phase(100.2), title.settlesAt, middle(100.2)], ['entering', 101, [255, 0, 0, 51]]);
  assert.deepEqual([title.phase(500), title.isStill(500), middle(500)], ['holding', true, [255, 0, 0, 255]]);
  title.setTransition(2);
  await title.update(500, { fill: 'blue' });
  assert.deepEqual([title.settlesAt, title.isStill(501)], [502, false]);
  title.skip(501);
  assert.deepEqual(middle(501), [0, 0, 255, 255]);
  title.stop(600);
  assert.deepEqual([title.phase(600.8), middle(600.8), title.phase(601.1)], ['exiting', [0, 0, 255, 51], 'off']);
  title.reset();
  title.play(0);
  assert.equal(title.phase(0.5), 'entering');
});

test('variables are listed, and a bad value changes nothing', async () => {
  const scene = { ...SQUARE, variables: { ...SQUARE.variables, name: 'Ada' }, layers: [...SQUARE.layers, { text: '{name}' }] };
  const title = await Title.open({ scene, variables: { name: '<b>{fill}' } });
  const listed = [
    { name: 'fill', type: 'color', label: 'Fill', default: 'red', value: 'red' },
    { name: 'name', type: 'text', default: 'Ada', value: '<b>{fill}' },
  ];
  assert.deepEqual([title.variables, title.texts(1)], [listed, ['<b>{fill}']]);
  await refuses(title.setVariables({ name: 'Grace', fill: 'bleu' }), /bleu/);
  await refuses(title.setVariables({ nmae: 'Grace' }), /did you mean `name`/);
  await refuses(Title.open({ scene, variables: { nmae: 'Grace' } }), /did you mean `name`/);
  assert.deepEqual(title.variables, listed);
  title.setVariables({ name: '東京へ \\ud83d \ud83d' });
  assert.deepEqual(title.texts(1), ['東京へ \\ud83d \ufffd']);
  assert.match(title.warnings.join(), /東/);
});

test('a text keeps its braces and its tags', async () => {
  const text = '{a} }} <b>';
  assert.deepEqual((await Title.open({ text, presets: ['rise', 'fade-out'] })).texts(1), [text]);
  assert.deepEqual((await Title.open({ text: '<b>{a}</b>', markup: true, variables: { a: 1 } })).texts(0), ['1']);
});

test('it says which of the built-in fonts it needs', async () => {
  const needs = async (options) => (await Title.open({ text: 'To', ...options })).builtinFonts;
  const serif = { fonts: [project.path('fonts/serif.ttf')], style: { font: 'Noto Serif' } };
  assert.deepEqual(await needs({}), ['InterVariable.ttf']);
  assert.deepEqual(await needs({ style: { italic: true } }), ['InterVariable-Italic.ttf']);
  assert.deepEqual(await needs(serif), []);
  assert.deepEqual(await needs({ ...serif, text: 'To →' }), ['InterVariable.ttf']);
  assert.deepEqual(await needs({ ...serif, fonts: [project.path('fonts/serif.woff2')] }), ['woff.wasm']);
});

test("a scene's file has its own files fetched from beside it, on its own server only", async () => {
  await project.write('art/a b#1.txt', 'From a file');
  const scene = { variables: { file: 'a b#1.txt' }, layers: [{ text_file: '{file}' }] };
  await project.write('art/scene.json', Buffer.from(`\ufeff${JSON.stringify(scene)}`, 'utf16le'));
  assert.deepEqual((await Title.open({ src: project.path('art/scene.json') })).texts(0), ['From a file']);
  const title = await Title.open({ src: `${project.origin}/art/scene.json` });
  assert.deepEqual(title.texts(0), ['From a file']);
  const { host } = new URL(project.origin);
  await refuses(title.setVariables({ file: `//${host}/art/scene.json` }), /there is no file/);
  assert.equal(project.requests.at(-1), `/${host}/art/scene.json`);
});

test('changes that wait for a file keep their order', async () => {
  await project.write('slow.txt', 'Slow');
  const scene = { variables: { file: 'quick.txt' }, layers: [{ text_file: '{file}' }] };
  const title = await Title.open({ scene, base: project.origin, files: { 'quick.txt': Buffer.from('Quick') } });
  const changes = [title.setVariables({ file: 'slow.txt' }), title.addFile('new.txt', new Blob(['New'])), title.setVariables({ file: 'new.txt' })];
  await Promise.all(changes);
  assert.deepEqual(title.texts(0), ['New']);
});

test('a PNG needs no decoder, and any other picture takes one', async () => {
  const open = (name) => Title.open({ scene: { size: [2, 2], background: `pictures/${name}`, layers: [{ rect: [1, 1], opacity: 0 }] }, base: `${project.origin}/` });
  await project.write('square.json', JSON.stringify(SQUARE));
  await project.kinetype('render', '--scene', 'square.json', '--time', '0.2', '-o', 'pictures/square.png');
  const shown = await Title.open({ scene: { size: [40, 30], layers: [{ image: 'pictures/square.png' }] }, base: `${project.origin}/` });
  assert.deepEqual(pixel(shown.render(0).toPicture(), 20, 15), [255, 0, 0, 51]);
  await refuses(open('wide.jpg'), /wide\.jpg.*`decodePicture`/);
  const file = await readFile(project.path('pictures/wide.jpg'));
  configure({ decodePicture: (bytes) => ({ width: 1, height: 1, data: Uint8Array.of(1, 2, Number(file.equals(bytes)), 255) }) });
  assert.deepEqual(pixel((await open('wide.jpg')).render(0).toPicture(), 0, 0), [1, 2, 1, 255]);
  configure({ decodePicture: undefined });
});

test('what it cannot open gets an error that names the way round', async () => {
  const layer = (fields, files) => ({ scene: { layers: [fields] }, files });
  const pack = await project.read(await project.pack('square', SQUARE));
  const woff = await project.read('fonts/serif.woff2');
  for (const [options, pattern] of [
    [undefined, /give one of `src`/],
    [{ text: 'Hi', preset: 'rise' }, /unknown option `preset`.*presets/],
    [{ template: 'list', style: {} }, /`style` goes with `text`/],
    [{ template: 'lower-thrid' }, /did you mean `lower-third`/],
    [{ text: 'Hi', presets: 'rize' }, /did you mean `rise`/],
    [{ text: 'Hi', style: { font: 'Comic Sans' } }, /unknown font family.*`fonts`/],
    [{ text: 'Hi', fonts: [Buffer.from('no font')] }, /fonts\[0\] is not a font/],
    [{ text: 'Hi', fonts: [woff.subarray(0, 4000)] }, /fonts\[0\] is a damaged font/],
    [{ scene: '{\n"layers": [,' }, /the scene:2:/],
    [{ src: `${project.origin}/absent.kinetype` }, /there is no file http.*absent/],
    [{ src: `${project.origin}/` }, /is a web page/],
    [{ src: pack.subarray(0, 100) }, /the pack/],
    [{ src: pack, files: { 'a.png': pack } }, /kinetype pack --include/],
    [layer({ image: 'a.svg' }, { 'a.svg': Buffer.from('<svg/>') }), /kinetype pack/],
    [{ scene: { ...SQUARE, audio: 'a.wav' } }, /kinetype pack/],
    [layer({ text_file: 'a.txt' }, { 'a.txt': Uint8Array.of(0xe9) }), /a\.txt is not in UTF-8; save it as UTF-8/],
  ]) {
    await refuses(Title.open(options), pattern);
  }
  await assert.rejects(Title.open({ scene: SQUARE, signal: AbortSignal.abort() }), { name: 'AbortError' });
});

test('a bad call leaves the title as it was, and a disposed one refuses all', async () => {
  const title = await Title.open({ scene: SQUARE });
  for (const call of [() => title.render(NaN), () => title.play(), () => title.setSize(0, 1), () => title.setSize(1e6, 1e6), () => title.setView({ zoom: 2 })]) {
    assert.throws(call, KinetypeError);
  }
  const frame = title.render(1);
  assert.deepEqual(pixel(frame.toPicture(), 20, 15), [255, 0, 0, 255]);
  title.render(2);
  assert.throws(() => frame.data, /has drawn or changed/);
  title.dispose();
  title.dispose();
  const next = await Title.open({ scene: SQUARE });
  assert.throws(() => title.render(1), /disposed/);
  assert.equal(next.duration, 3);
});
