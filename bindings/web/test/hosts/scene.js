// `<kinetype-title>` with a pack or a scene.
/* global t, title */

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { HOSTILE, openBody } from './fixtures.js';
import { assertNear } from './near.js';

export function sceneTests(context) {
  test('a pack has the native pixels at the size and pixel ratio of its box', async () => {
    const body = '<kinetype-title id="title" src="swatch.kinetype" var-name="Grace" style="width: 240px"></kinetype-title>';
    const page = await openBody(context, body, { pixelRatio: 2 });
    const found = await page.evaluate(async () => {
      await title.play();
      await t.until(() => t.swatch(title)[3] === 255);
      const difference = t.difference(title, await t.image('grace.png'));
      const height = title.offsetHeight;
      title.style.width = '480px';
      await t.until(() => t.pixels(title).width === 960);
      return { difference, heights: [height, title.offsetHeight], phase: title.phase };
    });
    assert.ok(found.difference <= 1, `${found.difference}/255`);
    assert.deepEqual([found.heights, found.phase], [[120, 240], 'holding']);
    // An emulated change tells no media query, so it comes with a change of size, as a zoom does.
    await page.setViewport({ width: 800, height: 600, deviceScaleFactor: 1 });
    const difference = await page.evaluate(async () => {
      await t.until(() => devicePixelRatio === 1);
      await title.ready;
      return t.difference(title, await t.image('grace.png'));
    });
    assert.ok(difference <= 1, `${difference}/255`);
  });

  test('its cues, variables and events, and the text that a screen reader gets', async () => {
    const page = await openBody(context, '<h2><kinetype-title id="own">Own <b>words</b></kinetype-title></h2>', { defines: false });
    const found = await page.evaluate(async (hostile) => {
      const title = Object.assign(document.createElement('kinetype-title'), { id: 'title', textContent: 'Fallback' });
      // Before it is defined.
      Object.assign(title, { src: 'swatch.kinetype', trigger: 'manual', variables: { color: 'blue' } });
      const events = t.record(title, 'load', 'phasechange', 'error');
      document.body.prepend(title);
      await import('/node_modules/kinetype-web/lib/element.js');
      await title.ready;
      await t.frames(3);
      const colors = [t.swatch(title)];
      await title.play();
      colors.push(t.swatch(title));
      const [refused] = await Promise.all([t.rejection(title.update({ color: 'nonsense' })), title.update({ name: hostile })]);
      title.variables = { name: hostile };
      await t.until(() => t.swatch(title).join() === '255,0,0,255');
      document.body.append(title);
      await t.frames(3);
      await title.stop();
      colors.push(t.swatch(title));
      title.hold = 0;
      await title.play();
      await t.until(() => events.at(-1) === 'off');
      return { events, colors, refused, isHacked: 'hacked' in window };
    }, HOSTILE);
    assert.deepEqual(found.colors, [[0, 0, 0, 0], [0, 0, 255, 255], [0, 0, 0, 0]]);
    assert.match(found.refused, /nonsense/);
    assert.deepEqual(found.events.slice(0, 7), ['load', 'entering', 'holding', found.refused, 'exiting', 'off', 'entering']);
    assert.equal(page.errors.splice(0).length, 1);
    assert.equal(found.isHacked, false);
    if (context.browser === 'chromium') {
      const names = (node) => [node.name, ...(node.children ?? []).flatMap(names)].filter(Boolean);
      const read = names(await page.accessibility.snapshot());
      assert.ok(read.includes('Own words') && read.includes(HOSTILE) && !read.includes('Fallback'), read.join('\n'));
    }
  });

  test('it follows the scroll and the pointer, and loops', async () => {
    const slow = 'src="swatch.kinetype" var-seconds="1" style="width: 400px"';
    const page = await openBody(context, `<div style="height: 1000px"></div><kinetype-title id="title" trigger="scroll" ${slow}></kinetype-title><div id="below" style="height: 1000px"></div>`);
    const scrolled = await page.evaluate(async () => {
      await title.ready;
      const at = async (top) => {
        scrollTo(0, top);
        await t.frames(4);
        return [title.currentTime, t.swatch(title)[3] / 255];
      };
      const found = [await at(600), await at(800), await at(1100), await at(500)];
      document.getElementById('below').hidden = true;
      return [...found, await at(600), [await t.activity()]];
    });
    // It is 200 px high in a view of 600: it comes in at 400, is in the middle at 800, and has left at 1,200.
    // The exit ends on the last frame.
    assertNear(scrolled.flat(), [0.5, 0.5, 1, 1, 2.5, 0.5 - 1 / 30, 0.25, 0.25, 1, 1, 0], 0.005);

    await page.evaluate(async () => {
      title.trigger = 'pointer';
      await title.ready;
    });
    const settledAt = (time) => page.evaluate(async (time) => {
      await t.until(() => title.currentTime === time);
      await t.frames();
      return t.swatch(title)[3];
    }, time);
    await page.mouse.move(100, 500);
    assertNear([await settledAt(0.75)], [191], 1);
    await page.mouse.move(600, 100);
    assert.equal(await settledAt(1), 255);

    const looped = await page.evaluate(async () => {
      const scene = { size: [80, 40], duration: 0.2, variables: { pointer_x: 0 }, layers: [{ rect: [80, 40], opacity: '{pointer_x}' }] };
      Object.assign(title, { trigger: 'load', loop: true, src: URL.createObjectURL(new Blob([JSON.stringify(scene)])) });
      title.removeAttribute('var-seconds');
      await title.ready;
      let last = 0;
      await t.until(() => [last, (last = title.currentTime)][0] > last);
      return title.phase;
    });
    assert.equal(looped, 'holding');
    await page.mouse.move(300, 500);
    await page.evaluate(async () => {
      await t.until(() => t.swatch(title)[3] === 191);
      await title.stop();
      await t.until(() => title.phase === 'off' && !t.ink(title));
    });
  });

  test('a pack that is missing leaves the fallback, and the last of several addresses wins', async () => {
    const page = await openBody(context, '<kinetype-title id="title" src>Fallback</kinetype-title>');
    const found = await page.evaluate(async () => {
      const height = title.offsetHeight;
      await title.ready;
      title.src = 'index.html';
      const rejection = await t.rejection(title.play());
      const isShown = title.shadowRoot.querySelector('.text').checkVisibility({ opacityProperty: true });
      title.src = 'swatch.json';
      await Promise.resolve();
      Object.assign(title, { src: null, template: 'lower-third' });
      await title.ready;
      return { rejection, isShown, heights: [height, title.offsetHeight], reading: title.shadowRoot.querySelector('.reading').textContent };
    });
    assert.match(found.rejection, /index\.html is a web page/);
    assert.equal(page.errors.splice(0).length, 1);
    assert.deepEqual([found.isShown, found.heights, found.reading], [true, [450, 450], 'Ada Lovelace\nMathematician and writer']);
  });
}
