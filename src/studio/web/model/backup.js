// Keeps unsaved work in the browser. Each tab has a backup of its own, which another takes over only once it has gone.
//
// A tab holds a lock while it lives. The lock's name has the server's token, so the tabs of an earlier run count as gone.

/** @typedef {{ text: string | null, version: string | null }} Contents Both are null while there is no file. */
/** @typedef {Source & { isEdited: boolean, base: Contents, time?: number }} Backup */
/** @typedef {Backup & { key: string, path: string }} Orphan The backup of a tab that has gone. */

const PREFIX = 'kinetype:';
/** How long a reloaded page waits for the one before it to let go of its lock. */
const HANDOVER_MS = 500;

/** @param {string} key */
const lockName = (key) => `${location.pathname} ${key}`;

/**
 * @param {string} key
 * @param {AbortSignal} [signal] Ends the wait for it.
 * @returns {Promise<boolean>} Whether this tab has the lock, which it then keeps.
 */
function hold(key, signal) {
  return new Promise((resolve) => {
    const keep = () => new Promise(() => resolve(true));
    navigator.locks.request(lockName(key), { signal }, keep).catch(() => resolve(false));
  });
}

/**
 * A browser may refuse storage, and what is stored may be of any shape.
 * @param {() => string | null} get
 * @returns {(Backup & { key?: string }) | undefined}
 */
function load(get) {
  try {
    const backup = JSON.parse(get() ?? '');
    return typeof backup.text === 'string' && typeof backup.stage === 'string' && backup.base ? backup : undefined;
  } catch {
    return undefined;
  }
}

/** The newest first. */
async function findOrphans() {
  const held = new Set((await navigator.locks.query()).held?.map(({ name }) => name));
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) && !held.has(lockName(key)));
  const orphans = keys.flatMap((key) => {
    const backup = load(() => localStorage.getItem(key));
    return backup?.isEdited ? [{ ...backup, key, path: key.slice(PREFIX.length).split('\n')[0] }] : [];
  });
  return orphans.sort((a, b) => (b.time ?? 0) - (a.time ?? 0));
}

/** @param {string} path The opened file's. */
export async function openBackups(path) {
  const shared = PREFIX + path;
  const own = load(() => sessionStorage.getItem(shared));
  // A duplicated tab has a copy of the session, and so finds its key taken.
  const key =
    own?.key && (await hold(own.key, AbortSignal.timeout(HANDOVER_MS))) ? own.key : `${shared}\n${crypto.randomUUID()}`;
  if (key !== own?.key) await hold(key);
  let kept = '';
  return {
    /** What this tab held before it was reloaded. */
    own,
    /** @type {Orphan[]} */
    orphans: await findOrphans().catch(() => []),
    /** The preview's settings, as any tab last had them. */
    stage: load(() => localStorage.getItem(`stage of ${shared}`))?.stage,

    /**
     * @param {Backup} backup
     * @returns {boolean} Whether the browser took it.
     */
    keep(backup) {
      const now = JSON.stringify(backup);
      if (now === kept) return true;
      try {
        const json = JSON.stringify({ ...backup, key, time: Date.now() });
        sessionStorage.setItem(shared, json);
        if (backup.isEdited) localStorage.setItem(key, json);
        else localStorage.removeItem(key);
        if (kept && JSON.parse(kept).stage !== backup.stage)
          localStorage.setItem(`stage of ${shared}`, JSON.stringify({ stage: backup.stage, text: '', base: {} }));
        kept = now;
        return true;
      } catch {
        return false;
      }
    },

    /** @param {Orphan} orphan */
    discard(orphan) {
      localStorage.removeItem(orphan.key);
      this.orphans = this.orphans.filter((other) => other !== orphan);
    },
  };
}
