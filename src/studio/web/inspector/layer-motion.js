// The rest of a layer's motion: more presets than one for each slot, scrolling, and when each word enters.

import { isComposing } from '../controls/line.js';
import { listField } from '../controls/list.js';
import { numberField } from '../controls/number.js';
import { asList } from '../json/values.js';
import { PHASES, catalog } from '../model/catalog.js';
import { savePreset } from '../model/own-presets.js';
import { player } from '../model/player.js';
import { presetName, selectedPreset } from '../model/presets.js';
import { outlineOf } from '../model/preview.js';
import { read, write } from '../model/project.js';
import { LAYER } from '../model/schema.js';
import { layerPath } from '../model/selection.js';
import { layerKind } from '../model/tree.js';
import { button } from '../ui/buttons.js';
import { openDialog } from '../ui/dialog.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { openMenu } from '../ui/menu.js';
import { live } from '../ui/view.js';
import { labelOf, round } from '../ui/wording.js';
import { SECONDS } from './hints.js';
import { foldedSection, marked, sceneForm } from './scene-form.js';

/** @import { Specials } from './scene-form.js' */

/** The form of the selected layer's fields of time. */
export function timingForm() {
  const layer = layerPath();
  // A new word enters at the playhead, or else a little after the last.
  const next = (/** @type {Json[]} */ times) =>
    round(Math.max(player.time - (outlineOf(layer)?.start ?? 0), Number(times.at(-1) ?? -0.3) + 0.3), 2);
  /** @type {Specials} */
  const specials = {
    scroll: { first: { direction: 'up', speed: 120 }, parts: { speed: { unit: 'px/s', step: 1, min: 1 } } },
    word_beats: { label: 'Beats a word', step: 0.5, min: 0.25, from: 1 },
    word_times: {
      control: (label, times) =>
        listField(label, times, (time, name) => numberField(name, time, SECONDS), next, 'word'),
    },
  };
  return sceneForm(LAYER, layer, specials);
}

/** Stacks one more preset in a slot, or mixes one in as a clip. */
export function addPresetButton() {
  const layer = layerPath();
  const add = (/** @type {string} */ slot, /** @type {string} */ name) => {
    const [path, old] = [[...layer, slot], asList(read([...layer, slot]))];
    if (slot === 'clips') write([...path, old.length], { preset: name });
    else write(path, old.length > 0 ? [...old, name] : name);
  };
  const slots = [...PHASES, { value: 'clips', label: 'Clip, mixed by weight', icon: /** @type {const} */ ('clip') }];
  const choosePreset = (/** @type {HTMLElement} */ anchor, /** @type {string} */ slot) => {
    const presets = catalog.presets.filter(({ phase }) => slot === 'clips' || phase === slot);
    const choices = presets.map(({ name, description }) => ({ value: name, label: labelOf(name), hint: description }));
    openMenu(anchor, choices, (name) => add(slot, name), { takesAny: true });
  };
  const open = (/** @type {HTMLElement} */ anchor) => openMenu(anchor, slots, (slot) => choosePreset(anchor, slot));
  const element = button({ class: 'add-button', 'aria-haspopup': 'menu' }, open, icon('plus'), 'Add another preset');
  return marked(
    [...layer, 'clips'],
    live(element, () => {}),
  );
}

export function savePresetButton() {
  const open = (preset = selectedPreset()) => {
    if (!preset) return;
    const value = `my-${presetName(preset).toLowerCase().replace(/^my /, '').replaceAll(' ', '-')}`;
    const input = h('input', { 'aria-label': 'Preset name', spellcheck: 'false', value });
    const save = () => {
      dialog.close();
      savePreset(preset, input.value.trim() || value);
    };
    input.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || isComposing(event)) return;
      event.preventDefault();
      save();
    });
    const body = h(
      'div',
      'dialog-body',
      h('p', {}, 'It becomes a file beside the scene, with your changes, for other layers and scenes to use.'),
      h('label', 'field', input, h('span', 'affix', '.json')),
      h('div', 'dialog-buttons', button('button primary', save, 'Save the preset')),
    );
    const dialog = openDialog('Save as a preset', body);
    input.select();
  };
  return button('add-button', () => open(), icon('export'), 'Save as a preset…');
}

export function moreMotionSection() {
  const form = timingForm();
  const names = layerKind(form.path) === 'text' ? ['scroll', 'word_beats', 'word_times'] : ['scroll'];
  return foldedSection('More motion', () => form.rows(...names), form.has(...names));
}
