// What is being edited. The file's text is the only truth: every control reads it and changes it.
//
// A preset is shown on a stage, which is a scene of one layer that is never saved. The rest of the page sees one
// scene either way, in which the preset lies at `PRESET_PLACE`.

import { copyItem, insertValue, moveItem, moveValue, removeValue, renameField, setValue } from '../json/edit.js';
import { format } from '../json/format.js';
import { parse } from '../json/parse.js';
import { isObject, startsWith, valueAt } from '../json/values.js';
import { toast } from '../ui/toast.js';
import { changed, onChange } from './changes.js';
import { History } from './history.js';

export const PRESET_PLACE = ['layers', 0, 'presets'];

/** No scene has one of these. A dump of tracks may be a bare track, or a list of them. */
const PRESET_FIELDS = ['tracks', 'phase', 'parameters', 'defaults', 'type', 'track_type'];

const SAMPLE = { text: 'Make it move', style: { font_size: 180, font_weight: 700 } };
const CANVAS = { size: [1920, 1080], fps: 30 };

/** @type {Source} What a file holds before it exists. */
export const BLANK = {
  text: `${format({ version: 1, ...CANVAS, layers: [{ ...SAMPLE, in: 'rise', out: 'fade-out' }] })}\n`,
  stage: format({ ...CANVAS, layers: [SAMPLE] }),
};

/** The selection as it was last set, which undo and redo restore. Others read it through `selection.js`. */
export const cursor = { chosen: /** @type {Chosen} */ ({ layer: ['layers', 0] }) };

/** The variant that was last asked for. */
export const shown = { variant: /** @type {string | undefined} */ (undefined) };

/** The variant that the preview and exports show in the scene's place, while the scene has it. */
export function shownVariant() {
  return shown.variant !== undefined && isObject(read(['variants', shown.variant])) ? shown.variant : undefined;
}

/** @type {History<Source, Chosen>} */
let history = new History(BLANK);
/** @type {Json} The last that could be read. */
let scene = {};
let showsPreset = false;

export const project = {
  get source() {
    return history.present;
  },
  get isPreset() {
    return showsPreset;
  },
  get canUndo() {
    return history.canUndo;
  },
  get canRedo() {
    return history.canRedo;
  },
};

function reread() {
  const value = parse(project.source.text)?.value;
  if (typeof value === 'object' && value !== null) {
    const has = (/** @type {string} */ field) => valueAt(value, [field]) !== undefined;
    showsPreset = Array.isArray(value) || (!has('layers') && PRESET_FIELDS.some(has));
    scene = showsPreset ? JSON.parse(project.source.stage) : value;
    const layer = valueAt(scene, ['layers', 0]);
    if (showsPreset && isObject(layer)) layer.presets = value;
  }
  changed();
}

/** @param {Source} source */
export function open(source) {
  history = new History(source);
  reread();
}

/** @param {Partial<Source>} parts */
export function replace(parts) {
  const next = { ...project.source, ...parts };
  if (next.text === project.source.text && next.stage === project.source.stage) return;
  history.record(next, cursor.chosen);
  reread();
}

export function endGesture() {
  history.endGesture(cursor.chosen);
}

export function undo() {
  endGesture();
  cursor.chosen = history.undo() ?? cursor.chosen;
  reread();
}

/** @type {{ element: HTMLElement, source: Source } | undefined} */
let offer;
onChange(() => offer?.source !== project.source && offer?.element.remove());

/**
 * Says what the last step did, and offers to undo it until there is another.
 * @param {string} message
 */
export function offerUndo(message) {
  offerEdit(message, { label: 'Undo', run: undo });
}

/**
 * The offer is withdrawn at the next change, which could make it mean something else.
 * @param {string} message
 * @param {{ label: string, run: () => unknown }} action
 */
export function offerEdit(message, action) {
  offer = { element: toast(message, action), source: project.source };
}

export function redo() {
  cursor.chosen = history.redo() ?? cursor.chosen;
  reread();
}

/** @param {Path} path */
export function read(path) {
  return valueAt(scene, path);
}

/**
 * @param {Path} path
 * @param {Json | undefined} value Nothing removes it.
 */
export function write(path, value) {
  edit(path, (text, inner) => (value === undefined ? removeValue(text, inner) : setValue(text, inner, value)));
}

/**
 * @param {Path} list
 * @param {number} from
 * @param {number} to
 */
export function move(list, from, to) {
  edit(list, (text, inner) => moveItem(text, inner, from, to));
}

/**
 * Puts a new item into a list, before the one at `path`.
 * @param {Path} path
 * @param {Json} value
 */
export function insert(path, value) {
  edit(path, (text, inner) => insertValue(text, inner, value));
}

/**
 * Moves an item to before the one at `to`, in any list. Both paths are those before the move.
 * @param {Path} from
 * @param {Path} to
 */
export function moveTo(from, to) {
  edit(from, (text, inner) => moveValue(text, inner, to.slice(from.length - inner.length)));
}

/**
 * Copies an item, as it is written, to before the one at `to`.
 * @param {Path} from
 * @param {Path} to
 */
export function copyTo(from, to) {
  edit(from, (text, inner) => copyItem(text, inner, to.slice(from.length - inner.length)));
}

/**
 * @param {Path} path A field's.
 * @param {string} name
 */
export function rename(path, name) {
  edit(path, (text, inner) => renameField(text, inner, name));
}

/**
 * @param {Path} path
 * @param {(text: string, path: Path) => string} change
 */
function edit(path, change) {
  const { text, stage } = project.source;
  try {
    if (!showsPreset) replace({ text: change(text, path) });
    else if (startsWith(path, PRESET_PLACE)) replace({ text: change(text, path.slice(PRESET_PLACE.length)) });
    else replace({ stage: change(stage, path) });
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    toast(error.message);
  }
}

/**
 * @param {Path} path
 * @param {Json} [fallback]
 * @returns {Binding}
 */
export function bind(path, fallback) {
  return { get: () => read(path), set: (value) => write(path, value), fallback: () => fallback };
}

/** What the server needs to build the scene. */
export function draft() {
  return { text: project.source.text, stage: showsPreset ? project.source.stage : null, variant: shownVariant() };
}
