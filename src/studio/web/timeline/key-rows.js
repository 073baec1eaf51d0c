// The rows of a layer's keys, of the camera's, and of the sound.

import { KEYED_HINTS } from '../inspector/keyed.js';
import { revealControl } from '../inspector/reveal.js';
import { changed } from '../model/changes.js';
import { KEYED, cameraKeys, keyAtPlayhead, layerKeys } from '../model/layer-keys.js';
import { pause, player, seek } from '../model/player.js';
import { preview, resolvedAt } from '../model/preview.js';
import { offerUndo } from '../model/project.js';
import { select, selectedLayers, showTab } from '../model/selection.js';
import { inWholeFrames } from '../model/timing.js';
import { listening } from '../stage/reference-video.js';
import { iconButton } from '../ui/buttons.js';
import { fill, h, setAttributes, svg } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { live, rebuilt } from '../ui/view.js';
import { round } from '../ui/wording.js';
import { onTimeDrag, place, timeAt } from './axis.js';
import { timelineRow } from './row.js';

/** @import { KeyList } from '../model/layer-keys.js' */

/** @param {Path} layer */
export function keyedFields(layer) {
  return Object.keys(KEYED).filter((field) => layerKeys(layer, field).keys().length > 0);
}

/**
 * @param {Path} layer
 * @param {string} field
 */
export function keyRow(layer, field) {
  const choose = () => {
    select({ layer });
    showTab('inspector', 'design');
  };
  return keysRow(KEYED_HINTS[field].label, 'key', layerKeys(layer, field), choose);
}

const showCamera = () => revealControl('scene', 'Camera', '.current');

export function cameraRow() {
  return keysRow('Camera', 'video', cameraKeys(selectedLayers), showCamera);
}

/** It frames the selected layers. */
export function addCameraKey() {
  cameraKeys(selectedLayers).add(player.time);
  showCamera();
}

/**
 * @param {string} label
 * @param {import('../ui/icons.js').IconName} name
 * @param {KeyList} list
 * @param {() => void} choose Shows its controls.
 */
function keysRow(label, name, list, choose) {
  const marks = () => list.keys().map((_, index) => keyMark(label, list, index, choose));
  const row = timelineRow({
    kind: `keys-row ${name}-row`,
    label: [
      icon(name),
      h('span', 'grow', label),
      iconButton('plus', `Add a key to ${label}`, () => list.add(player.time)),
    ],
    lane: [rebuilt('', () => list.keys().length, marks)],
    choose,
    isChosen: () => false,
  });
  row.element.lastElementChild?.addEventListener('dblclick', (event) => {
    if (event instanceof MouseEvent && event.target instanceof Element && !event.target.closest('.key'))
      list.add(inWholeFrames(timeAt(event.clientX), 0));
  });
  // Delete on the row's name is not meant for the layer.
  row.element.addEventListener('keydown', (event) => /^(Delete|Backspace)$/.test(event.key) && event.preventDefault());
  return row;
}

/**
 * @param {string} label
 * @param {KeyList} list
 * @param {number} index
 * @param {() => void} choose
 */
function keyMark(label, list, index, choose) {
  const element = h('i', {
    class: 'key timed',
    tabindex: 0,
    role: 'button',
    'aria-label': `${label} key ${index + 1}`,
  });
  const time = () => list.timeOf(index) ?? 0;
  const visit = () => {
    pause();
    seek(time() * player.fps);
  };
  const moveTo = (/** @type {number} */ seconds) => {
    list.move(index, inWholeFrames(seconds, 0));
    visit();
  };
  onTimeDrag(element, () => {
    const start = time();
    visit();
    choose();
    return (seconds) => moveTo(start + seconds);
  });
  element.addEventListener('keydown', (event) => {
    const frames = event.altKey && { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (frames) moveTo(time() + (frames * (event.shiftKey ? 10 : 1)) / player.fps);
    else if (event.key === 'Enter') [visit, choose].forEach((act) => act());
    else if (event.key === 'Delete' || event.key === 'Backspace') {
      list.remove(index);
      offerUndo('Deleted the key.');
    } else return;
    event.preventDefault();
  });
  return live(element, () => {
    place(element, time()).hidden = list.timeOf(index) === undefined;
    element.classList.toggle('chosen', !player.isPlaying && keyAtPlayhead(list) === index);
    element.title = `${round(time())} s`;
  });
}

export function soundRow() {
  const [levels, beats] = [svg('path', { class: 'levels' }), svg('path', { class: 'beats' })];
  const picture = svg('svg', { viewBox: '0 -100 1 200', preserveAspectRatio: 'none' }, beats, levels);
  const wave = h(
    'div',
    { class: 'waveform timed', role: 'img', 'aria-label': 'The sound’s waveform and beats' },
    picture,
  );
  const draw = () => {
    const { duration = 0, levels: all = [], beats: times = [] } = preview.outline?.sound ?? {};
    const edge = (/** @type {number} */ sign) =>
      all.map((level, index) => `${round((index + 0.5) / all.length, 5)} ${sign * level}`);
    setAttributes(levels, { d: `M0 0L${[...edge(-1), '1 0', ...edge(1).reverse()].join('L')}Z` });
    setAttributes(beats, { d: times.map((time) => `M${round(time / duration, 5)} -100v200`).join('') });
    return [place(wave, 0, duration)];
  };
  const toggle = () => {
    listening.isMuted = !listening.isMuted;
    changed();
  };
  const mute = live(iconButton('sound', 'Mute the sound', toggle), (element) => {
    if (element.ariaPressed === `${listening.isMuted}`) return;
    fill(element, icon(listening.isMuted ? 'silent' : 'sound')).ariaPressed = `${listening.isMuted}`;
  });
  const name = live(h('span', 'grow'), (element) => (element.textContent = String(resolvedAt(['audio']) ?? '')));
  const row = timelineRow({
    kind: 'sound-row',
    label: [icon('sound'), name, mute],
    lane: [rebuilt('', () => preview.outline?.sound, draw)],
    choose: () => showTab('inspector', 'scene'),
    isChosen: () => false,
  });
  row.element.addEventListener('keydown', (event) => /^(Delete|Backspace)$/.test(event.key) && event.preventDefault());
  return row;
}
