// The presets, each moving on the selected layer's own text.

import { segments } from '../controls/choice.js';
import { PHASES, catalog } from '../model/catalog.js';
import { changed } from '../model/changes.js';
import { applyPreset, namesInSlot } from '../model/presets.js';
import { project } from '../model/project.js';
import { bindTab, tabs } from '../model/selection.js';
import { button } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { group, live, shownIf } from '../ui/view.js';
import { labelOf } from '../ui/wording.js';
import { refreshThumbnails, thumbnail } from './thumbnails.js';

export function gallery() {
  const search = h('input', {
    'aria-label': 'Search presets',
    placeholder: `Search ${catalog.presets.length} presets`,
  });
  search.addEventListener('input', changed);
  const isListed = (/** @type {PresetInfo} */ { name, description, phase }) => {
    const query = search.value.trim().toLowerCase();
    return query ? `${name} ${labelOf(name)} ${description}`.toLowerCase().includes(query) : phase === tabs.phase;
  };
  const phaseTab = bindTab('phase');
  const choosePhase = (/** @type {Json | undefined} */ phase) => {
    search.value = '';
    phaseTab.set(phase);
  };
  const phases = PHASES.map(({ value, label }) => ({ value, label }));
  const cards = catalog.presets.map((preset) => shownIf(() => isListed(preset), card(preset)));
  return group(
    'gallery',
    segments('Phase', { get: () => (search.value ? undefined : tabs.phase), set: choosePhase }, phases),
    live(h('label', 'field', icon('search'), search), refreshThumbnails),
    group(
      'cards',
      shownIf(() => !project.isPreset && !search.value, noneCard()),
      ...cards,
    ),
    shownIf(() => !catalog.presets.some(isListed), group('empty', 'No preset matches.')),
  );
}

/** @param {PresetInfo} preset */
function card({ name, description, phase }) {
  const attributes = { class: 'card', title: description, 'data-preset': name };
  const element = button(attributes, () => applyPreset(phase, name), thumbnail(name), h('span', {}, labelOf(name)));
  return live(element, () => (element.ariaPressed = `${namesInSlot(phase).includes(name)}`));
}

function noneCard() {
  const phase = () => /** @type {Phase} */ (tabs.phase);
  const element = button(
    'card',
    () => applyPreset(phase()),
    h('span', 'thumbnail', icon('none')),
    h('span', {}, 'None'),
  );
  return live(element, () => (element.ariaPressed = `${namesInSlot(phase()).length === 0}`));
}
