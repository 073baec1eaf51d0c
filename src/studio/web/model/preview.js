// Has the server build the scene whenever it changes. One request is under way at a time, and the newest text wins.

import { ask, problemOf } from './api.js';
import { changed, onChange } from './changes.js';
import { draft } from './project.js';
import { selection } from './selection.js';

export const preview = {
  /** @type {Outline | undefined} Of the last scene that could be built. */
  outline: undefined,
  /** @type {Problem | undefined} Why the present text cannot be built. */
  problem: undefined,
};

let asked = '';
/** @type {Promise<void> | undefined} */
let building;

const wanted = () => ({ draft: draft(), layer: selection().layer });

async function catchUp() {
  while (JSON.stringify(wanted()) !== asked) {
    const body = wanted();
    asked = JSON.stringify(body);
    try {
      preview.outline = await ask('POST', 'scenes', body);
      preview.problem = undefined;
    } catch (error) {
      preview.problem = problemOf(error);
    }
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

export function startPreview() {
  onChange(built);
  addEventListener('focus', rebuild);
}
