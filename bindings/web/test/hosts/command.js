// The command, the manifests that it writes, and the element where there is no DOM.

import assert from 'node:assert/strict';
import { copyFile, readdir } from 'node:fs/promises';
import { test } from 'node:test';

import Ajv from 'ajv/dist/2020.js';

import { packageFolder, repository } from '../support/project.js';
import { command, HOSTILE } from './fixtures.js';

export function commandTests(project) {
  test('the element can be imported on a server', async () => {
    const script = "const { KinetypeTitle, Title } = await import('kinetype-web/element'); console.log(KinetypeTitle.name, Title.name)";
    const { stdout } = await project.run(process.execPath, ['--input-type=module', '-e', script]);
    assert.equal(stdout, 'KinetypeTitle Title\n');
  });

  test("a manifest has a typed field for each variable, and users' text stays text", async () => {
    const variables = {
      name: { type: 'text', default: HOSTILE, label: HOSTILE, description: '"\n\u2028' },
      plain: 'Two\nlines',
      size: { type: 'number', default: 40.5, min: 8, max: 90 },
      count: { type: 'integer', default: 3 },
      shown: { type: 'boolean', default: true },
      brand: { type: 'color', default: 'teal' },
      veil: { type: 'color', default: 'rgb(255 0 0 / 20%)' },
      side: { type: 'choice', default: 'left', options: ['left', '__proto__'] },
      logo: { type: 'image', default: '' },
      words: { type: 'list', default: ['a', 2] },
      people: { type: 'list', default: [{ role: 'Logic', who: 'Boole' }] },
    };
    const layers = [{ repeat: '{people}', group: [{ text: '{name}{plain}{count}{who}', style: { font_size: 8 } }] }];
    await project.pack('typed', { description: HOSTILE, size: [640, 360], variables, layers });
    const file = '"<img src=x> é #?%.kinetype';
    await copyFile(project.path('typed.kinetype'), project.path(file));
    const { stdout } = await command(project, 'ograf', file, '-o', 'typed', '--set', 'count=7', '--set', 'people=Loom | Jacquard');
    const stem = /^typed\/(img-src-x-e-[\da-f]{8})\.ograf\.json\n$/.exec(stdout)?.[1];
    assert.deepEqual(await readdir(project.path('typed')), [`${stem}.mjs`, `${stem}.ograf.json`]);

    const text = String(await project.read(stdout.trim()));
    const { schema, ...manifest } = JSON.parse(text);
    assert.deepEqual(manifest, {
      $schema: 'https://ograf.ebu.io/v1/specification/json-schemas/graphics/schema.json',
      id: stem,
      name: '"<img src=x> é #?%',
      main: `${stem}.mjs`,
      description: HOSTILE,
      supportsRealTime: true,
      supportsNonRealTime: true,
      stepCount: 1,
      renderRequirements: [{ resolution: { width: { ideal: 640 }, height: { ideal: 360 } } }],
    });
    const column = (key) => Object.fromEntries(Object.entries(schema.properties).map(([name, field]) => [name, field[key] ?? field.type]));
    assert.deepEqual(column('gddType'), {
      name: 'single-line', plain: 'multi-line', size: 'number', count: 'integer', shown: 'boolean', brand: 'color-rrggbb',
      veil: 'color-rrggbbaa', side: 'select', logo: 'single-line', words: 'array', people: 'array',
    });
    const defaults = column('default');
    assert.deepEqual(defaults, {
      name: HOSTILE, plain: 'Two\nlines', size: 40.5, count: 7, shown: true, brand: '#008080',
      veil: '#ff000033', side: 'left', logo: '', words: ['a', '2'], people: [{ role: 'Loom', who: 'Jacquard' }],
    });
    const { name, side } = schema.properties;
    assert.deepEqual([name.title, name.description, Object.keys(side.gddOptions.labels)], [HOSTILE, '"\n\u2028', ['left', '__proto__']]);
    const accepts = new Ajv({ keywords: ['gddType', 'gddOptions', 'order'] }).compile(schema);
    assert.deepEqual([defaults, { size: 91 }, { brand: 'teal' }, { side: 'right' }].map((data) => accepts(data)), [true, false, false, false]);

    // The EBU's own types, which it generates from its schemas, and those that a user of the element gets.
    await project.write('check.ts', `
      import type { GraphicsManifest } from ${JSON.stringify(`${packageFolder}node_modules/ograf/dist/main.js`)};
      import 'kinetype-web/element';
      export const manifest: GraphicsManifest = ${text};
      export const done: Promise<void> = document.createElement('kinetype-title').update({ name: 'Ada' });
      // @ts-expect-error
      document.createElement('kinetype-title').trigger = 'click';`);
    await project.run(`${packageFolder}node_modules/.bin/tsc`, ['--strict', '--noEmit', '--module', 'nodenext', '--target', 'es2023', 'check.ts']);
  });

  test('a manifest asks for no resolution that depends on a picture that only browsers decode', async () => {
    await copyFile(`${repository}/benches/workloads/photo.jpg`, project.path('photo.jpg'));
    const asked = async (size) => {
      const pack = await project.pack('photo', { size, layers: [{ image: 'photo.jpg' }] });
      const { stdout } = await command(project, 'ograf', pack, '-o', 'photo');
      return JSON.parse(await project.read(stdout.trim())).renderRequirements;
    };
    assert.equal(await asked('auto'), undefined);
    assert.deepEqual(await asked([64, 48]), [{ resolution: { width: { ideal: 64 }, height: { ideal: 48 } } }]);
  });

  test('bad input is refused with its fix, and nothing is written', async () => {
    await project.write('cut.kinetype', (await project.read('swatch.kinetype')).subarray(0, 100));
    await project.write('loose.json', JSON.stringify({ layers: [{ text: 'a', style: { font: 'serif.woff2' } }] }));
    const cases = [
      [['page'], 2, /give a pack or a template/],
      [['obs', 'swatch.kinetype'], 2, /use page or ograf/],
      [['page', 'swatch.kinetype', '--hold', '2s'], 2, /--hold cannot be "2s"/],
      [['ograf', 'swatch.kinetype', '--id', 'a/b'], 2, /no `\/`/],
      [['page', 'absent.kinetype'], 1, /neither a file nor a template; .*lower-third/],
      [['page', 'cut.kinetype'], 1, /cut\.kinetype/],
      [['ograf', 'loose.json'], 1, /serif\.woff2[^]*kinetype pack/],
      [['ograf', 'swatch.kinetype', '--set', 'nmae=Ada'], 1, /nmae[^]*name/],
      [['page', 'swatch.kinetype', '-o', './swatch.kinetype'], 1, /is the input/],
    ];
    const before = [await readdir(project.folder), await project.read('swatch.kinetype')];
    await Promise.all(cases.map(([args, code, stderr]) => assert.rejects(command(project, ...args), { code, stderr })));
    assert.deepEqual([await readdir(project.folder), await project.read('swatch.kinetype')], before);
  });
}
