/** Builds `dist/` and `types/`. */

import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

/**
 * @param {string} program
 * @param {string[]} args
 */
function run(program, args) {
  const { status, stdout, error } = spawnSync(program, args, { cwd: root, encoding: 'utf8', stdio: [0, 'pipe', 2] });
  if (status === 0) return stdout;
  console.error(error ? `cannot run ${program}: ${error.message}` : stdout);
  return process.exit(1);
}

// `.cargo/config.toml` gives the target and turns SIMD on. The stack is as large as a native thread's.
const LINKING = ['-Cstrip=symbols', '-Clink-arg=--compress-relocations', '-Clink-arg=-zstack-size=2097152'];
for (const crate of ['kinetype-web', 'kinetype-woff']) run('cargo', ['rustc', '--profile', 'web', '-p', crate, '--', ...LINKING]);
const { target_directory: target } = JSON.parse(run('cargo', ['metadata', '--no-deps', '--format-version', '1']));
const built = join(target, 'wasm32-unknown-unknown/web');
const fonts = join(root, '../../fonts');

const FILES = {
  'kinetype.wasm': join(built, 'kinetype_web.wasm'),
  'woff.wasm': join(built, 'kinetype_woff.wasm'),
  'InterVariable.ttf': join(fonts, 'InterVariable.ttf'),
  'InterVariable-Italic.ttf': join(fonts, 'InterVariable-Italic.ttf'),
  'Inter-LICENSE.txt': join(fonts, 'LICENSE.txt'),
};

for (const folder of ['dist', 'types']) rmSync(join(root, folder), { recursive: true, force: true });
mkdirSync(join(root, 'dist'));
for (const [name, source] of Object.entries(FILES)) copyFileSync(source, join(root, 'dist', name));
run(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.types.json']);
