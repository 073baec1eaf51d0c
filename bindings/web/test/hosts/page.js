// The one-file page, opened from the disk. OBS's events are given as its browser source sends them.
/* global t, play, update */

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { HOSTILE } from './fixtures.js';

export function pageTests({ project, open }) {
  async function openFile(suffix, requests = []) {
    const prepare = async (page) => {
      page.on('request', (request) => requests.push(request.url()));
      await page.setOfflineMode(true);
    };
    const page = await open(pathToFileURL(project.path('swatch.html')) + suffix, { width: 480, height: 240, prepare });
    await page.evaluate(String(await project.read('in-page.js')));
    await page.evaluate(() => {
      window.canvas = document.querySelector('canvas');
      window.shows = (color) => t.until(() => t.swatch(window.canvas).join() === color);
    });
    return page;
  }

  test('the page plays with no network, takes variables from its address, and follows OBS', async () => {
    const requests = [];
    const page = await openFile('?name=Grace&color=#ff0000', requests);
    const found = await page.evaluate(async (expected) => {
      const { canvas, shows } = window;
      const send = (type, detail) => dispatchEvent(new CustomEvent(type, { detail }));
      await shows('255,0,0,255');
      const [difference, activity] = [t.difference(canvas, await t.image(expected)), await t.activity()];
      location.hash = 'color=blue';
      await shows('0,0,255,255');

      const phases = [];
      const observer = new MutationObserver((changes) => phases.push(...changes.map((change) => change.oldValue)));
      observer.observe(document.body, { attributeOldValue: true });
      const reaches = async (phase) => {
        await t.frames(1);
        await t.until(() => document.body.dataset.phase === phase);
      };
      send('obsSourceVisibleChanged', { visible: false });
      await new Promise((resolve) => setTimeout(resolve));
      const isCleared = !t.ink(canvas);
      send('obsSourceVisibleChanged', { visible: true });
      await reaches('holding');
      send('obsSourceActiveChanged', { active: true });
      await reaches('holding');
      send('obsSourceActiveChanged', { active: false });
      await reaches('off');
      send('kinetype', { title: 'another', action: 'play' });
      await reaches('off');
      observer.disconnect();
      phases.push(document.body.dataset.phase);
      send('kinetype', { action: 'play', values: { color: 'lime' } });
      await shows('0,255,0,255');
      const isTaken = await update('{"color": "nonsense"}');
      return { difference, activity, phases, isCleared, isTaken, color: t.swatch(canvas), notice: document.querySelector('output').textContent };
    }, `data:image/png;base64,${(await project.read('grace.png')).toString('base64')}`);
    assert.ok(found.difference <= 1, `${found.difference}/255`);
    assert.deepEqual(found.phases, ['holding', 'off', 'entering', 'holding', 'off', 'entering', 'holding', 'exiting', 'off']);
    assert.deepEqual([found.activity, found.isCleared, found.isTaken, found.color, found.notice], [0, true, false, [0, 255, 0, 255], '']);
    assert.match(page.errors.splice(0).join(), /nonsense/);
    assert.deepEqual(requests.filter((address) => !/^data:|swatch\.html/.test(address)), []);
  });

  test("the page says what is wrong with its address, and users' text stays text", async () => {
    const page = await openFile(`#color=${encodeURIComponent(HOSTILE)}`);
    const found = await page.evaluate(async () => {
      const { canvas, shows } = window;
      const output = document.querySelector('output');
      await t.until(() => output.textContent);
      const refused = [output.textContent, t.ink(canvas) ?? 'empty'];
      location.hash = '_play=manual&_hold=0';
      await t.until(() => !output.textContent);
      const activity = await t.activity();
      await play();
      await t.until(() => document.body.dataset.phase === 'off');
      await shows('0,0,0,0');
      return { refused, activity, texts: [document.title, canvas.textContent], strays: document.querySelectorAll('img, b').length, isHacked: 'hacked' in window };
    });
    assert.match(found.refused[0], /<\/script>/);
    assert.deepEqual([found.refused[1], found.activity, found.texts, found.strays, found.isHacked], ['empty', 0, [HOSTILE, HOSTILE], 0, false]);
    assert.equal(page.errors.splice(0).length, 1);
  });
}
