// Tells the views that something has changed, once for any number of changes in a row.

/** @type {(() => void)[]} */
const listeners = [];
let isDue = false;

/** @param {() => void} listener */
export function onChange(listener) {
  listeners.push(listener);
}

export function changed() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    listeners.forEach((listener) => listener());
  });
}
