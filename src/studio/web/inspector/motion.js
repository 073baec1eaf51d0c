// The motion of what is selected: a layer's presets and timing, or one preset's parameters and settings.

import { selectField, switchField } from '../controls/choice.js';
import { colorField } from '../controls/color.js';
import { easingMenu } from '../controls/easing.js';
import { numberField } from '../controls/number.js';
import { textField } from '../controls/text.js';
import { PHASES } from '../model/catalog.js';
import { layerName } from '../model/layers.js';
import {
  bindParameter,
  bindPreset,
  isUsed,
  layerPresets,
  presetName,
  removePreset,
  selectedPreset,
} from '../model/presets.js';
import { bind, project } from '../model/project.js';
import { LAYER, PRESET } from '../model/schema.js';
import { layerPath, select, selection, showTab } from '../model/selection.js';
import { bindAllTracks, selectedTrack } from '../model/tracks.js';
import { layerKind } from '../model/tree.js';
import { button, iconButton } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { group, shownIf } from '../ui/view.js';
import { labelOf } from '../ui/wording.js';
import { copiesSection, piecesSection } from './effects.js';
import { form, row, section } from './fields.js';
import { HINTS } from './hints.js';
import { declarationsSection } from './parameters.js';
import { addPresetButton, moreMotionSection, savePresetButton, timingForm } from './layer-motion.js';
import { marked, sceneForm } from './scene-form.js';
import { trackSections } from './track.js';

const FOR_PREVIEW = 'Only for the preview and exports: the file holds the preset alone, whose own pace is its Speed.';

/** All that decides which controls there are. */
export function motionShape() {
  const presets = layerPresets().map((preset) => [preset.path, preset.slot, presetName(preset)]);
  const parameters = selectedPreset()?.parameters.map(({ name, type, min, max, options }) => [
    name,
    type,
    min,
    max,
    options,
  ]);
  return [selection().preset, selection().track, presets, parameters, selectedTrack()?.type];
}

export function motionSections() {
  const [preset, track] = [selectedPreset(), selectedTrack()];
  if (!preset) return layerSections();
  return [trail(preset, track), ...(track ? trackSections(track) : presetSections(preset))];
}

/**
 * @param {PresetOutline} preset
 * @param {TrackOutline} [track]
 */
function trail(preset, track) {
  const { layer } = selection();
  const toLayer = () => select({ layer });
  return h(
    'nav',
    { class: 'trail', 'aria-label': 'Selection' },
    button('crumb', toLayer, layerName(layer)),
    icon('next'),
    button('crumb', () => select({ layer, preset: preset.path }), presetName(preset)),
    track && icon('next'),
    track && h('span', 'crumb', labelOf(track.type)),
  );
}

function layerSections() {
  const layer = timingForm();
  const slots = PHASES.flatMap(({ value, label }) => {
    const presets = layerPresets().filter(({ slot }) => slot === value);
    return presets.length > 0 || project.isPreset
      ? presets.map((preset) => marked([...layer.path, value], row(label, presetChip(preset))))
      : marked([...layer.path, value], row(label, emptyChip(value)));
  });
  const clips = layerPresets().filter(({ slot }) => slot === 'clip');
  const timing = project.isPreset
    ? ['in_duration', 'out_duration']
    : ['start', 'duration', 'in_duration', 'hold', 'out_duration'];
  return [
    section('Presets', [
      ...slots,
      ...clips.map((preset) => row('Clip', presetChip(preset))),
      !project.isPreset && addPresetButton(),
    ]),
    section('Timing', [
      project.isPreset && h('p', 'note', FOR_PREVIEW),
      ...layer.rows(...timing, ...(layerKind(layer.path) === 'text' ? ['cps', 'punctuation_pause'] : [])),
    ]),
    !project.isPreset && moreMotionSection(),
  ];
}

/** @param {PresetOutline} preset */
function presetChip(preset) {
  const open = () => select({ layer: selection().layer, preset: preset.path });
  return group(
    'row',
    button(`field chip slot-${preset.slot}`, open, icon(preset.slot), h('span', 'grow', presetName(preset))),
    !project.isPreset && iconButton('minus', `Remove ${presetName(preset)}`, () => removePreset(preset)),
  );
}

/** @param {Phase} phase */
function emptyChip(phase) {
  const browse = () => {
    showTab('library', 'presets');
    showTab('phase', phase);
  };
  return group('row', button('field muted', browse, icon('plus'), 'Choose'));
}

/** @param {PresetOutline} preset */
function presetSections({ source, parameters, slot, path }) {
  const settings = form(PRESET, (name) => bindPreset([name]), { reveal: { usual: slot === 'in' } });
  const at = [...layerPath(), ...path.slice(0, 2)];
  const clip = sceneForm(LAYER.clips.fields, at, { weight: { step: 0.05, min: 0, max: undefined } }, (name) =>
    bind([...at, name]),
  );
  clip.skip('preset');
  const defaults = form(PRESET.defaults.fields, bindAllTracks, {
    duration: { ...HINTS.duration, from: 0.6 },
  });
  return [
    typeof source.description === 'string' && h('p', 'about', source.description),
    section('Parameters', [...parameters.map(parameterRows), !project.isPreset && savePresetButton()]),
    slot === 'clip' && section('Clip', clip.rest()),
    section('All tracks', defaults.rows('duration', 'interp', 'stagger_easing'), { open: false }),
    piecesSection(),
    copiesSection(),
    declarationsSection(),
    section(
      'Preset',
      settings.rest('version', 'parameters', 'tracks', 'defaults', 'speed', 'reverse', 'pieces', 'copies'),
      {
        open: false,
      },
    ),
  ];
}

/** @param {Parameter} parameter */
function parameterRows(parameter) {
  const { name, description } = parameter;
  const isIdle = () => {
    const preset = selectedPreset();
    return preset !== undefined && !isUsed(preset, name);
  };
  const note = `This does nothing now, since no value follows it. Type $${name} in place of one to link them.`;
  return group(
    'stack',
    row(labelOf(name), parameterControl(parameter), description),
    shownIf(isIdle, group('note warning', note)),
  );
}

/** @param {Parameter} parameter */
function parameterControl({ name, type, min, max, options = [], default: usual }) {
  const [label, binding] = [labelOf(name), bindParameter(name)];
  if (type === 'choice')
    return selectField(
      label,
      binding,
      options.map((value) => ({ value, label: labelOf(value) })),
    );
  if (type === 'number' || type === 'integer') {
    // A sweep across the range, or across twice the usual value, takes a hundred steps or more.
    const range = Math.min((max ?? Infinity) - (min ?? -Infinity), Math.abs(Number(usual)) * 20 || 100);
    const step = type === 'integer' ? 1 : 10 ** Math.floor(Math.log10(range / 50 || 1));
    return numberField(label, binding, {
      step,
      ...(name === 'speed' ? HINTS.speed : {}),
      min,
      max,
      whole: type === 'integer',
    });
  }
  return { boolean: switchField, color: colorField, easing: easingMenu, text: textField }[type](label, binding);
}
