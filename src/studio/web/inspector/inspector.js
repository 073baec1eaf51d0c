// The panel on the right.

import { segments } from '../controls/choice.js';
import { layerCount, layerKind } from '../model/layers.js';
import { project } from '../model/project.js';
import { bindTab, selection, tabs } from '../model/selection.js';
import { h } from '../ui/dom.js';
import { group, rebuilt } from '../ui/view.js';
import { designSections } from './design.js';
import { motionSections, motionShape } from './motion.js';
import { sceneSections } from './scene.js';

const TABS = [
  { value: 'design', label: 'Design' },
  { value: 'motion', label: 'Motion' },
  { value: 'scene', label: 'Scene' },
];

export function inspector() {
  const shape = () => {
    const { layer } = selection();
    return [
      tabs.inspector,
      project.isPreset,
      layerCount() > 0,
      layer,
      layerKind(layer),
      tabs.inspector === 'motion' && motionShape(),
    ];
  };
  return group(
    'inspector',
    segments('Inspector', bindTab('inspector'), TABS, 'tabs'),
    rebuilt('sections', shape, sections),
  );
}

function sections() {
  if (tabs.inspector !== 'scene' && layerCount() === 0) return [h('p', 'empty', 'Add a layer in the timeline.')];
  if (tabs.inspector === 'motion') return motionSections();
  const note =
    project.isPreset && h('p', 'about', 'Only for the preview and exports: the file holds the preset alone.');
  return [note, ...(tabs.inspector === 'scene' ? sceneSections() : designSections())];
}
