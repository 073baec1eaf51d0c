// Puts the page together.

import { segments } from './controls/choice.js';
import { inspector } from './inspector/inspector.js';
import { onChange } from './model/changes.js';
import { startFile } from './model/file.js';
import { startGestures } from './model/gestures.js';
import { startPlayer } from './model/player.js';
import { startPreview } from './model/preview.js';
import { bindTab, selectFirst, tabs } from './model/selection.js';
import { gallery } from './panels/gallery.js';
import { startShortcuts } from './panels/shortcuts.js';
import { sourceEditor } from './panels/source.js';
import { stage } from './panels/stage.js';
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
const studio = group('studio', topBar(), library, stage(), inspector(), timeline());
document.body.append(studio.element);

startPreview();
startPlayer();
startGestures();
startShortcuts();
onChange(studio.update);
startFile();
selectFirst();
