// In a small window, one panel at a time shows beside the preview. The others keep their place in the order of Tab,
// and come forward when they get the focus.

import { segments } from '../controls/choice.js';
import { bindTab, showTab, tabs } from '../model/selection.js';
import { live } from '../ui/view.js';

/** Each value is its panel's class. */
const PANELS = [
  { value: 'library', label: 'Library' },
  { value: 'inspector', label: 'Inspector' },
  { value: 'timeline', label: 'Timeline' },
];

export function panelSwitch() {
  addEventListener('focusin', ({ target }) => {
    const panel = PANELS.find(({ value }) => target instanceof Element && target.closest(`.${value}`));
    if (panel && panel.value !== tabs.panel) showTab('panel', panel.value);
  });
  const { element, update } = segments('Panel', bindTab('panel'), PANELS, 'segments panel-switch');
  return live(element, () => {
    if (document.body.dataset.panel !== tabs.panel) document.body.dataset.panel = tabs.panel;
    update();
  });
}
