// The selected layer's presets: choosing them, setting their parameters, and editing what is in them.

import { format } from '../json/format.js';
import { asList, isObject, sameName, valueAt } from '../json/values.js';
import { toast } from '../ui/toast.js';
import { labelOf } from '../ui/wording.js';
import { catalog } from './catalog.js';
import { addLayer, layerCount } from './layers.js';
import { play, player, seek } from './player.js';
import { built, isOutlined, preview } from './preview.js';
import { offerUndo, project, read, rename, replace, write } from './project.js';
import { layerPath, select, selectedLayers, selection } from './selection.js';

export function layerPresets() {
  return preview.outline && isOutlined(layerPath()) ? preview.outline.presets : [];
}

/** @param {Path | undefined} path From the layer. */
export function presetAt(path) {
  return layerPresets().find((preset) => String(preset.path) === String(path));
}

export function selectedPreset() {
  return presetAt(selection().preset);
}

/** @param {PresetOutline} preset */
export function presetName({ reference, source }) {
  return labelOf(String(source.name ?? reference?.name ?? 'Custom'));
}

/** @param {Phase} slot */
export function namesInSlot(slot) {
  const presets = layerPresets().filter((preset) => preset.slot === slot);
  return presets.map(({ reference, source }) => reference?.name ?? source.name);
}

/**
 * Puts a preset in a slot of each selected layer, and plays it. A preset's file starts afresh from it.
 * @param {Phase} slot
 * @param {string | JsonObject} [name] Or the preset itself. Without one, the slot is emptied.
 */
export async function applyPreset(slot, name) {
  if (project.isPreset) {
    const source = isObject(name)
      ? `${format(name)}\n`
      : catalog.presets.find((preset) => preset.name === name)?.source;
    replace({ text: source ?? project.source.text });
    offerUndo(isObject(name) ? 'The file now starts afresh.' : `The file now starts from ${labelOf(name ?? '')}.`);
  } else {
    if (layerCount() === 0) addLayer('text');
    const unslotted = layerPresets().filter((preset) => preset.slot === slot && preset.path[0] === 'presets');
    unslotted.reverse().forEach(({ path }) => write([...layerPath(), ...path], undefined));
    for (const layer of selectedLayers()) write([...layer, slot], name);
  }
  await built();
  const preset = layerPresets().find((candidate) => candidate.slot === slot);
  select({ layer: selection().layer, preset: preset?.path });
  if (!preset || preview.problem) return;
  seek(preset.start * player.fps);
  play();
}

/** @param {PresetOutline} preset */
export function removePreset({ path, slot }) {
  if (project.isPreset) return;
  write([...layerPath(), ...(slot === 'clip' ? path.slice(0, 2) : path)], undefined);
  select({ layer: selection().layer });
}

/**
 * Whether the file holds the preset itself, under the names that the studio writes.
 * @param {Json | undefined} written
 */
function isEditable(written) {
  const isOurs = (/** @type {Json} */ track) =>
    isObject(track) &&
    valueAt(track, ['type']) !== undefined &&
    !Object.keys(track).some((name) => /^(b|Track)[A-Z]/.test(name));
  const isBareTrack = valueAt(written, ['type']) !== undefined || valueAt(written, ['track_type']) !== undefined;
  return isObject(written) && !isBareTrack && asList(valueAt(written, ['tracks'])).every(isOurs);
}

/**
 * @param {PresetOutline} preset
 * @param {Path} path From the preset.
 */
export function readPreset(preset, path) {
  const written = read([...layerPath(), ...preset.path]);
  return valueAt(isEditable(written) ? written : preset.source, path);
}

/**
 * Makes sure that the file holds the preset itself, and gives its path there.
 * @param {PresetOutline} preset
 */
export function inlinePreset(preset) {
  const path = [...layerPath(), ...preset.path];
  if (!isEditable(read(path))) {
    write(path, preset.source);
    if (preset.reference && isEditable(read(path))) toast(`This scene now has its own copy of ${presetName(preset)}.`);
  }
  return path;
}

/**
 * A field of the selected preset.
 * @param {Path} path
 * @param {() => Json | undefined} [fallback]
 * @returns {Binding}
 */
export function bindPreset(path, fallback) {
  const withPreset = (/** @type {(preset: PresetOutline) => Json | undefined | void} */ use) => {
    const preset = selectedPreset();
    return (preset && use(preset)) ?? undefined;
  };
  return {
    get: () => withPreset((preset) => readPreset(preset, path)),
    set: (value) => withPreset((preset) => write([...inlinePreset(preset), ...path], value)),
    fallback,
  };
}

/**
 * A parameter of the selected preset. One that is named stays named: `rise:distance=80`.
 * @param {string} name
 * @returns {Binding}
 */
export function bindParameter(name) {
  const parameter = () => selectedPreset()?.parameters.find((known) => known.name === name);
  const set = (/** @type {Json | undefined} */ value) => {
    const preset = selectedPreset();
    if (!preset) return;
    if (name === 'speed') releaseLength(preset);
    // In a reference, a comma outside brackets would start another parameter.
    if (!preset.reference || (parameter()?.type === 'text' && /[,()]/.test(String(value))))
      return setInline(preset, name, value);
    const others = preset.reference.arguments.filter(([other]) => !sameName(other, name));
    const pairs = [...others, ...(value === undefined ? [] : [[name, value]])].map((pair) => pair.join('='));
    write([...layerPath(), ...preset.path], [preset.reference.name, pairs.join(',')].filter(Boolean).join(':'));
  };
  return { get: () => parameter()?.value ?? parameter()?.default, set };
}

/**
 * A stretched entrance or exit takes its time at any speed, so setting the speed ends the stretch.
 * @param {PresetOutline} preset
 */
function releaseLength({ slot }) {
  const path = [...layerPath(), `${slot}_duration`];
  const seconds = read(path);
  if (seconds === undefined) return;
  write(path, undefined);
  toast(`The ${slot === 'in' ? 'entrance' : 'exit'} is no longer stretched to ${seconds} s, and follows its speed.`);
}

/**
 * Whether a parameter does anything. It stops when all values that named it have been replaced.
 * @param {PresetOutline} preset
 * @param {string} name
 */
export function isUsed(preset, name) {
  const mentions = JSON.stringify(readPreset(preset, []))?.match(/\$\w+/g) ?? [];
  return !readPreset(preset, ['parameters', name]) || mentions.some((mention) => sameName(mention.slice(1), name));
}

/**
 * Renames one of the selected preset's parameters, in all values that name it too.
 * @param {string} old
 * @param {string} name
 */
export function renameParameter(old, name) {
  const preset = selectedPreset();
  if (!preset || name === old) return;
  const root = inlinePreset(preset);
  const follow = (/** @type {Path} */ path) => {
    const value = read(path);
    if (Array.isArray(value)) value.forEach((_, index) => follow([...path, index]));
    else if (isObject(value)) Object.keys(value).forEach((field) => follow([...path, field]));
    else if (typeof value === 'string' && value.includes('$'))
      write(
        path,
        value.replace(/\$(\w+)/g, (mention, other) => (sameName(other, old) ? `$${name}` : mention)),
      );
  };
  rename([...root, 'parameters', old], name);
  follow(root);
}

/**
 * @param {PresetOutline} preset
 * @param {string} name
 * @param {Json | undefined} value
 */
function setInline(preset, name, value) {
  const root = inlinePreset(preset);
  if (read([...root, 'parameters', name])) return write([...root, 'parameters', name, 'value'], value);
  if (name !== 'unit' && name !== 'order') return write([...root, name], value);
  // A track keeps its own only if that departs on purpose from the default.
  const old = read([...root, 'defaults', name]);
  asList(read([...root, 'tracks'])).forEach((track, index) => {
    if (old === undefined || sameName(valueAt(track, [name]), old)) write([...root, 'tracks', index, name], undefined);
  });
  write([...root, 'defaults', name], value);
}
