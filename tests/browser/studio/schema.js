// Everything that a scene can hold has a control.

import assert from 'node:assert/strict';

import { studioTest } from '../support/browsers.js';
import { run } from '../support/programs.js';
import { LOGO, sceneOf, steps } from '../support/scenes.js';

/** Fields that say nothing which another does not, and that other's control. */
const SAME_AS = {
  'layers.presets': 'layers.in',
  'layers.clips.preset': 'layers.clips',
  'variables.value': 'variables.default',
  'variants.layers': 'variants',
};

/**
 * The path of each field that holds no further ones, such as `layers.style.color`. A preset has an editor of its own,
 * and keys and formulas are alike in all fields that take them, so the first stands for the rest.
 * @param {any} root
 */
function fieldsOf(root) {
  const met = new Set(['Preset']);
  /** @type {(schema: any, path: string[]) => string[]} */
  const inside = (schema, path) => {
    const name = schema?.$ref?.split('/').at(-1);
    if (typeof schema !== 'object' || met.has(name)) return [];
    if (/^(Layer$|Keyed)/.test(name)) met.add(name);
    const shapes = [root.$defs[name], schema.items, schema.additionalProperties, schema.anyOf, schema.oneOf].flat();
    const own = Object.entries(schema.properties ?? {}).filter(([field]) => !field.startsWith('$'));
    const leaves = own.flatMap(([field, inner]) => {
      const further = inside(inner, [...path, field]);
      return further.length > 0 ? further : [[...path, field].join('.')];
    });
    return [...leaves, ...shapes.flatMap((shape) => (shape ? inside(shape, path) : []))];
  };
  // There is only one version.
  return [...new Set(inside(root, []))].filter((path) => path !== 'version');
}

const small = { font_size: 20 };
const keys = (/** @type {Json} */ value) => [-1, 0, 1].map((step) => ({ time: 1 + step, value, interp: 'cubic' }));
const formula = { expression: '1' };

/** Some controls are shown only once they would do something. */
const EVERYTHING = sceneOf(
  [
    {
      id: 'text',
      text: 'A',
      then: 'B',
      style: { ...small, stroke_width: 1, fill: 'linear-gradient(red, blue)' },
      offset: keys([0, 0]),
      rotation: keys(0),
      scroll: { speed: 10 },
      clips: [{ preset: 'wave' }],
    },
    { id: 'file', text_file: 'words.txt', style: small, matte: 'text', offset: formula, rotation: formula },
    { id: 'plate', rect: { around: 'file' } },
    { id: 'ellipse', shape: { ellipse: [9, 9] } },
    { id: 'path', shape: 'M0 0H9V9Z' },
    { id: 'logo', image: 'logo.svg' },
    { id: 'group', stack: {}, sequence: {}, group: [] },
  ],
  {
    duration: 2,
    audio: 'a.wav',
    motion_blur: { samples: 1 },
    camera: [{ time: 0 }],
    variables: { n: { type: 'number', default: 1 }, c: { type: 'choice', default: 'a', options: ['a'] } },
  },
);

/** A tenth of a second of silence. */
const WAV = Buffer.concat([
  Buffer.from('524946464403000057415645666d74201000000001000100401f0000401f0000010008006461746120030000', 'hex'),
  Buffer.alloc(800, 128),
]);

studioTest(
  'each field of the scene’s schema has a control',
  { ...EVERYTHING, 'words.txt': 'C', 'logo.svg': LOGO, 'a.wav': WAV },
  async (studio) => {
    const { page, folder, tab, button } = studio;
    const { pick, settled } = steps(studio);
    const found = new Set();
    const collect = async () => {
      await settled();
      const fields = await page.locator('.inspector').evaluate(async (panel) => {
        for (const section of panel.querySelectorAll('details:not([open])'))
          await new Promise((resolve) => Object.assign(section, { ontoggle: resolve, open: true }));
        const isUsable = (/** @type {Element} */ it) =>
          it.checkVisibility() && it.matches('input, textarea, button:not(.bind)');
        const marked = [...panel.querySelectorAll('[data-field]')];
        return marked
          .filter((it) => [it, ...it.querySelectorAll('*')].some(isUsable))
          .map((it) => it.getAttribute('data-field'));
      });
      fields.forEach((field) => found.add(field));
    };
    await page.keyboard.press('Home');
    await page.keyboard.press('Shift+ArrowRight');
    for (const name of ['file', 'plate', 'ellipse', 'path', 'logo', 'group', 'text']) {
      await pick(name);
      await collect();
    }
    await tab('Motion');
    await collect();
    await page.locator('.preset-row .row-label').click();
    await collect();
    await tab('Scene');
    for (const name of ['n', 'c']) {
      await button(`Declaration of ${name}`).click();
      await collect();
    }

    const all = fieldsOf(JSON.parse((await run(['schema', 'scene'], folder)).stdout));
    assert.ok(
      ['layers.style.bevel', 'layers.offset.interp', 'camera.travel', 'variables.min'].every((it) => all.includes(it)),
    );
    assert.deepEqual(
      all.filter((path) => !found.has(Object(SAME_AS)[path] ?? path)),
      [],
    );
  },
  { only: 'chromium' },
);
