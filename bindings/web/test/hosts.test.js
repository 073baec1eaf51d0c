// The element, the command, its page and its OGraf graphic. They share one file, so that each browser starts once.

import { after, describe } from 'node:test';

import { commandTests } from './hosts/command.js';
import { prepare } from './hosts/fixtures.js';
import { ografTests } from './hosts/ograf.js';
import { pageTests } from './hosts/page.js';
import { sceneTests } from './hosts/scene.js';
import { textTests } from './hosts/text.js';
import { inEachBrowser } from './support/browsers.js';
import { Project } from './support/project.js';

const project = await Project.create();
after(() => project.close());
await prepare(project);

describe('in Node', () => commandTests(project));
inEachBrowser(project, (open, browser) => {
  for (const defineTests of [textTests, sceneTests, pageTests, ografTests]) defineTests({ project, open, browser });
});
