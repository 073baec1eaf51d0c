// Scenes whose pixels follow from arithmetic, and the files that the tests share.

import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';

import { repository } from '../support/project.js';

export const HOSTILE = '</script></title><img src=x onerror="hacked=1"><!-- <b>{name}</b> &amp; $& `${a}` \\';

const fade = (phase, from, to) => ({ phase, tracks: [{ type: 'opacity', from, to, duration: 1, character_delay: 0, interp: 'linear' }] });

/** A square at the top left, which fades in and out evenly in `seconds`, and a name beside it. */
export const SWATCH = {
  size: [320, 160],
  duration: 3,
  variables: {
    name: { type: 'text', default: 'Ada' },
    color: { type: 'color', default: 'red' },
    seconds: { type: 'number', default: 0.1 },
    unused: { type: 'color', default: 'teal' },
  },
  layers: [{ rect: [80, 80], anchor: 'top_left', position: [0, 0], style: { color: '{color}' } }, { text: '{name}', style: { font: 'serif.woff2', font_size: 40, fit: '150x100' } }].map(
    (layer) => ({ ...layer, in: fade('in', 0, 1), out: fade('out', 1, 0), in_duration: '{seconds}', out_duration: '{seconds}' }),
  ),
};

export const command = (project, ...args) => project.run(project.path('node_modules/.bin/kinetype-web'), args);

export async function prepare(project) {
  const fonts = ['serif.woff2', 'serif-bold.ttf', 'hebrew.ttf'];
  await Promise.all(fonts.map((font) => copyFile(join(repository, 'tests/fonts', font), project.path(font))));
  await project.pack('swatch', SWATCH);
  await Promise.all([
    copyFile(new URL('in-page.js', import.meta.url), project.path('in-page.js')),
    command(project, 'page', 'swatch.kinetype', '--name', HOSTILE, '--set', `name=${HOSTILE}`),
    command(project, 'ograf', 'swatch.kinetype', '-o', 'ograf'),
    command(project, 'ograf', 'swatch.kinetype', '-o', 'ograf', '--name', 'once', '--hold', '0.5'),
    project.kinetype('render', '--scene', 'swatch.kinetype', '--set', 'name=Grace', '--scale', '1.5', '--time', '1.5', '-o', 'grace.png'),
  ]);
}

let pages = 0;

/** Opens a page with this body, the element from one script tag, and `in-page.js` as the global `t`. */
export async function openBody({ project, open }, body, { defines = true, ...options } = {}) {
  const name = `page-${++pages}.html`;
  const script = defines ? '<script type="module" src="node_modules/kinetype-web/dist/kinetype-title.js"></script>' : '';
  const head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><style>body { margin: 0 }</style>';
  await project.write(name, `${head}<script src="in-page.js"></script>${script}<body>${body}`);
  return open(name, options);
}
