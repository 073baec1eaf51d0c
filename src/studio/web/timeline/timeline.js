// The timeline: all layers, the selected layer's presets, and the selected preset's tracks.

import { onFrame, player } from '../model/player.js';
import { layerPresets, presetName, selectedPreset } from '../model/presets.js';
import { project } from '../model/project.js';
import { selection } from '../model/selection.js';
import { selectedTrack } from '../model/tracks.js';
import { openAddMenu } from '../stage/toolbar.js';
import { iconButton } from '../ui/buttons.js';
import { h, setVariables } from '../ui/dom.js';
import { onDrag } from '../ui/drag.js';
import { group, live, rebuilt, shownIf } from '../ui/view.js';
import { pan, place, revealPlayhead, ruler, scrubs, shownTime, timeAt, zoom } from './axis.js';
import { presetRow, treeRows, treeShape } from './layer-rows.js';
import { chartRow, trackRow } from './track-rows.js';

const ZOOM_STEP = 1.5;
/** In px. */
const LOWEST = 120;

export function timeline() {
  const playhead = h('i', 'playhead timed');
  const all = group(
    'timeline',
    resizer(),
    header(),
    rebuilt('rows', shape, rows),
    h('div', 'playhead-clip', h('div', 'lane', playhead)),
  );
  let shownFrame = player.frame;
  onFrame(() => {
    const hasMoved = player.frame !== shownFrame;
    shownFrame = player.frame;
    // Not under a held button, where the view would run away from the pointer.
    if (hasMoved && !all.element.matches(':active')) revealPlayhead();
    place(playhead, player.time);
  });
  let revealed = '';
  all.element.addEventListener('wheel', steer, { passive: false });
  return live(all.element, (element) => {
    setVariables(element, shownTime());
    all.update();
    const chosen = JSON.stringify([selection().layer, selection().preset, selection().track, layerPresets().length]);
    // Not under a held button, which would move what is being dragged.
    if (chosen === revealed || element.matches(':active')) return;
    revealed = chosen;
    const isPointedAt = element.querySelector('.timeline-row.chosen:hover');
    for (const row of isPointedAt ? [] : ['.chart-row', '.timeline-row.chosen'])
      element.querySelector(row)?.scrollIntoView({ block: 'nearest' });
  });
}

function header() {
  const add = iconButton('plus', 'Add a layer', openAddMenu);
  const ticks = ruler();
  const label = group(
    'row-label',
    h('h2', 'grow', 'Timeline'),
    iconButton('zoom-out', 'Zoom out', () => zoom(ZOOM_STEP, player.time)),
    iconButton('zoom-in', 'Zoom in', () => zoom(1 / ZOOM_STEP, player.time)),
    shownIf(
      () => !project.isPreset,
      live(add, () => {}),
    ),
  );
  return group(
    'timeline-row timeline-header',
    label,
    live(scrubs(h('div', 'lane-clip ruler', ticks.element)), ticks.update),
  );
}

function shape() {
  const presets = layerPresets().map((preset) => [preset.path, preset.slot, presetName(preset)]);
  const { layer, preset } = selection();
  return [project.isPreset, treeShape(), layer, presets, preset, selectedPreset()?.tracks.map(({ type }) => type)];
}

function rows() {
  const tracks = (/** @type {PresetOutline} */ preset) =>
    // The chart comes last, so that selecting a track neither moves nor replaces the row under the pointer.
    [...preset.tracks.map(trackRow), shownIf(() => Boolean(selectedTrack()?.motion), chartRow())];
  const presets = layerPresets().flatMap((preset) => [
    presetRow(preset),
    ...(preset === selectedPreset() ? tracks(preset) : []),
  ]);
  return treeRows(presets);
}

/**
 * A pinch, or the wheel with Ctrl, zooms. Scrolling sideways pans.
 * @param {WheelEvent} event
 */
function steer(event) {
  const sideways = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
  if (event.ctrlKey || event.metaKey) zoom(Math.exp(event.deltaY / 300), timeAt(event.clientX));
  else if (Math.abs(sideways) >= Math.abs(event.deltaY)) pan(sideways);
  else return;
  event.preventDefault();
}

function resizer() {
  const element = h('div', 'resizer');
  onDrag(element, () => {
    const start = element.parentElement?.clientHeight ?? LOWEST;
    const heightAt = (/** @type {number} */ dy) => Math.min(Math.max(start - dy, LOWEST), innerHeight * 0.7);
    return { move: (_dx, dy) => setVariables(document.body, { 'timeline-height': `${heightAt(dy)}px` }) };
  });
  return element;
}
