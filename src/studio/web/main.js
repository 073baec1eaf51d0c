// Puts the page together.

import { segments } from './controls/choice.js';
import { inspector } from './inspector/inspector.js';
import { startBoxes } from './model/boxes.js';
import { onChange } from './model/changes.js';
import { file, orphans, startFile } from './model/file.js';
import { startGestures } from './model/gestures.js';
import { startPlayer } from './model/player.js';
import { startPreview } from './model/preview.js';
import { bindTab, selectFirst, tabs } from './model/selection.js';
import { formPanel } from './panels/form.js';
import { gallery } from './panels/gallery.js';
import { panelSwitch } from './panels/panel-switch.js';
import { startShortcuts } from './panels/shortcuts.js';
import { sourceEditor } from './panels/source.js';
import { stage } from './panels/stage.js';
import { startPage } from './panels/start.js';
import { topBar } from './panels/top-bar.js';
import { timeline } from './timeline/timeline.js';
import { group, shownIf } from './ui/view.js';

const LIBRARY_TABS = [
  { value: 'presets', label: 'Presets' },
  { value: 'json', label: 'JSON' },
];

const library = group(
  'library',
  segments('Library', bindTab('library'), LIBRARY_TABS, 'tabs'),
  shownIf(() => tabs.library === 'presets', gallery()),
  shownIf(() => tabs.library === 'json', sourceEditor()),
);
/** @type {(page: string, view: View) => View} */
const on = (page, view) => shownIf(() => tabs.page === page, view);
const studio = group(
  'studio',
  topBar(),
  on('start', startPage()),
  on('form', formPanel()),
  on('editor', panelSwitch()),
  on('editor', library),
  stage(),
  on('editor', inspector()),
  on('editor', timeline()),
);
document.body.append(studio.element);

startPreview();
startPlayer();
startBoxes();
startGestures();
startShortcuts();
onChange(() => {
  if (studio.element.dataset.page !== tabs.page) studio.element.dataset.page = tabs.page;
  studio.update();
});
startFile();
selectFirst();
if (!file.exists && !file.isEdited && !file.isDeleted && orphans().length === 0) tabs.page = 'start';
