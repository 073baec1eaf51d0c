// Small files for the studio to open.

import { parse } from '../../../src/studio/web/json/parse.js';

export const SCENE = `{
  // The opening title.
  "$schema": "scene.schema.json",
  "size": [480, 270],
  "fps": 10,
  "layers": [
    {
      "text": "Hello", // as on the poster
      "style": { "Font Size": 80, "tab_size": 3 }
    }
  ]
}
`;

export const PRESET = `{
  "name": "mine",
  "defaults": { "duration": 1, "character_delay": 0.1 },
  "tracks": [
    // First it appears.
    { "type": "opacity", "keyframes": [{ "time": 0, "value": 0 }, { "time": 0.5, "value": 1 }] },
    { "type": "rotation", "from": 45, "to": 0 }
  ]
}
`;

/**
 * @param {string} text JSON with comments.
 * @returns {any}
 */
export function valueOf(text) {
  return parse(text)?.value;
}
