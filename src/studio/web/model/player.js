// The playhead. It keeps to the clock, so a slow scene drops frames and does not slow down.

import { changed, onChange } from './changes.js';
import { preview } from './preview.js';

/** Seconds for which a scene that does not loop rests on its last frame, before it is played again. */
const REST = 0.4;

export const player = {
  frame: 0,
  isPlaying: false,
  repeats: true,
  get frames() {
    return preview.outline?.frames ?? 1;
  },
  get fps() {
    return preview.outline?.fps ?? 30;
  },
  get time() {
    return this.frame / this.fps;
  },
};

/** @type {(() => void)[]} */
const listeners = [];
/** In frames, with their fraction. It runs past the last frame during the rest. */
let position = 0;
let nextTick = 0;

/** @param {() => void} listener Called when the playhead moves, and on any other change. */
export function onFrame(listener) {
  listeners.push(listener);
  onChange(listener);
}

/** @param {number} frame */
function show(frame) {
  const next = Math.max(0, Math.min(Math.floor(frame), player.frames - 1));
  if (next === player.frame) return;
  player.frame = next;
  listeners.forEach((listener) => listener());
}

/** @param {number} frame */
export function seek(frame) {
  show(Math.round(frame));
  position = player.frame;
}

/** @param {number} frames */
export function step(frames) {
  pause();
  seek(player.frame + frames);
}

/** @param {number} [before] The time of the last tick, in ms. */
function tick(before) {
  nextTick = requestAnimationFrame((now) => {
    position += ((now - (before ?? now)) / 1000) * player.fps;
    if (player.repeats) position %= player.frames + (preview.outline?.is_loop ? 0 : REST * player.fps);
    show(position);
    if (player.repeats || position < player.frames) tick(now);
    else pause();
  });
}

export function play() {
  if (player.isPlaying) return;
  if (player.frame === player.frames - 1) seek(0);
  player.isPlaying = true;
  tick();
  changed();
}

export function pause() {
  cancelAnimationFrame(nextTick);
  player.isPlaying = false;
  position = player.frame;
  changed();
}

export function togglePlay() {
  (player.isPlaying ? pause : play)();
}

export function toggleRepeat() {
  player.repeats = !player.repeats;
  changed();
}

/** The first scene opens on its finished entrance, and a scene that gets shorter takes the playhead with it. */
export function startPlayer() {
  let hasOpened = false;
  onChange(() => {
    if (!preview.outline) return;
    if (!hasOpened) seek(Math.ceil(preview.outline.still_time * player.fps));
    else if (player.frame >= player.frames) seek(player.frames - 1);
    hasOpened = true;
  });
}
