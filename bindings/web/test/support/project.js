// An empty project with the package installed from `npm pack`, as a user gets it, and served on loopback.

import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, extname, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const exec = promisify(execFile);

export const packageFolder = fileURLToPath(new URL('../..', import.meta.url));
export const repository = resolve(packageFolder, '../..');

/** The native program, which makes packs and expected pictures: `KINETYPE`, or else the debug build. */
export const kinetype = resolve(process.env.KINETYPE ?? join(repository, 'target/debug/kinetype'));

const TYPES = new Map([
  ['.css', 'text/css'],
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript'],
  ['.json', 'application/json'],
  ['.mjs', 'text/javascript'],
  ['.svg', 'image/svg+xml'],
  ['.wasm', 'application/wasm'],
]);

export class Project {
  /** The path of each request, in order. @type {string[]} */
  requests = [];
  /** Such as `http://127.0.0.1:41234`. */
  origin = '';
  #server = createServer((request, response) => this.#answer(request.url ?? '/', response));

  /** @param {string} folder */
  constructor(folder) {
    this.folder = folder;
  }

  /** Installs the package, which must have been built, and starts the server. */
  static async create() {
    const project = new Project(await realpath(await mkdtemp(join(tmpdir(), 'kinetype-web-'))));
    await project.write('package.json', '{ "private": true, "type": "module" }');
    await project.write('index.html', '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body>');
    const quiet = ['--ignore-scripts', '--offline', '--loglevel=error'];
    const packed = await exec('npm', ['pack', ...quiet, '--pack-destination', project.folder], { cwd: packageFolder });
    await project.run('npm', ['install', ...quiet, '--no-audit', '--no-fund', `./${packed.stdout.trim()}`]);
    await new Promise((listening) => project.#server.listen(0, '127.0.0.1', () => listening(undefined)));
    project.origin = `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (project.#server.address()).port}`;
    return project;
  }

  /** @param {string} name */
  path(name) {
    return join(this.folder, name);
  }

  /** @param {string} name */
  read(name) {
    return readFile(this.path(name));
  }

  /**
   * @param {string} name
   * @param {string | Uint8Array} content
   */
  async write(name, content) {
    await mkdir(dirname(this.path(name)), { recursive: true });
    await writeFile(this.path(name), content);
  }

  /**
   * Runs a program in the project, and rejects if it fails.
   * @param {string} program
   * @param {string[]} args
   */
  run(program, args) {
    return exec(program, args, { cwd: this.folder, maxBuffer: 1 << 28 });
  }

  /**
   * Runs the native program in the project.
   * @param {string[]} args
   */
  kinetype(...args) {
    return this.run(kinetype, args);
  }

  /**
   * Makes `NAME.kinetype`, and gives that name.
   * @param {string} name
   * @param {string | object} scene A template's name, a scene's path, or a scene, which is saved as `NAME.json`.
   */
  async pack(name, scene) {
    if (typeof scene !== 'string') await this.write(`${name}.json`, JSON.stringify(scene));
    await this.kinetype('pack', typeof scene === 'string' ? scene : `${name}.json`, '-o', `${name}.kinetype`);
    return `${name}.kinetype`;
  }

  async close() {
    this.#server.closeAllConnections();
    this.#server.close();
    await rm(this.folder, { recursive: true, force: true });
  }

  /**
   * @param {string} address
   * @param {import('node:http').ServerResponse} response
   */
  async #answer(address, response) {
    try {
      const name = decodeURIComponent(new URL(address, this.origin).pathname);
      this.requests.push(name);
      const path = this.path(name.endsWith('/') ? `${name}index.html` : name);
      if (!path.startsWith(this.folder + sep)) throw new Error('outside the project');
      const body = await readFile(path);
      response.writeHead(200, { 'content-type': TYPES.get(extname(path)) ?? 'application/octet-stream' }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  }
}
