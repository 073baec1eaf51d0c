// The video that plays behind the preview. It is no part of the scene, so the browser remembers it for each file.

import { changed } from './changes.js';
import { file } from './file.js';

const key = `kinetype-reference:${file.path}`;

export const reference = { name: localStorage.getItem(key) ?? undefined };

/** @param {string} [name] That of a file beside the scene. */
export function showReference(name) {
  reference.name = name;
  if (name) localStorage.setItem(key, name);
  else localStorage.removeItem(key);
  changed();
}
