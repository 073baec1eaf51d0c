#!/usr/bin/env node
/** The package's command: a title becomes one HTML page, or an OGraf graphic. */

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

import { KinetypeError } from '../lib/error.js';
import { builtFile, embed, toScriptJson } from './embed.js';
import { pageOf } from './html.js';
import { fileStem, manifestOf } from './manifest.js';
import { writeWhole } from './write.js';

const HELP = `Turns a title into a live graphic, which needs no network.

Usage:
  kinetype-web page TITLE [-o FILE.html]   One page, for a browser source in OBS
  kinetype-web ograf TITLE [-o FOLDER]     An OGraf graphic, for broadcast renderers and editors

TITLE is a pack from \`kinetype pack\`, or a built-in template such as lower-third.

Options:
  -o, --output PATH     Where to write. By default it is named after the title
      --set NAME=VALUE  A variable's value until the host gives another. May be repeated
      --variant NAME    One of the scene's variants, such as tall
      --hold SECONDS    Play out so long after the entrance, with no cue
      --name TEXT       What hosts call it
      --id TEXT         The OGraf graphic's id, such as com.example.lower-third
  -h, --help
  -V, --version`;

const OPTIONS = /** @type {const} */ ({
  output: { type: 'string', short: 'o' },
  set: { type: 'string', multiple: true },
  variant: { type: 'string' },
  hold: { type: 'string' },
  name: { type: 'string' },
  id: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'V' },
});

class UsageError extends Error {}

function readArguments() {
  try {
    return parseArgs({ options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw new UsageError(/** @type {Error} */ (error).message.split(/\.\s/)[0]);
  }
}

/** @param {string} setting */
function splitSetting(setting) {
  const at = setting.indexOf('=');
  if (at < 1) throw new UsageError(`--set cannot be "${setting}"; give NAME=VALUE`);
  return [setting.slice(0, at), setting.slice(at + 1)];
}

async function main() {
  const { values: options, positionals } = readArguments();
  const [command, input, extra] = positionals;
  if (options.version) return console.log(JSON.parse(await readFile(new URL('../package.json', import.meta.url), 'utf8')).version);
  if (options.help || !command) return console.log(HELP);
  if (command !== 'page' && command !== 'ograf') throw new UsageError(`unknown command \`${command}\`; use page or ograf`);
  if (!input) throw new UsageError(`give a pack or a template, as in \`kinetype-web ${command} lower-third\``);
  if (extra !== undefined) throw new UsageError(`unexpected argument \`${extra}\`; give one title, and quote values with spaces`);
  const empty = Object.entries(options).find(([, value]) => typeof value === 'string' && !value.trim());
  if (empty) throw new UsageError(`--${empty[0]} is empty; give it a value`);
  const hold = options.hold === undefined ? undefined : Number(options.hold);
  if (hold !== undefined && !(hold >= 0 && hold < Infinity)) throw new UsageError(`--hold cannot be "${options.hold}"; give seconds`);
  if (options.id !== undefined && command !== 'ograf') throw new UsageError('--id goes with ograf; a page has only a --name');
  if (options.id?.includes('/')) throw new UsageError('OGraf allows no `/` in an --id; use dots');

  const variables = Object.fromEntries((options.set ?? []).map(splitSetting));
  const { title, size, embedded, stem } = await embed(input, { variant: options.variant, variables, hold });
  const name = options.name ?? stem;
  const inputs = embedded.src ? [input] : [];
  for (const warning of title.warnings) console.error(`warning: ${warning}`);

  if (command === 'page') {
    const path = options.output ?? `${stem}.html`;
    await writeWhole([[path, pageOf(name, embedded, await builtFile('page.js'))]], inputs);
    return console.log(path);
  }
  const file = fileStem(name);
  const manifest = await manifestOf(title, { id: options.id ?? file, name, main: `${file}.mjs`, hold, size, isPack: inputs.length > 0 });
  const module = `const KINETYPE_TITLE = JSON.parse(${JSON.stringify(toScriptJson(embedded))});\n${await builtFile('ograf.js')}`;
  const [modulePath, manifestPath] = [manifest.main, `${file}.ograf.json`].map((it) => join(options.output ?? `${stem}-ograf`, it));
  await writeWhole([[modulePath, module], [manifestPath, `${JSON.stringify(manifest, null, 2)}\n`]], inputs);
  console.log(manifestPath);
}

try {
  await main();
} catch (error) {
  if (!(error instanceof KinetypeError || error instanceof UsageError)) throw error;
  console.error(`error: ${error.message}${error instanceof UsageError ? '\nSee `kinetype-web --help`.' : ''}`);
  process.exitCode = error instanceof UsageError ? 2 : 1;
}
