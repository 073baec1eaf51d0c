// Notices where one gesture ends and the next begins, which is where undo steps.

import { takesText } from '../ui/dom.js';
import { endGesture } from './project.js';

/** A pause in typing that starts a new gesture. */
const TYPING_PAUSE_MS = 800;

/** Makes what has been typed into a field of one line count. */
export function finishTyping() {
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.dispatchEvent(new Event('change'));
}

export function startGestures() {
  let lastKeyAt = 0;
  const onKey = (/** @type {KeyboardEvent} */ { key, target, timeStamp }) => {
    if (key === 'Shift' || key === 'Alt') return;
    if (!takesText(target) || key === 'Enter' || timeStamp - lastKeyAt > TYPING_PAUSE_MS) endGesture();
    lastKeyAt = timeStamp;
  };
  const onPress = (/** @type {PointerEvent} */ { target }) => {
    // The press may select something else, which the typed value is not meant for.
    if (target !== document.activeElement) finishTyping();
    endGesture();
  };
  addEventListener('keydown', onKey, true);
  addEventListener('pointerdown', onPress, true);
  addEventListener('focusin', endGesture, true);
}
