// Where the layers are in the frame at the playhead.

import { ask } from './api.js';
import { changed } from './changes.js';
import { boundsOf, cornersOf } from './geometry.js';
import { onFrame, player } from './player.js';
import { built, preview } from './preview.js';
import { addressOf } from './tree.js';

/** While it plays, the boxes serve only to pick a layer. */
const PLAYING_MS = 300;

/** @type {LayerBox[]} */
let boxes = [];
let [asked, askedAt] = ['', 0];
/** @type {Promise<void> | undefined} */
let asking;
/** @type {(() => void)[]} */
const listeners = [];

const wanted = () => (preview.outline ? `scenes/${preview.outline.id}/frames/${player.frame}/boxes` : '');

async function catchUp() {
  while (wanted() !== asked && !(player.isPlaying && performance.now() - askedAt < PLAYING_MS)) {
    [asked, askedAt] = [wanted(), performance.now()];
    boxes = await ask('GET', asked).catch(() => boxes);
    listeners.forEach((listener) => listener());
    // Fields show what keys give at the playhead.
    if (boxes.some((box) => box.values)) changed();
  }
}

function refresh() {
  asking ??= catchUp().finally(() => (asking = undefined));
  return asking;
}

/** Resolves once the boxes are those of the present text and frame. */
export async function boxesSettled() {
  await built();
  await refresh();
  await refresh();
}

export function startBoxes() {
  onFrame(refresh);
}

/** @param {() => void} listener */
export function onBoxes(listener) {
  listeners.push(listener);
}

/** In the order of drawing. */
export function allBoxes() {
  return boxes;
}

/**
 * Of a repeated layer, that of the first copy which is seen.
 * @param {Path} layer
 */
export function boxOf(layer) {
  const address = String(addressOf(layer));
  const copies = boxes.filter((box) => String(box.layer) === address);
  return copies.find((box) => box.is_seen) ?? copies.at(0);
}

/**
 * What holds a box in the picture. An empty layer has none.
 * @param {LayerBox | undefined} box
 */
export function pictureBounds(box) {
  return box?.bounds ? boundsOf(cornersOf(box.bounds, box.transform)) : undefined;
}

/**
 * In the picture, of those that are not empty.
 * @param {Path[]} layers
 */
export function boundsOfLayers(layers) {
  return layers.map((layer) => pictureBounds(boxOf(layer))).filter((bounds) => bounds !== undefined);
}
