// A video behind the preview, and the scene's sound. Both keep to the playhead.

import { request } from '../model/api.js';
import { onFrame, player } from '../model/player.js';
import { resolvedAt } from '../model/preview.js';
import { reference, showReference } from '../model/reference.js';
import { h } from '../ui/dom.js';
import { toast } from '../ui/toast.js';
import { live } from '../ui/view.js';

/** Seconds by which a playing medium may be off before it is brought back, which can be heard. */
const DRIFT = 0.25;

export const listening = { isMuted: false };

/**
 * Gives what has an element play a file beside the scene, from a second of it on.
 * @param {HTMLMediaElement} element
 * @param {(name: string) => void} fail
 */
function follower(element, fail) {
  /** @type {string | undefined} */
  let shown;
  const load = async (/** @type {string | undefined} */ name) => {
    shown = name;
    URL.revokeObjectURL(element.src);
    element.removeAttribute('src');
    element.load();
    if (!name) return;
    try {
      const blob = await (await request('GET', `media/${encodeURIComponent(name)}`)).blob();
      if (name === shown) element.src = URL.createObjectURL(blob.slice(0, blob.size, ''));
    } catch {
      fail(name);
    }
  };
  element.addEventListener('error', () => shown && fail(shown));
  return (/** @type {string | undefined} */ name, start = 0) => {
    if (name !== shown) load(name);
    if (element.readyState === 0) return;
    // The middle of a frame is surely in that frame.
    const time = Math.min(start + player.time + 0.5 / player.fps, element.duration);
    const runs = player.isPlaying && time < element.duration && player.frame < player.frames - 1;
    if (Math.abs(element.currentTime - time) > (runs ? DRIFT : 0.001)) element.currentTime = time;
    if (!runs) element.pause();
    else if (element.paused) element.play().catch(() => {});
  };
}

export function referenceVideo() {
  const [video, audio] = [h('video', { class: 'reference', playsinline: true, 'aria-hidden': 'true' }), h('audio')];
  video.muted = true;
  const followVideo = follower(video, (name) => {
    toast(`This browser cannot play ${name}. An MP4 with H.264, or a WebM, will do.`);
    showReference();
  });
  // A sound that the browser cannot play is still drawn, followed and exported.
  const followSound = follower(audio, () => {});
  const follow = () => {
    const sound = resolvedAt(['audio']);
    followVideo(reference.name);
    followSound(typeof sound === 'string' ? sound : undefined, Number(resolvedAt(['audio_start']) ?? 0));
    [video.hidden, audio.muted] = [!reference.name, listening.isMuted];
  };
  for (const element of [video, audio]) element.addEventListener('loadedmetadata', follow);
  onFrame(follow);
  return live(h('div', {}, video, audio), () => {});
}
