// Deleting what is selected.

import { labelOf } from '../ui/wording.js';
import { removeKey } from './keys.js';
import { removeLayer } from './layers.js';
import { presetName, removePreset, selectedPreset } from './presets.js';
import { offerUndo, project } from './project.js';
import { selection } from './selection.js';
import { removeTrack, selectedTrack } from './tracks.js';

/** Removes the innermost thing that is selected, and says what that was. */
export function removeSelected() {
  if (!selection().preset) return removeLayer();
  const [before, name] = [project.source, removeFromPreset()];
  return project.source === before ? undefined : offerUndo(`Deleted ${name}.`);
}

/** Gives the name of what it has removed. */
function removeFromPreset() {
  const [{ track: index, key }, preset, track] = [selection(), selectedPreset(), selectedTrack()];
  if (preset && index === undefined) {
    removePreset(preset);
    return `the preset “${presetName(preset)}”`;
  }
  if (!track || index === undefined) return '';
  if (key !== undefined && (track.motion?.keys.length ?? 0) > 1) {
    removeKey(key);
    return 'the key';
  }
  removeTrack(index);
  return `the track “${track.options.name ?? labelOf(track.type)}”`;
}
