// The keys, and the dialog that lists them.

import { holdsTypedText, isComposing } from '../controls/line.js';
import { groupSelected, ungroupSelected } from '../model/arrange.js';
import { save } from '../model/file.js';
import { finishTyping } from '../model/gestures.js';
import { addKey } from '../model/keys.js';
import { duplicateLayer, selectAll } from '../model/layers.js';
import { player, seek, step, togglePlay, toggleRepeat } from '../model/player.js';
import { redo, undo } from '../model/project.js';
import { removeSelected } from '../model/removal.js';
import { select, selection, showTab, tabs } from '../model/selection.js';
import { openDialog } from '../ui/dialog.js';
import { h, takesText } from '../ui/dom.js';
import { focusRegion, selectFocused } from '../ui/focus.js';
import { openExport } from './export.js';

export const COMMAND = /Mac|iP/.test(navigator.platform) ? '⌘' : 'Ctrl';

const REGIONS = ['.start', '.form-panel', '.library', '.stage', '.inspector', '.timeline', '.top-bar'];

/** @type {Record<string, string>} */
const KEY_NAMES = { ' ': 'Space', ArrowLeft: '←', ArrowRight: '→', Backspace: 'Delete' };

/** @type {[label: string, keys: string[], action?: (event: KeyboardEvent) => unknown][]} Those with no action belong to what has the focus. */
const SHORTCUTS = [
  ['Play or pause', ['Space'], togglePlay],
  ['Previous frame', ['←', ','], () => step(-1)],
  ['Next frame', ['→', '.'], () => step(1)],
  ['Ten frames back', ['Shift ←'], () => step(-10)],
  ['Ten frames on', ['Shift →'], () => step(10)],
  ['First frame', ['Home'], () => seek(0)],
  ['Last frame', ['End'], () => step(player.frames)],
  ['Repeat or play once', ['L'], toggleRepeat],
  ['Add a key to the track', ['K'], addKeyHere],
  [
    'Delete what is selected',
    ['Delete'],
    (event) => !event.repeat && tabs.page === 'editor' && selectFocused() && removeSelected(),
  ],
  ['Select the layer', ['Escape'], () => select({ layer: selection().layer })],
  ['Duplicate the layer', [`${COMMAND} D`], duplicateLayer],
  ['Select all layers', [`${COMMAND} A`], selectAll],
  ['Group the layers', [`${COMMAND} G`], () => groupSelected('group')],
  ['Ungroup', [`${COMMAND} Shift G`], ungroupSelected],
  ['Presets or JSON', ['J'], () => showTab('library', tabs.library === 'json' ? 'presets' : 'json')],
  ['Undo', [`${COMMAND} Z`], () => travel(undo)],
  ['Redo', [`${COMMAND} Shift Z`, `${COMMAND} Y`], () => travel(redo)],
  ['Save', [`${COMMAND} S`], saveWhatIsTyped],
  ['Export', [`${COMMAND} E`], exportWhatIsTyped],
  ['Next panel', ['F6'], () => focusRegion(REGIONS, 1)],
  ['Previous panel', ['Shift F6'], () => focusRegion(REGIONS, -1)],
  ['Next row of the timeline', ['↓']],
  ['Move the row', ['Alt ↓']],
  ['Move the key', ['Alt →']],
  ['Move the layer into a group', ['Alt →']],
  ['Rename the layer', ['F2']],
  ['Nudge the layer on the canvas', ['↑']],
  ['Edit its text on the canvas', ['Enter']],
  ['Bind a field to a variable', ['Alt V']],
  ['These shortcuts', ['?'], openShortcuts],
];

/** @param {() => void} go An open picker would show a colour that is no longer there, so it closes. */
function travel(go) {
  for (const popover of document.querySelectorAll('.popover:popover-open'))
    if (popover instanceof HTMLElement) popover.hidePopover();
  go();
}

function addKeyHere() {
  if (document.activeElement?.matches('.track-row .row-label')) selectFocused();
  addKey(player.time);
}

function exportWhatIsTyped() {
  finishTyping();
  openExport();
}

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
  if (document.querySelector('dialog[open]')) return true;
  // Text that is not in the project has the browser's own undo.
  if (/ [ZY]$/.test(chord)) return holdsTypedText(target);
  if (document.querySelector('.popover:popover-open')) return true;
  if (takesText(target)) return / [AG]$/.test(chord) || (!chord.startsWith(COMMAND) && !chord.endsWith('F6'));
  return chord === 'Space' && target instanceof Element && target.matches('button, summary');
}

export function startShortcuts() {
  addEventListener('keydown', (event) => {
    const chord = chordOf(event);
    const action = SHORTCUTS.find(([, keys]) => keys.includes(chord))?.[2];
    if (!action || event.defaultPrevented || isComposing(event) || belongsToTarget(event, chord)) return;
    event.preventDefault();
    action(event);
  });
}

export function openShortcuts() {
  const rows = SHORTCUTS.map(([label, [keys]]) =>
    h('li', 'row', h('span', 'grow', label), ...keys.split(' ').map((key) => h('kbd', {}, key))),
  );
  openDialog('Shortcuts', h('ul', 'shortcuts', ...rows));
}
