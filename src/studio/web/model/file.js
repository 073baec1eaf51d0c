// Keeps the project in step with its file, and keeps unsaved work through a reload of the page.

import { sentence } from '../ui/wording.js';
import { toast } from '../ui/toast.js';
import { ask, isConflict, problemOf } from './api.js';
import { changed, onChange } from './changes.js';
import { BLANK, endGesture, open, project, replace } from './project.js';

const POLL_MS = 400;

/** @typedef {{ text: string | null, version: string | null }} Contents Both are null while there is no file. */
/** @typedef {Source & { isEdited: boolean, base: Contents }} Backup */

/** @type {{ name: string, path: string, contents: Contents }} */
const opened = await ask('GET', 'file');
const storageKey = `kinetype:${opened.path}`;

/** The contents that the edits started from. */
let base = opened.contents;
/** The contents on the disk. */
let latest = base;
/** Counts the starts and the ends of saves, so that a poll that overlapped one is ignored. */
let saveMarks = 0;
let saving = Promise.resolve();

export const file = {
  name: opened.name,
  path: opened.path,
  /** @type {Problem | undefined} Why the file cannot be watched. */
  trouble: undefined,
  get exists() {
    return base.version !== null;
  },
  get isEdited() {
    return project.source.text !== (base.text ?? BLANK.text);
  },
  get hasConflict() {
    return latest.version !== base.version;
  },
};

export function startFile() {
  /** @type {Backup | null} */
  const backup = JSON.parse(sessionStorage.getItem(storageKey) ?? localStorage.getItem(storageKey) ?? 'null');
  const stage = backup?.stage ?? BLANK.stage;
  open({ text: base.text ?? BLANK.text, stage });
  if (backup?.isEdited && backup.text !== base.text) {
    replace({ text: backup.text });
    endGesture();
    base = backup.base;
    toast('Your unsaved changes are back.');
  }
  onChange(backUp);
  poll();
}

/** Each tab has its own backup. The last one also outlives its tab. */
function backUp() {
  /** @type {Backup} */
  const backup = { ...project.source, isEdited: file.isEdited, base };
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(storageKey, JSON.stringify(backup));
    window.onbeforeunload = null;
  } catch {
    for (const storage of [sessionStorage, localStorage]) storage.removeItem(storageKey);
    window.onbeforeunload = (event) => file.isEdited && event.preventDefault();
  }
}

async function poll() {
  const [marks, before] = [saveMarks, file.trouble?.message];
  try {
    const { contents } = await ask('GET', 'file');
    file.trouble = undefined;
    if (marks === saveMarks && marks % 2 === 0) notice(contents);
  } catch (error) {
    file.trouble = problemOf(error);
  }
  if (file.trouble?.message !== before) changed();
  setTimeout(poll, POLL_MS);
}

/** @param {Contents} contents */
function notice(contents) {
  const isNews = contents.version !== latest.version;
  latest = contents;
  if (file.hasConflict && (contents.text === null || contents.text === project.source.text)) keepMine();
  else if (file.hasConflict && !file.isEdited) takeTheirs();
  else if (isNews) changed();
}

/** Loads what is on the disk, as a step that can be undone. */
export function takeTheirs() {
  base = latest;
  endGesture();
  replace({ text: base.text ?? project.source.text });
  endGesture();
  changed();
}

/** Lets the next save replace what is on the disk now. */
export function keepMine() {
  // Some editors save by deleting the file first, which must not make the page's text count as edited.
  base = { text: latest.text ?? base.text, version: latest.version };
  changed();
}

/** Saves, unless the file holds a change that the user has not seen. */
export function save() {
  saving = saving.then(async () => {
    saveMarks += 1;
    try {
      base = latest = await ask('PUT', 'file', { text: project.source.text, version: base.version });
    } catch (error) {
      const { message, help } = problemOf(error);
      toast(isConflict(error) ? `Not saved: ${message}.` : sentence([message, help].filter(Boolean).join('; ')));
    }
    saveMarks += 1;
    changed();
  });
  return saving;
}
