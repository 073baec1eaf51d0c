// Under a driver, each request costs a browser about 10 ms, and the page has over 150 modules. So most tests load it
// through a proxy, which gives those modules as a few bundles and passes all else on to the studio.

import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { tmpdir } from 'node:os';
import { posix, relative } from 'node:path';

import { build } from 'esbuild';

/** @type {Promise<Map<string, Uint8Array>> | undefined} By their paths in the page. */
let bundles;

/** @param {string} url A studio's. The modules are those that it serves, and not the repository's. */
async function bundle(url) {
  /** @type {(build: import('esbuild').PluginBuild) => void} */
  const setup = ({ onResolve, onLoad }) => {
    onResolve({ filter: /./ }, ({ path, importer }) => ({
      path: posix.join(posix.dirname(importer), path),
      namespace: 'page',
    }));
    onLoad({ filter: /./ }, async ({ path }) => {
      const response = await fetch(new URL(path, url));
      if (!response.ok) throw new Error(`the studio does not serve ${path}`);
      return { contents: await response.text() };
    });
  };
  const { outputFiles } = await build({
    // The second is what `settled` imports.
    entryPoints: { main: 'main.js', 'model/boxes': 'model/boxes.js' },
    bundle: true,
    format: 'esm',
    outdir: tmpdir(),
    plugins: [{ name: 'page', setup }],
    splitting: true,
    write: false,
  });
  return new Map(outputFiles.map(({ path, contents }) => [relative(tmpdir(), path).replaceAll('\\', '/'), contents]));
}

/** @param {string} url A studio's. */
export async function startProxy(url) {
  const [files, { hostname, port, pathname }] = [await (bundles ??= bundle(url)), new URL(url)];
  const server = createServer((asked, answer) => {
    const { url: path = '', method, headers } = asked;
    const file = path.startsWith(pathname) && files.get(path.slice(pathname.length));
    if (file) return void answer.writeHead(200, { 'Content-Type': 'text/javascript; charset=utf-8' }).end(file);
    const passed = request({ hostname, port, path, method, headers, agent: false }, (reply) =>
      reply.pipe(answer.writeHead(reply.statusCode ?? 500, reply.headers)),
    );
    asked.pipe(passed.on('error', () => answer.destroy()));
  });
  await once(server.listen(0, hostname), 'listening');
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  return {
    url: `http://${hostname}:${address.port}${pathname}`,
    close: () => server.close().closeAllConnections(),
  };
}
