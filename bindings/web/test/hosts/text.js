// `<kinetype-title>` with its own text.
/* global t, title */

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { HOSTILE, openBody } from './fixtures.js';
import { assertNear } from './near.js';

const FONTS = `<style>
  @font-face { font-family: Brand; src: url(serif.woff2) }
  @font-face { font-family: Brand; src: url(serif-bold.ttf); font-weight: 700 }
  @font-face { font-family: Brand; src: url(hebrew.ttf); unicode-range: U+590-5FF }
  @font-face { font-family: Inter; src: url(node_modules/kinetype-web/dist/InterVariable.ttf); font-weight: 100 900 }
</style>`;
const QUICK = 'presets="fade:speed=10"';

export function textTests(context) {
  test('the drawn text lies where the page had set its own, which does not move', async () => {
    const rows = [
      '<p style="font: 40px Brand"><kinetype-title P>Hamburg</kinetype-title>',
      '<p style="font: 30px/1.6 Inter; text-align: center; width: 400px"><kinetype-title P>A line that wraps\n  more than once in its <b>narrow</b> box</kinetype-title>',
      '<p style="font: 700 28px Inter; text-align: right; letter-spacing: 0; text-transform: uppercase"><kinetype-title P style="display: block; padding: 9px">one<br>and two</kinetype-title>',
      '<p style="font: 40px Brand" dir="rtl"><kinetype-title P>שלום</kinetype-title>',
    ];
    const body = `${FONTS}<style>p { margin: 0; height: 150px }</style>${rows.join('').replaceAll(' P', ` ${QUICK}`)}`;
    const page = await openBody(context, body, { defines: false, pixelRatio: 2 });
    await page.evaluate(() => document.fonts.ready.then(() => {}));
    const plain = await page.screenshot({ encoding: 'base64', omitBackground: false });
    const found = await page.evaluate(async (plain) => {
      const titles = [...document.querySelectorAll('kinetype-title')];
      await import('/node_modules/kinetype-web/lib/element.js');
      await Promise.all(titles.map((title) => title.play({ skip: true })));
      await t.until(() => titles.every(t.ink));
      const { data, width, height } = t.pixels(await t.image(`data:image/png;base64,${plain}`));
      const scale = width / innerWidth;
      const boxes = titles.map(() => [Infinity, Infinity, 0, 0]);
      for (let at = 0; at < width * height; at++) {
        if (data[4 * at + 1] > 127) continue;
        const [x, y] = [at % width, Math.floor(at / width)];
        const box = boxes[Math.floor(y / scale / 150)];
        box.splice(0, 4, Math.min(box[0], x / scale), Math.min(box[1], y / scale), Math.max(box[2], (x + 1) / scale), Math.max(box[3], (y + 1) / scale));
      }
      const canvas = titles[0].shadowRoot.querySelector('canvas');
      const { scrollWidth, clientWidth } = document.documentElement;
      return { boxes, drawn: titles.map((title) => t.ink(title).box), ratio: canvas.width / canvas.getBoundingClientRect().width, overflow: scrollWidth - clientWidth };
    }, plain);
    // A browser may round each advance to a whole px.
    found.boxes.forEach((box, row) => assertNear(found.drawn[row], box, 3, `row ${row}`));
    assert.equal(found.ratio, 2);
    assert.equal(found.overflow, 0);
  });

  test('it follows the colour and size of the page, and changes its text, which stays text', async () => {
    const page = await openBody(context, `${FONTS}<div style="font: 40px Inter; color: rgb(0 0 255)"><kinetype-title id="title" ${QUICK} change-duration="0.1">HH</kinetype-title></div>`);
    const found = await page.evaluate(async (hostile) => {
      const height = () => t.ink(title).box[3] - t.ink(title).box[1];
      await title.play();
      await t.until(() => t.ink(title)?.colors.join() === '0,0,255');
      const heights = [height()];
      title.parentElement.style.color = 'color(srgb 0 1 0)';
      await t.until(() => t.ink(title).colors.join() === '0,255,0');
      title.parentElement.style.fontSize = '80px';
      await t.until(() => height() > 1.5 * heights[0]);
      heights.push(height());

      const marked = Object.assign(document.createElement('span'), { textContent: 'H', style: 'color: red' });
      title.append(marked);
      await t.until(() => t.ink(title).colors.join(' ') === '0,255,0 255,0,0');

      title.parentElement.style.fontSize = '16px';
      const widths = [];
      for (const [change, text] of [[null, hostile], ['morph', 'Short'], ['retype', `${hostile} |`]]) {
        Object.assign(title, { change, textContent: text });
        await title.ready;
        await t.until(() => Math.abs(t.ink(title)?.box[2] - title.getBoundingClientRect().right) < 4);
        widths.push(title.offsetWidth);
      }
      return { heights, widths, phase: title.phase, activity: await t.activity(), isHacked: 'hacked' in window, children: title.children.length };
    }, HOSTILE);
    // Inter's capitals are 0.7275 em high.
    assertNear(found.heights, [40 * 0.7275, 80 * 0.7275], 1);
    assert.ok(found.widths[0] > 500 && found.widths[1] < 50, String(found.widths));
    assert.deepEqual([found.phase, found.activity, found.isHacked, found.children], ['holding', 0, false, 0]);
  });

  test('a change goes from the old text to the new in its time, however long that has been shown', async () => {
    const page = await openBody(context, `${FONTS}<kinetype-title id="title" style="font: 40px Inter" change="retype" change-duration="4">HH</kinetype-title>`);
    const found = await page.evaluate(async () => {
      const letters = () => Math.round(t.ink(title).box[2] / width);
      await document.fonts.ready;
      const width = title.getBoundingClientRect().width / 2;
      await title.play({ skip: true });
      await t.until(() => t.ink(title));
      const counts = [];
      for (const [wait, count] of [[7, 10], [1e6, 18]]) {
        await t.advance(wait);
        const requests = t.requests;
        title.textContent = 'H'.repeat(count);
        await t.until(() => t.requests > requests);
        for (const seconds of [0, 2, 2.1]) {
          await t.advance(seconds);
          counts.push(letters());
        }
        await title.ready;
      }
      return { counts, phase: title.phase, activity: await t.activity() };
    });
    assertNear(found.counts, [2, 6, 10, 10, 14, 18], 1);
    assert.deepEqual([found.phase, found.activity], ['holding', 0]);
  });

  test("it draws the page's gradients, strokes, lines and figures, and nothing stays behind", async () => {
    const styles = [
      'color: transparent; background: linear-gradient(90deg, red 50%, blue 50%); background-clip: text',
      'color: transparent; -webkit-text-stroke: 3px lime',
      'font-variant-numeric: tabular-nums',
      'font-feature-settings: "tnum"',
      'white-space: nowrap; width: 20px',
    ];
    const rows = styles.map((style) => `<kinetype-title style='${style}'>11 11</kinetype-title>`);
    const struck = '<kinetype-title><s style="color: red"><b style="color: blue">11 11</b></s></kinetype-title>';
    const page = await openBody(context, `${FONTS}<div style="font: 60px Inter">${[...rows, struck].join('<br>')}</div>`);
    const found = await page.evaluate(async () => {
      const titles = [...document.querySelectorAll('kinetype-title')];
      await document.fonts.ready;
      await Promise.all(titles.map((title) => title.play({ skip: true })));
      await t.until(() => titles.every(t.ink));
      const inks = titles.map(t.ink);
      await Promise.all(titles.map((title) => title.stop({ skip: true })));
      return { colors: inks.map(({ colors }) => colors), gaps: [2, 3, 4].map((row) => titles[row].shadowRoot.querySelector('.text').scrollWidth - inks[row].box[2]) };
    });
    assert.deepEqual(found.colors.slice(0, 2), [['0,0,255', '255,0,0'], ['0,255,0']]);
    assert.ok(found.colors[5].includes('255,0,0'), String(found.colors[5]));
    // Only the last figure's side bearing is left of the page's width.
    assertNear(found.gaps, [4, 4, 4], 4);
    const picture = `data:image/png;base64,${await page.screenshot({ encoding: 'base64' })}`;
    assert.ok(await page.evaluate(async (picture) => t.pixels(await t.image(picture)).data.every((value) => value === 255), picture), 'the page is not blank');
  });

  test('it starts when it is scrolled into view, and sleeps when it is still or unseen', async () => {
    const page = await openBody(context, `<h1 style="margin: 2000px 0"><kinetype-title id="title" ${QUICK}>Hello</kinetype-title></h1>`);
    const found = await page.evaluate(async () => {
      const events = t.record(title, 'phasechange');
      await title.ready;
      const waiting = [await t.activity(), title.phase];
      title.scrollIntoView();
      await t.until(() => title.phase === 'holding' && t.ink(title));
      const still = await t.activity();
      const entered = [...events];
      title.presets = 'wave';
      await title.ready;
      const looping = await t.activity();
      await title.pause();
      const paused = await t.activity();
      await title.play();
      scrollTo(0, 0);
      await t.frames(3);
      const unseen = await t.activity();
      title.scrollIntoView();
      await t.frames(3);
      const again = await t.activity();
      title.parentElement.replaceChildren();
      return { waiting, entered, asleep: [still, paused, unseen, await t.activity()], awake: [looping, again] };
    });
    assert.deepEqual(found.waiting, [0, 'off']);
    assert.deepEqual(found.entered, ['entering', 'holding']);
    assert.deepEqual(found.asleep, [0, 0, 0, 0]);
    assert.ok(Math.min(...found.awake) >= 2, String(found.awake));
  });

  test('with reduced motion it shows the text at rest, and draws no frames', async () => {
    // Firefox cannot be told to prefer it while it runs.
    const prepare = (page) =>
      context.browser === 'chromium'
        ? page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }])
        : page.evaluateOnNewDocument(() => {
            const match = matchMedia.bind(window);
            window.matchMedia = (query) => match(query.replace('prefers-reduced-motion: reduce', 'min-width: 0'));
          });
    const titles = ['', 'loop', 'trigger="scroll"', 'trigger="pointer"'].map((more) => `<h1><kinetype-title presets="rise:speed=0.1 wave" ${more}>Calm</kinetype-title></h1>`);
    const page = await openBody(context, titles.join(''), { prepare });
    const found = await page.evaluate(async () => {
      const titles = [...document.querySelectorAll('kinetype-title')];
      await Promise.all(titles.map((title) => title.ready));
      const phases = titles.map((title) => title.phase);
      await t.until(() => titles.every(t.ink));
      titles[0].textContent = 'Still calm';
      await titles[0].ready;
      await titles[1].stop();
      await t.frames();
      return { phases, isGone: !t.ink(titles[1]), requests: t.requests };
    });
    assert.deepEqual(found, { phases: Array(4).fill('holding'), isGone: true, requests: 0 });
  });

  test('what cannot be drawn is an event and a line in the console, and leaves the plain text', async () => {
    const page = await openBody(context, '<h1 id="parent"></h1>');
    const cases = [
      [{ presets: 'rise:sped=2' }, 'Hello', /sped/],
      [{ trigger: 'click' }, 'Hello', /`trigger` cannot be "click"; give one of visible, load/],
      [{ hold: '2s' }, 'Hello', /`hold` cannot be "2s"/],
      [{ layer: '{style' }, 'Hello', /`layer` cannot be read/],
      [{ font: 'index.html' }, 'Hello', /index/],
      [{}, 'שלום', /no font has .*ש.*; add a web font/],
    ];
    const found = await page.evaluate(async (cases) => {
      const results = [];
      for (const [attributes, textContent] of cases) {
        const title = Object.assign(document.createElement('kinetype-title'), { textContent });
        for (const [name, value] of Object.entries(attributes)) title.setAttribute(name, value);
        const events = t.record(title, 'error');
        document.querySelector('h1').append(title);
        const rejection = await t.rejection(title.ready);
        await t.frames(3);
        const fill = () => getComputedStyle(title).getPropertyValue('color') === getComputedStyle(title.shadowRoot.querySelector('slot')).webkitTextFillColor;
        const isPlain = fill();
        Object.keys(attributes).forEach((name) => title.removeAttribute(name));
        title.textContent = 'Mended';
        await title.play({ skip: true });
        results.push({ events, rejection, states: [isPlain, fill(), title.phase] });
        title.remove();
      }
      return results;
    }, cases.map((it) => it.slice(0, 2)));
    // A name that is no built-in preset is sought as a file, and Chromium logs that there is none.
    const logged = page.errors.splice(0).filter((line) => !line.startsWith('Failed to load resource'));
    assert.equal(logged.length, cases.length, logged.join('\n'));
    found.forEach(({ events, rejection, states }, index) => {
      assert.match(rejection, cases[index][2]);
      assert.match(logged[index], cases[index][2]);
      assert.deepEqual(events, [rejection]);
      assert.deepEqual(states, [true, false, 'holding']);
    });
  });
}
