// Has the server build the scene whenever it changes. One request is under way at a time, and the newest text wins.

import { valueAt } from '../json/values.js';
import { ask, problemOf } from './api.js';
import { changed, onChange } from './changes.js';
import { draft } from './project.js';
import { layerPath } from './selection.js';
import { addressOf, splitAtLayer } from './tree.js';

/** How often the files that the scene names are looked at. */
const WATCH_MS = 700;

export const preview = {
  /** @type {Outline | undefined} Of the last scene that could be built. */
  outline: undefined,
  /** @type {Problem | undefined} Why the present text cannot be built. */
  problem: undefined,
  isBuilding: false,
};

let [asked, inputs] = ['', ''];
/** @type {Promise<void> | undefined} */
let building;

const wanted = () => ({ draft: draft(), layer: addressOf(layerPath()) });

async function catchUp() {
  while (JSON.stringify(wanted()) !== asked) {
    const body = wanted();
    [asked, preview.isBuilding] = [JSON.stringify(body), true];
    try {
      preview.outline = await ask('POST', 'scenes', body);
      [preview.problem, inputs] = [undefined, preview.outline?.inputs ?? ''];
    } catch (error) {
      preview.problem = problemOf(error);
    }
    preview.isBuilding = false;
    changed();
  }
}

/** Resolves once the outline or the problem is that of the present text. */
export function built() {
  building ??= catchUp().finally(() => (building = undefined));
  return building;
}

/** For when the text is the same, but the files that it names may not be. */
export function rebuild() {
  asked = '';
  return built();
}

/** Follows a preset, a picture or a font that another program changes. */
async function watchInputs() {
  const id = preview.outline?.id;
  const now =
    id === undefined || document.hidden ? inputs : await ask('GET', `scenes/${id}/inputs`).catch(() => inputs);
  if (now !== inputs && id === preview.outline?.id) {
    inputs = now;
    await rebuild();
  }
  setTimeout(watchInputs, WATCH_MS);
}

export function startPreview() {
  onChange(built);
  addEventListener('focus', rebuild);
  watchInputs();
}

/** @param {Path} layer */
export function outlineOf(layer) {
  const [top, ...inner] = addressOf(layer);
  return inner.reduce((group, index) => group?.children[index], preview.outline?.layers[top]);
}

/**
 * Whether the outline's presets and cells are those of this layer.
 * @param {Path} layer
 */
export function isOutlined(layer) {
  return String(preview.outline?.layer) === String(addressOf(layer));
}

/**
 * A field as the engine read it, with variables filled in and percentages in px.
 * @param {Path} path
 */
export function resolvedAt(path) {
  const [layer, rest] = splitAtLayer(path);
  return valueAt(layer ? outlineOf(layer)?.resolved : preview.outline?.settings, rest);
}
