// The rows of tracks: their curves and keys, and the chart of when each character runs.

import { addKey, moveKey, shownKey } from '../model/keys.js';
import { player } from '../model/player.js';
import { selectedPreset } from '../model/presets.js';
import { removeSelected } from '../model/removal.js';
import { select, selection } from '../model/selection.js';
import { bindTrack, moveTrack, selectedTrack, toggleTrack } from '../model/tracks.js';
import { iconButton } from '../ui/buttons.js';
import { fill, h, setVariables, svg } from '../ui/dom.js';
import { selectable } from '../ui/focus.js';
import { icon } from '../ui/icons.js';
import { plot } from '../ui/plot.js';
import { live, rebuilt } from '../ui/view.js';
import { labelOf, round } from '../ui/wording.js';
import { onTimeDrag, place, timeAt } from './axis.js';
import { timelineRow } from './row.js';

/** The most bars of the chart that have room for their text. */
const MOST_LABELLED = 16;

/**
 * @param {TrackOutline} first As it is when the row is built.
 * @param {number} index
 */
export function trackRow(first, index) {
  const track = () => selectedPreset()?.tracks[index] ?? first;
  const choose = () => select({ ...selection(), track: index, key: undefined });
  const mute = live(
    iconButton('shown', `Mute ${labelOf(first.type)}`, () => toggleTrack(index)),
    (element) => {
      const isMuted = `${track().options.enabled === false}`;
      if (element.ariaPressed !== isMuted)
        fill(element, icon(isMuted === 'true' ? 'muted' : 'shown')).ariaPressed = isMuted;
    },
  );
  const name = live(
    h('span', 'grow'),
    (element) => (element.textContent = String(track().options.name ?? labelOf(first.type))),
  );
  const keys = () => track().motion?.keys.map((_, key) => keyMark(track, index, key)) ?? [];
  const remove = () => {
    choose();
    removeSelected();
  };
  const row = timelineRow({
    kind: `track-row slot-${selectedPreset()?.slot}`,
    label: [name, iconButton('trash', `Delete ${labelOf(first.type)}`, remove), mute],
    lane: [trackBar(track, choose), rebuilt('', () => track().motion?.keys.length, keys)],
    choose,
    isChosen: () => selection().track === index,
    holdsChoice: () => selection().key !== undefined,
    moveTo(to) {
      moveTrack(index, to);
      // Rows of one type are not built again, so the focus must go along.
      const label = document.querySelectorAll('.track-row .row-label')[to];
      if (label instanceof HTMLElement) label.focus();
    },
  });
  row.element.lastElementChild?.addEventListener('dblclick', (event) => {
    if (!(event instanceof MouseEvent) || (event.target instanceof Element && event.target.closest('.key'))) return;
    choose();
    addKey(timeAt(event.clientX));
  });
  return row;
}

/**
 * The first unit's run, with its curve, and behind it the time until the last unit ends.
 * @param {() => TrackOutline} track
 * @param {() => void} choose
 */
function trackBar(track, choose) {
  const curve = svg('path');
  const bar = h('div', 'bar track-bar timed', svg('svg', { viewBox: '0 0 1 1', preserveAspectRatio: 'none' }, curve));
  const stagger = h('div', 'stagger timed');
  onTimeDrag(bar, () => {
    const { motion, options } = track();
    choose();
    return (seconds) =>
      bindTrack('start_time').set(
        round(Math.max(0, Number(options.start_time ?? 0) + seconds / (motion?.rate || 1)), 2),
      );
  });
  return live(h('div', {}, stagger, bar), (element) => {
    const { motion } = track();
    element.hidden = !motion;
    if (!motion) return;
    const times = [motion.origin, ...motion.runs.flatMap((run) => run.times ?? [])];
    place(stagger, Math.min(...times), Math.max(...times));
    place(bar, motion.origin, motion.origin + motion.duration * motion.rate);
    curve.setAttribute(
      'd',
      motion.curves.map((samples) => plot(motion.rate < 0 ? samples.toReversed() : samples)).join(''),
    );
  });
}

/**
 * @param {() => TrackOutline} track
 * @param {number} trackIndex
 * @param {number} index
 */
function keyMark(track, trackIndex, index) {
  const element = h('i', { class: 'key timed', role: 'button', 'aria-label': `Key ${index + 1}`, 'data-key': index });
  const choose = () => select({ ...selection(), track: trackIndex, key: index });
  selectable(element, { choose, isChosen: () => selection().track === trackIndex && selection().key === index });
  const begin = () => {
    const { motion } = track();
    choose();
    if (!motion) return undefined;
    const { time } = motion.keys[index];
    // It stays between its neighbours, so that the file keeps its keys in order.
    const others = motion.keys.map((key) => key.time);
    const earliest = Math.max(0, ...others.slice(0, index).filter((other) => other <= time));
    const latest = Math.min(...others.slice(index + 1).filter((other) => other >= time));
    return (/** @type {number} */ seconds) =>
      moveKey(index, Math.min(Math.max(round(time + seconds / (motion.rate || 1), 2), earliest), latest));
  };
  onTimeDrag(element, begin);
  element.addEventListener('keydown', (event) => {
    const frames = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!frames || !event.altKey) return;
    event.preventDefault();
    begin()?.((frames * (event.shiftKey ? 10 : 1)) / player.fps);
  });
  return live(element, () => {
    const { motion } = track();
    if (!motion?.keys[index]) return;
    place(element, motion.origin + motion.keys[index].time * motion.rate);
    element.classList.toggle('chosen', selection().track === trackIndex && shownKey() === index);
    element.tabIndex = selection().track === trackIndex ? 0 : -1;
    element.title = `${round(motion.keys[index].time)} s`;
  });
}

/** When each unit of the selected track runs. */
export function chartRow() {
  const runs = () => selectedTrack()?.motion?.runs ?? [];
  const bar = (/** @type {TrackMotion['runs'][0]} */ { text, times }) =>
    h('div', 'run', times && place(h('i', 'timed', runs().length <= MOST_LABELLED && h('span', {}, text)), ...times));
  const chart = rebuilt({ class: 'chart', role: 'img', 'aria-label': 'When each character runs' }, runs, () => {
    setVariables(chart.element, { runs: runs().length });
    return runs().map(bar);
  });
  return timelineRow({
    kind: `chart-row slot-${selectedPreset()?.slot}`,
    label: [h('span', 'grow', 'When each runs')],
    lane: [chart],
    choose: () => select({ ...selection(), key: undefined }),
    isChosen: () => false,
  });
}
