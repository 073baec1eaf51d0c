// The presets in files beside the scene.

import { format } from '../json/format.js';
import { isObject, sameValue } from '../json/values.js';
import { ask } from './api.js';
import { changed } from './changes.js';
import { upload } from './media.js';
import { readPreset } from './presets.js';
import { endGesture, offerUndo, write } from './project.js';
import { layerPath } from './selection.js';

/** @type {{ all: Medium[] }} */
export const ownPresets = { all: [] };

export async function findOwnPresets() {
  /** @type {Medium[]} */
  const media = await ask('GET', 'media').catch(() => ownPresets.all);
  const all = media.filter(({ kind }) => kind === 'preset');
  if (sameValue(all, ownPresets.all)) return;
  ownPresets.all = all;
  changed();
}

/**
 * A preset that names no phase takes that of its slot, which a file has not. A phase is named as it is before `reverse`.
 * @param {PresetOutline} preset
 * @param {JsonObject} written
 */
function phaseOf({ slot }, { reverse }) {
  const turned = { in: 'out', out: 'in' }[String(slot)];
  return slot === 'clip' ? undefined : { phase: (reverse === true && turned) || slot };
}

/**
 * Saves one of the selected layer's presets as a file, which the layer then names.
 * @param {PresetOutline} preset
 * @param {string} name
 */
export async function savePreset(preset, name) {
  const [path, written] = [[...layerPath(), ...preset.path], readPreset(preset, [])];
  if (!isObject(written)) return;
  const stem = name.replace(/\.json$/i, '');
  const source = { ...phaseOf(preset, written), ...written, name: stem };
  const saved = await upload(new File([`${format(source)}\n`], `${stem}.json`));
  if (!saved) return;
  endGesture();
  write(path, saved.name);
  offerUndo(`Saved as ${saved.name}. It is now among the presets of each scene in this folder.`);
  await findOwnPresets();
}
