// Controls for a preset's pieces and copies.

import { colorField } from '../controls/color.js';
import { asList, isObject, valueAt } from '../json/values.js';
import { bindPreset } from '../model/presets.js';
import { PRESET, TRACK } from '../model/schema.js';
import { startOf } from '../model/tracks.js';
import { h } from '../ui/dom.js';
import { openMenu } from '../ui/menu.js';
import { group, shownIf } from '../ui/view.js';
import { labelOf } from '../ui/wording.js';
import { form, partOf, row, section, valueSwitch } from './fields.js';
import { HINTS, SECONDS } from './hints.js';
import { itemBlock, listRows } from './lists.js';
import { valueRows } from './values.js';

/** @import { Hint } from './hints.js' */

const SHARE = { step: 0.01, min: 0, max: 1 };

/** @type {Record<string, Hint>} */
const PIECE_HINTS = {
  shape: { usual: 'shards' },
  size: { unit: 'em', step: 0.01, min: 0.005, from: 0.2 },
  aspect: { step: 0.05, min: 0.05, usual: 1 },
  irregularity: { ...SHARE, usual: 0 },
  stagger: { ...SECONDS, usual: 0 },
  order: { usual: 'forward' },
  direction: HINTS.angle,
  jitter: { ...SHARE, usual: 0 },
  gravity: { letters: 'XY', step: 10, usual: [0, 0] },
};

/** @type {Record<string, Hint>} */
const COPY_HINTS = {
  look: { usual: 'fill' },
  count: { min: 1, max: 64, usual: 1 },
  delay: { unit: 's', step: 0.005, usual: 0 },
  opacity: { ...SHARE, letters: ' →', usual: [1, 1] },
  width: { unit: 'em', step: 0.005, min: 0, from: 0.015 },
  share: { ...SHARE, usual: 1 },
};

/** A set that is seen at once on any preset that moves. */
const FIRST_COPIES = { count: 4, delay: 0.04, colors: ['#4cc9f0'], opacity: [0.7, 0.15] };

export function piecesSection() {
  const pieces = bindPreset(['pieces']);
  const isOn = () => isObject(pieces.get());
  const fields = form(PRESET.pieces.fields, (name) => bindPreset(['pieces', name]), PIECE_HINTS);
  const shape = () => partOf(pieces, 'shape').get();
  const toggle = valueSwitch('Cut into pieces', pieces, isOn, { shape: 'shards', stagger: 0.3, order: 'random' });
  const rows = group(
    'stack',
    ...fields.rows('shape', 'size'),
    shownIf(() => shape() === 'grid', fields.row('aspect')),
    shownIf(() => shape() === 'grid' || shape() === 'slices', group('stack', ...fields.rows('angle', 'irregularity'))),
    ...fields.rest(),
  );
  return section('Pieces', [row('Cut', toggle, PRESET.pieces.description), shownIf(isOn, rows)], { open: isOn() });
}

export function copiesSection() {
  const copies = bindPreset(['copies']);
  const sets = listRows(copies, {
    noun: 'set of copies',
    item: (set, index, remove) => itemBlock(`Copies ${index + 1}`, remove, setRows(set)),
    make: (_, add) => add(FIRST_COPIES),
  });
  return section('Copies', [sets], { open: asList(copies.get()).length > 0 });
}

/** @param {Binding} set */
function setRows(set) {
  const look = () => partOf(set, 'look').get();
  const above = { ...partOf(set, 'above'), fallback: () => look() === 'channels' || look() === 'glint' };
  const fields = form(PRESET.copies.fields, (name) => (name === 'above' ? above : partOf(set, name)), COPY_HINTS);
  const colors = listRows(fields.binding('colors'), {
    noun: 'colour',
    item: (color, index, remove) =>
      row(`Colour ${index + 1}`, group('row', colorField(`Colour ${index + 1}`, color), remove)),
    make: (_, add) => add('#f368e0'),
  });
  const tracks = listRows(fields.binding('tracks'), {
    noun: 'step from copy to copy',
    shape: (track) => [valueAt(track, ['type']), valuePaths(track)],
    item: stepRows,
    make: (anchor, add) => openMenu(anchor, TRACK.type.choices, (type) => add({ type, value: stepOf(type) })),
  });
  return [
    ...fields.rows('look', 'count', 'delay', 'opacity'),
    shownIf(() => look() === 'outline' || look() === 'glint', fields.row('width')),
    ...fields.rest(),
    colors,
    tracks,
  ];
}

/** @param {string} type It adds up from copy to copy, so it is small. */
function stepOf(type) {
  return { translation: [6, 6], scale: 1.05, rotation: 4, blur: 1, opacity: 0.5 }[type] ?? startOf(type);
}

/**
 * Where a track has its values.
 * @param {Json | undefined} track
 * @returns {Path[]}
 */
function valuePaths(track) {
  const keys = asList(valueAt(track, ['keyframes'])).map((_, index) => ['keyframes', index, 'value']);
  return [...keys, ...[['from'], ['to'], ['value']].filter((path) => valueAt(track, path) !== undefined)];
}

/**
 * One of a set's own tracks.
 * @param {Binding} track
 * @param {number} _index
 * @param {HTMLElement} remove
 */
function stepRows(track, _index, remove) {
  const [type, paths] = [String(valueAt(track.get(), ['type'])), valuePaths(track.get())];
  const rows = paths.flatMap((path) => [
    paths.length > 1 && h('p', 'note', path.length > 1 ? `Key ${Number(path[1]) + 1}` : labelOf(String(path[0]))),
    valueRows(type, path.reduce(partOf, track)),
  ]);
  return itemBlock(labelOf(type), remove, rows);
}
