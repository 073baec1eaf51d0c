// The keys, and the dialog that lists them.

import { save } from '../model/file.js';
import { finishTyping } from '../model/gestures.js';
import { duplicateLayer } from '../model/layers.js';
import { player, seek, step, togglePlay, toggleRepeat } from '../model/player.js';
import { redo, undo } from '../model/project.js';
import { select, selection, showTab, tabs } from '../model/selection.js';
import { addKey, removeSelected } from '../model/tracks.js';
import { openDialog } from '../ui/dialog.js';
import { h, takesText } from '../ui/dom.js';
import { openExport } from './export.js';

export const COMMAND = /Mac|iP/.test(navigator.platform) ? '⌘' : 'Ctrl';

/** @type {Record<string, string>} */
const KEY_NAMES = { ' ': 'Space', ArrowLeft: '←', ArrowRight: '→', Backspace: 'Delete' };

/** @type {[label: string, keys: string[], action: () => unknown][]} */
const SHORTCUTS = [
  ['Play or pause', ['Space'], togglePlay],
  ['Previous frame', ['←', ','], () => step(-1)],
  ['Next frame', ['→', '.'], () => step(1)],
  ['Ten frames back', ['Shift ←'], () => step(-10)],
  ['Ten frames on', ['Shift →'], () => step(10)],
  ['First frame', ['Home'], () => seek(0)],
  ['Last frame', ['End'], () => step(player.frames)],
  ['Repeat or play once', ['L'], toggleRepeat],
  ['Add a key to the track', ['K'], () => addKey(player.time)],
  ['Delete what is selected', ['Delete'], removeSelected],
  ['Select the layer', ['Escape'], () => select({ layer: selection().layer })],
  ['Duplicate the layer', [`${COMMAND} D`], duplicateLayer],
  ['Presets or JSON', ['J'], () => showTab('library', tabs.library === 'json' ? 'presets' : 'json')],
  ['Undo', [`${COMMAND} Z`], undo],
  ['Redo', [`${COMMAND} Shift Z`, `${COMMAND} Y`], redo],
  ['Save', [`${COMMAND} S`], saveWhatIsTyped],
  ['Export', [`${COMMAND} E`], openExport],
  ['These shortcuts', ['?'], openShortcuts],
];

function saveWhatIsTyped() {
  finishTyping();
  save();
}

/** @param {KeyboardEvent} event */
function chordOf({ key: typed, code, ctrlKey, metaKey, shiftKey }) {
  // On a keyboard of another script, a letter goes by its place.
  const key = /^Key/.test(code) && /[^ -~]/.test(typed) ? code.slice(-1) : typed;
  const name = KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  const isSymbol = /^[?,.]$/.test(name);
  return [(ctrlKey || metaKey) && COMMAND, shiftKey && !isSymbol && 'Shift', name].filter(Boolean).join(' ');
}

/**
 * Whether the key means something to the element that has the focus.
 * @param {KeyboardEvent} event
 * @param {string} chord
 */
function belongsToTarget({ target, altKey }, chord) {
  if (altKey) return true;
  // Left to the browser, this would offer to save the page itself.
  if (chord === `${COMMAND} S`) return false;
  if (document.querySelector('dialog[open], .popover')) return true;
  // A field of one line holds text that is not in the project yet, so it has its own undo.
  if (target instanceof HTMLInputElement && /[ZY]$/.test(chord)) return true;
  return takesText(target) ? !chord.startsWith(COMMAND) : target instanceof HTMLButtonElement && chord === 'Space';
}

export function startShortcuts() {
  addEventListener('keydown', (event) => {
    const chord = chordOf(event);
    const action = SHORTCUTS.find(([, keys]) => keys.includes(chord))?.[2];
    if (!action || belongsToTarget(event, chord)) return;
    event.preventDefault();
    action();
  });
}

export function openShortcuts() {
  const rows = SHORTCUTS.map(([label, [keys]]) =>
    h('li', 'row', h('span', 'grow', label), ...keys.split(' ').map((key) => h('kbd', {}, key))),
  );
  openDialog('Shortcuts', h('ul', 'shortcuts', ...rows));
}
