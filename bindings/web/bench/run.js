/**
 * Times drawing beside CanvasKit on the CPU, in each browser. `docs/performance.md` has the method.
 * Build the package first. A folder that `cargo bench --bench speed -- --for-canvaskit=FOLDER` has filled may be given.
 */

import { execFileSync } from 'node:child_process';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';

import { browserNames, launch, openPage } from '../test/support/browsers.js';
import { packageFolder, Project, repository } from '../test/support/project.js';
import { stopwatch } from './clock.js';

const project = await Project.create();
try {
  if (process.argv[2]) {
    await cp(process.argv[2], project.folder, { recursive: true });
  } else {
    const args = ['bench', '--profile', 'dev', '--bench', 'speed', '--', `--for-canvaskit=${project.folder}`];
    execFileSync('cargo', args, { cwd: repository, stdio: 'inherit' });
  }
  await cp(join(packageFolder, 'bench/page.js'), project.path('page.js'));
  for (const name of ['canvaskit.js', 'canvaskit.wasm']) {
    await cp(join(packageFolder, 'node_modules/canvaskit-wasm/bin', name), project.path(name));
  }
  for (const name of browserNames) {
    const browser = await launch(name);
    try {
      const page = await openPage(browser, project.origin);
      await page.exposeFunction('lap', stopwatch(browser));
      await page.addScriptTag({ url: '/canvaskit.js' });
      console.log(`${await browser.version()}, in ms a frame`);
      for (const workload of ['title', 'paragraph']) {
        const { ours, theirs, uncleared, mode } = await page.evaluate(
          async (folder) => (await import('/page.js')).compare(folder),
          workload,
        );
        const ratio = (time) => `${(time / ours).toFixed(1)}×`;
        console.log(
          `  ${workload}: Kinetype ${ours.toFixed(2)}, CanvasKit ${theirs.toFixed(2)} with ${mode}: ${ratio(theirs)} as fast ` +
            `(${ratio(uncleared)} without its clearing)`,
        );
      }
    } finally {
      await browser.close();
    }
  }
  const module = await project.read('node_modules/kinetype-web/dist/kinetype.wasm');
  const [plain, brotli, gzip] = [module, brotliCompressSync(module), gzipSync(module, { level: 9 })].map((it) => Math.round(it.length / 1000));
  console.log(`kinetype.wasm has ${plain} kB: ${brotli} with Brotli, ${gzip} with gzip`);
} finally {
  await project.close();
}
