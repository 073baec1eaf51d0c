// The canvas, the clock and the variables.

import { selectField } from '../controls/choice.js';
import { numberField } from '../controls/number.js';
import { pairField } from '../controls/pair.js';
import { textArea } from '../controls/text.js';
import { isObject } from '../json/values.js';
import { variablePath } from '../model/layers.js';
import { preview } from '../model/preview.js';
import { bind, project, read } from '../model/project.js';
import { SCENE } from '../model/schema.js';
import { rebuilt, shownIf } from '../ui/view.js';
import { form, row, section } from './fields.js';

const CANVASES = [
  { value: '1280x720', label: 'HD 720p' },
  { value: '1920x1080', label: 'Full HD' },
  { value: '3840x2160', label: '4K' },
  { value: '1080x1920', label: 'Vertical' },
  { value: '1080x1080', label: 'Square' },
  { value: 'auto', label: 'Fit the animation' },
];

export function sceneSections() {
  const scene = form(SCENE, (name) => bind([name]));
  const size = scene.binding('size');
  const canvas = {
    get: () =>
      size.get() === 'auto' ? 'auto' : CANVASES.find(({ value }) => value === preview.outline?.size.join('x'))?.value,
    set: (/** @type {Json | undefined} */ value) =>
      size.set(value === 'auto' ? value : String(value).split('x').map(Number)),
  };
  const sides = { ...size, fallback: () => preview.outline?.size };
  return [
    section('Canvas', [
      row('Format', selectField('Format', canvas, CANVASES, { unset: 'Custom' })),
      row('Size', pairField('Size', sides, { min: 1, step: 2, whole: true }, 'WH')),
      scene.row('background'),
    ]),
    section('Time', [
      row('Frame rate', numberField('Frame rate', scene.binding('fps'), { unit: 'fps', min: 1 })),
      ...scene.rows('duration', 'motion_blur', 'seed'),
    ]),
    shownIf(() => variableNames().length > 0, section('Variables', [variableRows(variableNames)])),
    !project.isPreset && section('About', scene.rows('description')),
  ];
}

function variableNames() {
  const variables = read(['variables']);
  return isObject(variables) ? Object.keys(variables) : [];
}

/** @param {() => string[]} names */
export function variableRows(names) {
  return rebuilt('stack', names, () =>
    names().map((name) => row(`{${name}}`, textArea(name, bind(variablePath(name))))),
  );
}
