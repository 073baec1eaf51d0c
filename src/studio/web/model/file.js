// Keeps the project in step with its file, and keeps unsaved work through a reload of the page.

import { confirm } from '../ui/dialog.js';
import { toast } from '../ui/toast.js';
import { explanation } from '../ui/wording.js';
import { Refusal, ask, isConflict, problemOf } from './api.js';
import { openBackups } from './backup.js';
import { changed, onChange } from './changes.js';
import { built, preview } from './preview.js';
import { BLANK, endGesture, offerUndo, open, project, replace } from './project.js';
import { tabs } from './selection.js';

/** @import { Backup, Contents, Orphan } from './backup.js' */

const POLL_MS = 400;

/** @type {{ name: string, path: string, contents: Contents }} */
const opened = await ask('GET', 'file');
const backups = await openBackups(opened.path);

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
  /** Whether another run of the studio has taken the place of the one that served this page. */
  isAbandoned: false,
  get isDeleted() {
    return base.version === null && base.text !== null;
  },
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
  const { own } = backups;
  open({ text: base.text ?? BLANK.text, stage: own?.stage ?? backups.stage ?? BLANK.stage });
  const isOurs = (/** @type {Orphan} */ { path }) => path === file.path;
  const isKnown = (/** @type {Orphan} */ { text }) => text === base.text || (own?.isEdited && text === own.text);
  backups.orphans.filter((each) => isOurs(each) && isKnown(each)).forEach((each) => backups.discard(each));
  const orphan = backups.orphans.find(isOurs);
  const wasDeleted = base.text === null && typeof own?.base.text === 'string';
  if (own && ((own.isEdited && own.text !== base.text) || wasDeleted)) restore(own, own.base);
  else if (orphan) adopt(orphan);
  onChange(backUp);
  poll();
}

/**
 * @param {Backup} backup
 * @param {Contents} from The contents that its edits started from.
 */
function restore({ text, stage }, from) {
  endGesture();
  replace({ text, stage });
  endGesture();
  base = from;
  if (latest.text === null) keepMine();
  if (!file.isDeleted) offerUndo('Your unsaved changes are back.');
}

/** The unsaved work of tabs that have gone: on this file, or for a new file on any beside it. */
export function orphans() {
  const folderOf = (/** @type {string} */ path) => path.replace(/[^/\\]*$/, '');
  const isNew = base.text === null && !file.isEdited;
  return backups.orphans.filter(({ path }) => (isNew ? folderOf(path) === folderOf(file.path) : path === file.path));
}

/** @param {Orphan} orphan Its text takes the place of the page's. */
export function adopt(orphan) {
  restore(orphan, orphan.path === file.path ? orphan.base : base);
  if (backUp()) discard(orphan);
}

/** @param {Orphan} orphan */
export function discard(orphan) {
  backups.discard(orphan);
  changed();
}

function backUp() {
  const isEdited = file.isEdited || file.isDeleted;
  const isKept = backups.keep({ ...project.source, isEdited, base });
  window.onbeforeunload = isKept || !isEdited ? null : (event) => event.preventDefault();
  return isKept;
}

async function poll() {
  const [marks, before] = [saveMarks, file.trouble?.message];
  try {
    const { contents } = await ask('GET', 'file');
    file.trouble = undefined;
    if (marks === saveMarks && marks % 2 === 0) notice(contents);
  } catch (error) {
    file.trouble = problemOf(error);
    file.isAbandoned = error instanceof Refusal && error.status === 403;
  }
  if (file.trouble?.message !== before) changed();
  if (!file.isAbandoned) setTimeout(poll, POLL_MS);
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
  // A template would replace the file that has appeared.
  if (tabs.page === 'start') tabs.page = 'editor';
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

/** Whether the text can be built, or the user wants it saved all the same. */
async function isFitToSave() {
  await built();
  if (!preview.problem || !file.isEdited || file.trouble) return true;
  const consequence = file.exists ? `Saving replaces ${file.name} with a file` : 'Saving makes a file';
  const words = [`${consequence} that cannot be rendered.`, explanation(preview.problem)];
  return confirm('Save with an error?', words, 'Save anyway', 'Keep editing');
}

/** Saves, unless the file holds a change that the user has not seen. */
export function save() {
  if (document.querySelector('dialog.question')) return saving;
  saving = saving.then(async () => {
    if (!(await isFitToSave())) return;
    saveMarks += 1;
    try {
      base = latest = await ask('PUT', 'file', { text: project.source.text, version: base.version });
    } catch (error) {
      const problem = problemOf(error);
      toast(isConflict(error) ? `Not saved: ${problem.message}.` : explanation(problem));
    }
    saveMarks += 1;
    changed();
  });
  return saving;
}
