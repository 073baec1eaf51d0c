// The OGraf graphic, driven as the specification has a renderer do it.
/* global t, graphic */

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { HOSTILE, openBody } from './fixtures.js';
import { assertNear } from './near.js';

const OK = { statusCode: 200 };

export function ografTests(context) {
  /** `graphic(name)` adds one to the page, from its manifest. */
  async function openRenderer() {
    const page = await openBody(context, '', { defines: false });
    await page.evaluate(() => {
      window.graphic = async (name) => {
        const { main } = await (await fetch(`ograf/${name}.ograf.json`)).json();
        const { default: Graphic } = await import(`./ograf/${main}`);
        if (!customElements.get(`graphic-${name}`)) customElements.define(`graphic-${name}`, Graphic);
        return document.body.appendChild(document.createElement(`graphic-${name}`));
      };
      window.settings = (renderType, data) => ({ renderType, data, renderCharacteristics: { resolution: { width: 480, height: 240 } } });
    });
    return page;
  }

  test('OGraf in real time: each action, steps, skipAnimation and interruptions', async () => {
    const page = await openRenderer();
    const found = await page.evaluate(async (hostile) => {
      const it = await graphic('swatch');
      const log = {};
      const note = async (label, call) => {
        const { statusCode, currentStep } = await call;
        log[label] = `${statusCode} ${currentStep} ${t.swatch(it)}`;
      };
      await note('before load', it.playAction({}));
      await note('load', it.load(window.settings('realtime', { name: 'Grace', v_vendor: 1 })));
      await note('play', it.playAction({}));
      const [difference, activity] = [t.difference(it, await t.image('grace.png')), await t.activity()];
      await note('the same step', it.playAction({ goto: 0, delta: 5 }));
      await note('update', it.updateAction({ data: { color: '#0000ff', name: hostile } }));
      await note('bad data', it.updateAction({ data: { color: 'nonsense' } }));
      await note('custom', it.customAction({ id: 'flash', payload: {} }));
      await note('next step', it.playAction({ delta: 1 }));
      await note('beyond the end', it.playAction({ goto: 1 }));

      // With a second for each, only a skipped animation is over by the next line.
      await note('update off air', it.updateAction({ data: { seconds: 1 } }));
      await note('play at once', it.playAction({ skipAnimation: true }));
      await note('update at once', it.updateAction({ data: { color: '#00ff00' }, skipAnimation: true }));
      await note('stop at once', it.stopAction({ skipAnimation: true }));
      const entering = it.playAction({});
      await note('play, then stop at once', it.stopAction({ skipAnimation: true }));
      const calls = [entering, it.updateAction({ data: { seconds: 0.1 } }), it.playAction({}), it.stopAction({}), it.updateAction({ data: { color: '#ff00ff' } }), it.playAction({})];
      const codes = (await Promise.all(calls)).map(({ statusCode }) => statusCode);
      await note('after them', calls.at(-1));
      const unknown = await it.updateAction({ data: { nmae: 'x', name: '今' } });
      const leaving = it.stopAction({});
      it.updateAction({ data: { name: 'Next' } });
      it.stopAction({});
      await note('stop, with more calls during the exit', leaving);
      const last = it.playAction({});
      await note('dispose', it.dispose({}));
      await last;
      await note('bad load', it.load(window.settings('realtime', { seconds: 'many' })));

      const once = await graphic('once');
      await once.load({});
      const played = await once.playAction({});
      const sizes = [t.pixels(once).width, t.pixels(once).height];
      await t.until(() => !t.ink(once));
      return { log, difference, activity, codes, unknown, played: [played.statusCode, String(played.currentStep)], sizes, isHacked: 'hacked' in window };
    }, HOSTILE);
    const [none, red, green, blue] = ['0,0,0,0', '255,0,0,255', '0,255,0,255', '0,0,255,255'];
    assert.deepEqual(found.log, {
      'before load': `400 undefined ${none}`,
      load: `200 undefined ${none}`,
      play: `200 0 ${red}`,
      'the same step': `200 0 ${red}`,
      update: `200 undefined ${blue}`,
      'bad data': `400 undefined ${blue}`,
      custom: `400 undefined ${blue}`,
      'next step': `200 undefined ${none}`,
      'beyond the end': `200 undefined ${none}`,
      'update off air': `200 undefined ${none}`,
      'play at once': `200 0 ${blue}`,
      'update at once': `200 undefined ${green}`,
      'stop at once': `200 undefined ${none}`,
      'play, then stop at once': `200 undefined ${none}`,
      'after them': '200 0 255,0,255,255',
      'stop, with more calls during the exit': `200 undefined ${none}`,
      dispose: `200 undefined ${none}`,
      'bad load': `400 undefined ${none}`,
    });
    assert.ok(found.difference <= 1, `${found.difference}/255`);
    assert.equal(found.unknown.statusCode, 200);
    assert.match(found.unknown.statusMessage, /^ignored unknown fields: nmae\n.*no font has 今/);
    assert.deepEqual([found.activity, found.codes, found.played, found.sizes, found.isHacked], [0, Array(6).fill(200), [200, 'undefined'], [800, 600], false]);
  });

  test('OGraf out of real time: a picture follows from the schedule and its time, in any order', async () => {
    const page = await openRenderer();
    const at = (timestamp, type, params = {}) => ({ timestamp, action: { type: `${type}Action`, params } });
    const schedule = [
      at(6000, 'stop'),
      at(1000, 'play'),
      at(3000, 'update', { data: { color: '#0000ff' } }),
      at(5000, 'update', { data: { color: '#00ff00' }, skipAnimation: true }),
      at(8000, 'play', { skipAnimation: true }),
      at(9000, 'play', { delta: 1, skipAnimation: true }),
      at(10_000, 'play', { goto: 0 }),
      at(10_500, 'stop'),
    ];
    // The last is the entrance at 0.75 under the exit at 0.25. A dissolve takes 300 ms.
    const expected = [[0, [0, 0, 0, 0]], [1250, [255, 0, 0, 64]], [2999, [255, 0, 0, 255]], [3150, [128, 0, 128, 255]], [4000, [0, 0, 255, 255]],
      [5000, [0, 255, 0, 255]], [6750, [0, 255, 0, 64]], [7500, [0, 0, 0, 0]], [8000, [0, 255, 0, 255]], [9000, [0, 0, 0, 0]], [10_750, [0, 255, 0, 143]]];
    const found = await page.evaluate(async (schedule, times) => {
      const it = await graphic('swatch');
      const results = [await it.load(window.settings('non-realtime', { seconds: 1 })), await it.setActionsSchedule({ schedule })];
      const colorAt = async (timestamp, shown = it) => {
        results.push(await shown.goToTime({ timestamp }));
        return t.swatch(shown);
      };
      const [forwards, pictures, differences] = [[], [], []];
      for (const time of times) {
        forwards.push(await colorAt(time));
        pictures.push(t.pixels(it));
      }
      for (const index of [...[...times.keys()].reverse(), 10, 3, 8, 1, 6, 6]) {
        await colorAt(times[index]);
        differences.push(t.difference(it, pictures[index]));
      }
      const refused = [
        await it.goToTime({ timestamp: 'soon' }),
        await it.setActionsSchedule({ schedule: [{ timestamp: 0, action: { type: 'customAction', params: { id: 'flash' } } }] }),
        await it.setActionsSchedule({}),
      ].map(({ statusCode }) => statusCode);

      results.push(await it.setActionsSchedule({ schedule: [] }));
      const direct = [await colorAt(4000)];
      const { currentStep } = await it.playAction({});
      direct.push(await colorAt(4500), await colorAt(9000));
      results.push(await it.updateAction({ data: { color: '#ffff00' } }));
      direct.push(await colorAt(9500), await colorAt(4250), await colorAt(3000));

      const once = await graphic('once');
      await once.load(window.settings('non-realtime', { seconds: 1 }));
      await once.setActionsSchedule({ schedule: [{ timestamp: 0, action: { type: 'playAction', params: {} } }] });
      const alphas = [];
      for (const time of [5000, 2000, 1400, 1750, 500]) alphas.push((await colorAt(time, once))[3]);
      return { results, forwards, differences, refused, direct, currentStep, alphas, requests: t.requests };
    }, schedule, expected.map(([time]) => time));
    expected.forEach(([time, color], index) => assertNear(found.forwards[index], color, 1, `at ${time} ms`));
    assert.deepEqual(found.differences, Array(expected.length + 6).fill(0));
    assert.deepEqual(found.results, found.results.map(() => OK));
    assert.deepEqual([found.refused, found.currentStep, found.requests], [[400, 400, 400], 0, 0]);
    assertNear(found.direct.flat(), [[0, 0, 0, 0], [255, 0, 0, 128], [255, 0, 0, 255], [255, 255, 0, 255], [255, 255, 0, 64], [0, 0, 0, 0]].flat(), 1);
    assertNear(found.alphas, [0, 128, 255, 191, 128], 1);
  });
}
