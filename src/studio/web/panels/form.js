// A scene as a plain form: its variables, and a way to export it.

import { variableControl } from '../inspector/variable-controls.js';
import { read } from '../model/project.js';
import { showTab } from '../model/selection.js';
import { variableLabel, variableNames, variableType } from '../model/variables.js';
import { button } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { group, live, rebuilt } from '../ui/view.js';
import { openExport } from './export.js';

export function formPanel() {
  const describe = (/** @type {string} */ name) => read(['variables', name, 'description']);
  const shape = () => variableNames().map((name) => [name, variableType(name), variableLabel(name), describe(name)]);
  const entry = (/** @type {string} */ name) =>
    group(
      `entry entry-${variableType(name)}`,
      h('span', 'label', variableLabel(name)),
      variableControl(name, variableLabel(name)),
      Boolean(describe(name)) && h('span', 'muted', String(describe(name))),
    );
  const about = live(h('p', 'muted'), (element) => (element.textContent = String(read(['description']) ?? '')));
  return group(
    { class: 'form-panel', role: 'form', 'aria-label': 'Words and colours' },
    group(
      'form-body',
      group('form-head', h('h2', {}, 'Make it yours'), about),
      rebuilt('entries', shape, () =>
        variableNames().length > 0 ? variableNames().map(entry) : [h('p', 'muted', 'This scene has no variables.')],
      ),
    ),
    group(
      'form-actions',
      button('button', () => showTab('page', 'editor'), 'Edit the design'),
      button('button primary', openExport, icon('export'), 'Export…'),
    ),
  );
}
