// The rows of layers and of their presets.

import { layerKind, layerName, moveLayer, removeLayer } from '../model/layers.js';
import { player } from '../model/player.js';
import { presetAt, presetName, removePreset, selectedPreset } from '../model/presets.js';
import { preview } from '../model/preview.js';
import { project, write } from '../model/project.js';
import { TRACK } from '../model/schema.js';
import { layerPath, select, selection } from '../model/selection.js';
import { addTrack } from '../model/tracks.js';
import { iconButton } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { openMenu } from '../ui/menu.js';
import { live, rebuilt } from '../ui/view.js';
import { round } from '../ui/wording.js';
import { onTimeDrag, place } from './axis.js';
import { timelineRow } from './row.js';

/**
 * @param {number} seconds
 * @param {number} leastFrames
 */
function onFrame(seconds, leastFrames) {
  return round(Math.max(Math.round(seconds * player.fps), leastFrames) / player.fps);
}

/** @param {number} index */
export function layerRow(index) {
  const outline = () => preview.outline?.layers[index] ?? { start: 0, end: 0, phases: [] };
  const choose = () => select({ layer: index });
  const edge = h('i', { class: 'edge edge-end', title: 'Drag to set the duration' });
  const bar = h('div', 'bar layer-bar timed', !project.isPreset && edge);
  onTimeDrag(bar, () => {
    const { start } = outline();
    choose();
    return project.isPreset
      ? undefined
      : (seconds) => write(['layers', index, 'start'], onFrame(start + seconds, 0) || undefined);
  });
  onTimeDrag(edge, () => {
    const { start, end } = outline();
    choose();
    return (seconds) => write(['layers', index, 'duration'], onFrame(end - start + seconds, 1));
  });
  const phase = (/** @type {LayerOutline['phases'][0]} */ { slot, start, end }) =>
    place(h('i', `phase timed slot-${slot}`), start, end);
  const remove = () => {
    choose();
    removeLayer();
  };
  return timelineRow({
    kind: 'layer-row',
    label: [
      icon(layerKind(index)),
      live(h('span', { class: 'grow', dir: 'auto' }), (name) => (name.textContent = layerName(index))),
      !project.isPreset && iconButton('trash', 'Delete the layer', remove),
    ],
    lane: [
      live(bar, () => place(bar, outline().start, outline().end)),
      rebuilt(
        '',
        () => outline().phases,
        () => outline().phases.map(phase),
      ),
    ],
    choose,
    isChosen: () => selection().layer === index && !selectedPreset(),
    moveTo: (to) => moveLayer(index, to),
  });
}

/** @param {PresetOutline} first As it is when the row is built. */
export function presetRow(first) {
  const { path, slot } = first;
  const preset = () => presetAt(path) ?? first;
  const choose = () => select({ layer: selection().layer, preset: path });
  const stretches = slot === 'in' || slot === 'out';
  const edge = h('i', { class: `edge edge-${slot === 'in' ? 'end' : 'start'}`, title: 'Drag to stretch' });
  const bar = h(
    'div',
    'bar preset-bar timed',
    h('span', 'grow', presetName(first)),
    stretches && !project.isPreset && edge,
  );
  onTimeDrag(bar, () => void choose());
  onTimeDrag(edge, () => {
    const { start, end } = preset();
    return (seconds) =>
      write([...layerPath(), `${slot}_duration`], onFrame(end - start + (slot === 'in' ? seconds : -seconds), 1));
  });
  const chooseType = (/** @type {HTMLElement} */ anchor) =>
    openMenu(anchor, TRACK.type.choices, (type) => {
      choose();
      addTrack(type);
    });
  return timelineRow({
    kind: `preset-row slot-${slot}`,
    label: [
      icon(slot),
      h('span', 'grow', presetName(first)),
      !project.isPreset && iconButton('trash', `Remove ${presetName(first)}`, () => removePreset(preset())),
      iconButton('plus', `Add a track to ${presetName(first)}`, chooseType),
    ],
    lane: [live(bar, () => place(bar, preset().start, preset().end))],
    choose,
    isChosen: () => selectedPreset() === preset() && selection().track === undefined,
  });
}
