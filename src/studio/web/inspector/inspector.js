// The panel on the right.

import { segments } from '../controls/choice.js';
import { layerCount } from '../model/layers.js';
import { project } from '../model/project.js';
import { bindTab, layerPath, selectedLayers, selection, tabs } from '../model/selection.js';
import { layerKind } from '../model/tree.js';
import { h } from '../ui/dom.js';
import { group, live, rebuilt } from '../ui/view.js';
import { designSections } from './design.js';
import { motionSections, motionShape } from './motion.js';
import { sceneSections } from './scene.js';
import { variantNote } from './variables.js';

const TABS = [
  { value: 'design', label: 'Design' },
  { value: 'motion', label: 'Motion' },
  { value: 'scene', label: 'Scene' },
];

export function inspector() {
  const layers = () => [layerPath(), selectedLayers().map((layer) => [layer, layerKind(layer)])];
  const shape = () => [
    tabs.inspector,
    project.isPreset,
    tabs.inspector !== 'scene' && layers(),
    tabs.inspector === 'motion' && motionShape(),
  ];
  const body = rebuilt('sections', shape, sections);
  let shownKind = '';
  // Like layers keep the place, so that one field can be compared or set in each.
  const scrolled = live(body.element, (element) => {
    const part = tabs.inspector === 'motion' && [selection().preset, selection().track];
    const kind = String([tabs.inspector, tabs.inspector !== 'scene' && selectedLayers().map(layerKind), part]);
    body.update();
    if (kind !== shownKind) element.scrollTop = 0;
    shownKind = kind;
  });
  return group('inspector', segments('Inspector', bindTab('inspector'), TABS, 'tabs'), variantNote(), scrolled);
}

function sections() {
  if (tabs.inspector !== 'scene' && layerCount() === 0)
    return [h('p', 'empty', 'Add a text, a shape or a picture with the tools over the preview.')];
  if (tabs.inspector === 'motion') return motionSections();
  const note =
    project.isPreset && h('p', 'about', 'Only for the preview and exports: the file holds the preset alone.');
  return [note, ...(tabs.inspector === 'scene' ? sceneSections() : designSections())];
}
