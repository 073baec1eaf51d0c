// The module's pixels beside the native ones, and what only a browser does.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';

import { inEachBrowser } from './support/browsers.js';
import { compareFrames, drawNatively } from './support/native-frames.js';
import { Project } from './support/project.js';

const project = await Project.create();
after(() => project.close());
const cases = await drawNatively(project);
await project.write('entry.js', `export * from './node_modules/kinetype-web/lib/index.js'; export ${compareFrames}`);

inEachBrowser(project, (open) => {
  test('every preset, many scripts, an SVG and a sound are within 1/255 of the native pixels, and lit sides within 2', async () => {
    const page = await open();
    for (const item of cases) {
      const { largest, inked } = await page.evaluate(async (item) => {
        const { compareFrames, Title } = await import('/entry.js');
        const native = new Uint8Array(await (await fetch(item.frames)).arrayBuffer());
        return compareFrames(await Title.open({ src: item.pack }), native, item);
      }, item);
      assert.ok(largest <= item.bound && inked > 10_000, `${item.name} differs by ${largest} in ${inked} pixels of ink`);
    }
  });

  test('a font is fetched once, and only when a text needs it', async () => {
    const page = await open();
    const start = project.requests.length;
    const fetched = () => project.requests.slice(start).filter((path) => path.includes('/dist/')).map((path) => path.split('/').at(-1));
    await page.evaluate(async () => {
      const { Title } = await import('/entry.js');
      const options = { text: '{name}', variables: { name: 'To' }, style: { font: 'fonts/serif.ttf' }, base: '/' };
      globalThis.titles = await Promise.all([Title.open(options), Title.open(options)]);
    });
    assert.deepEqual(fetched(), ['kinetype.wasm']);
    const warnings = await page.evaluate(async () => {
      await Promise.all(globalThis.titles.map((title) => title.setVariables({ name: 'To →' })));
      return globalThis.titles.flatMap((title) => title.warnings);
    });
    assert.deepEqual([fetched(), warnings], [['kinetype.wasm', 'InterVariable.ttf'], []]);
  });

  test('the browser decodes JPEG, WebP and colour profiles, in a worker too', async () => {
    const expected = JSON.parse(await project.read('pictures/colors.json'));
    const names = ['wide.jpg', 'wide.webp', 'p3.png'];
    const worker = `import { Title } from '/entry.js';
      const color = async (name) => {
        const title = await Title.open({ scene: { size: [4, 4], background: name, layers: [{ rect: [1, 1], opacity: 0 }] }, base: '/pictures/' });
        const context = new OffscreenCanvas(1, 1).getContext('2d');
        title.render(0).drawTo(context);
        return [...context.getImageData(2, 2, 1, 1).data];
      };
      Promise.all(${JSON.stringify(names)}.map(color)).then(postMessage, (error) => postMessage(String(error)));`;
    await project.write('worker.js', worker);
    const page = await open();
    const colors = await page.evaluate(
      () => new Promise((done) => (new Worker('/worker.js', { type: 'module' }).onmessage = ({ data }) => done(data))),
    );
    names.forEach((name, index) => {
      // A canvas keeps premultiplied bytes, and browsers convert profiles in 8 bits.
      assert.ok(expected[name].every((channel, at) => Math.abs(channel - colors[index][at]) <= 3), `${name}: ${colors}`);
    });
  });

  test('a canvas that is given only what changed shows the whole frame', async () => {
    const page = await open();
    const { differing, inked } = await page.evaluate(async () => {
      const { Title } = await import('/entry.js');
      const title = await Title.open({ template: 'lower-third' });
      title.setSize(333, 190);
      title.play(0);
      const [kept, fresh] = [0, 1].map(() => new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true }));
      const counts = { differing: 0, inked: 0 };
      for (let step = 0; step < 40; step++) {
        if (step === 20) title.stop(2);
        // Now and then a frame is not shown, or comes from the timeline.
        if (step % 7 === 3) title.render(1.5);
        const frame = step % 9 === 5 ? title.render(0.4) : title.renderLive(step / 10);
        frame.drawTo(kept, { untouched: true });
        const { data, width, height } = frame.toPicture();
        Object.assign(fresh.canvas, { width, height });
        fresh.putImageData(new ImageData(data, width), 0, 0);
        const [ours, expected] = [kept, fresh].map((context) => context.getImageData(0, 0, width, height).data);
        counts.differing += ours.filter((byte, index) => byte !== expected[index]).length;
        counts.inked += Number(ours.some(Boolean));
      }
      return counts;
    });
    assert.ok(differing === 0 && inked > 20, `${differing} bytes differ in ${inked} frames`);
  });
});
