// The presets, each moving on the selected layer's own text.

import { segments } from '../controls/choice.js';
import { PHASES, catalog } from '../model/catalog.js';
import { changed } from '../model/changes.js';
import { findOwnPresets, ownPresets } from '../model/own-presets.js';
import { applyPreset, namesInSlot } from '../model/presets.js';
import { project } from '../model/project.js';
import { bindTab, tabs } from '../model/selection.js';
import { button } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { roving } from '../ui/focus.js';
import { icon } from '../ui/icons.js';
import { group, live, rebuilt, shownIf } from '../ui/view.js';
import { labelOf } from '../ui/wording.js';
import { refreshThumbnails, thumbnail } from './thumbnails.js';

export function gallery() {
  const search = h('input', {
    'aria-label': 'Search presets',
    placeholder: `Search ${catalog.presets.length} presets by word or tag`,
  });
  search.addEventListener('input', changed);
  const isListed = (/** @type {PresetInfo} */ preset) =>
    search.value.trim() ? matches(preset, search.value) : preset.phase === tabs.phase;
  const phaseTab = bindTab('phase');
  const choosePhase = (/** @type {Json | undefined} */ phase) => {
    search.value = '';
    phaseTab.set(phase);
  };
  const phases = PHASES.map(({ value, label }) => ({ value, label }));
  const cards = catalog.presets.map((preset) => ({ preset, ...shownIf(() => isListed(preset), card(preset)) }));
  const grid = group(
    'cards',
    shownIf(() => !project.isPreset && !search.value, noneCard()),
    shownIf(() => !project.isPreset, ownCards(isListed)),
    ...cards,
  );
  let sortedFor = '';
  const sorted = live(grid.element, (element) => {
    const query = wordsOf(search.value).join('-');
    if (query !== sortedFor) {
      const best = cards.toSorted((a, b) => rank(a.preset, query) - rank(b.preset, query));
      element.append(...best.map((each) => each.element));
      element.classList.toggle('all-phases', query !== '');
      element.scrollTop = 0;
    }
    sortedFor = query;
    grid.update();
  });
  return group(
    'gallery',
    segments('Phase', { get: () => (search.value ? undefined : tabs.phase), set: choosePhase }, phases),
    live(h('label', 'field', icon('search'), search), refreshThumbnails),
    roving(sorted),
    shownIf(() => !catalog.presets.some(isListed), group('empty', 'No preset matches.')),
  );
}

/** @param {string} text */
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/**
 * Whether each word of the query is in the name, or starts a word of the rest, as for `kinetype presets --search`.
 * @param {PresetInfo} preset
 * @param {string} query
 */
function matches({ name, description, tags, phase }, query) {
  const words = wordsOf(`${description} ${tags.join(' ')} ${{ in: 'entrances', loop: 'loops', out: 'exits' }[phase]}`);
  return wordsOf(query).every((wanted) => name.includes(wanted) || words.some((word) => word.startsWith(wanted)));
}

/**
 * Lower is better: the name itself, then names that start with the query, names that hold it, and the rest.
 * @param {PresetInfo} preset
 * @param {string} query
 */
function rank({ name }, query) {
  return [name === query, name.startsWith(query), name.includes(query), true].indexOf(true);
}

/** @param {PresetInfo} preset */
function card({ name, description, tags, phase }) {
  const attributes = { class: 'card', title: `${description}\nTags: ${tags.join(', ')}`, 'data-preset': name };
  const element = button(
    attributes,
    () => applyPreset(phase, name),
    thumbnail(name),
    h(
      'span',
      'row',
      h('span', 'grow', labelOf(name.replace(/\.json$/i, ''))),
      h('span', `card-phase slot-${phase}`, PHASES.find(({ value }) => value === phase)?.label),
    ),
  );
  return live(element, () => (element.ariaPressed = `${namesInSlot(phase).includes(name)}`));
}

/** @param {(preset: PresetInfo) => boolean} isListed */
function ownCards(isListed) {
  /** @type {() => PresetInfo[]} */
  const all = () =>
    ownPresets.all.map(({ name, phase }) => ({
      name,
      phase: phase ?? 'in',
      description: 'A file beside the scene',
      tags: ['yours'],
      source: '',
    }));
  addEventListener('focus', findOwnPresets);
  findOwnPresets();
  return rebuilt('own-cards', all, () => all().map((preset) => shownIf(() => isListed(preset), card(preset))));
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
