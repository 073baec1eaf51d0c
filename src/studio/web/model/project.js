// What is being edited. The file's text is the only truth: every control reads it and changes it.
//
// A preset is shown on a stage, which is a scene of one layer that is never saved. The rest of the page sees one
// scene either way, in which the preset lies at `PRESET_PLACE`.

import { moveItem, removeValue, setValue } from '../json/edit.js';
import { format } from '../json/format.js';
import { parse } from '../json/parse.js';
import { isObject, startsWith, valueAt } from '../json/values.js';
import { toast } from '../ui/toast.js';
import { changed } from './changes.js';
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
  history.record(next);
  reread();
}

export function endGesture() {
  history.endGesture();
}

export function undo() {
  history.undo();
  reread();
}

export function redo() {
  history.redo();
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
  return { text: project.source.text, stage: showsPreset ? project.source.stage : null };
}
