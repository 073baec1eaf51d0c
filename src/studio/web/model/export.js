// The server's one export. It outlives its dialog, and the page too.

import { ask, isConflict, problemOf } from './api.js';
import { changed } from './changes.js';

const POLL_MS = 100;

export const exporting = {
  /** @type {ExportStatus} */
  status: { state: 'idle' },
  /** Whether the last try found a file of that name, and waits to be told what to do. */
  isAsking: false,
  get isRunning() {
    return this.status.state === 'running';
  },
};

/** @param {ExportStatus} status */
export function showStatus(status, isAsking = false) {
  Object.assign(exporting, { status, isAsking });
  changed();
}

/** Follows the export to its end. */
async function follow() {
  try {
    while (exporting.isRunning) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      showStatus(await ask('GET', 'export'));
    }
  } catch (error) {
    showStatus({ state: 'failed', ...problemOf(error) });
  }
}

/** Takes up an export that another tab has started, or this one before it was reloaded. */
export async function findExport() {
  const status = await ask('GET', 'export').catch(() => undefined);
  if (status?.state !== 'running' || exporting.isRunning) return;
  showStatus(status);
  await follow();
}

/** @type {Promise<unknown>} A cancel must not overtake the start. */
let starting = Promise.resolve();

/** @param {object} order */
export async function startExport(order) {
  if (exporting.isRunning) return;
  showStatus({ state: 'running' });
  starting = ask('POST', 'export', order).then(showStatus, (error) =>
    showStatus({ state: 'failed', ...problemOf(error) }, isConflict(error)),
  );
  await starting;
  await (exporting.isRunning ? follow() : findExport());
}

export async function cancelExport() {
  await starting;
  // If the server has gone, the poll says so.
  await ask('DELETE', 'export').catch(() => {});
}
