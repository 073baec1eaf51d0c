// The canvas, the clock, the sound and the camera.

import { selectField } from '../controls/choice.js';
import { colorField } from '../controls/color.js';
import { fileField } from '../controls/file.js';
import { layerPicker } from '../controls/layer-picker.js';
import { numberField } from '../controls/number.js';
import { pairField } from '../controls/pair.js';
import { asList, isObject, sameValue } from '../json/values.js';
import { catalog } from '../model/catalog.js';
import { FORMATS, setFormat } from '../model/format.js';
import { cameraKeys, keyAtPlayhead } from '../model/layer-keys.js';
import { preview } from '../model/preview.js';
import { project, read, rename, write } from '../model/project.js';
import { reference, showReference } from '../model/reference.js';
import { SCENE } from '../model/schema.js';
import { bindShown, readShown } from '../model/variants.js';
import { addCameraKey } from '../timeline/key-rows.js';
import { button, iconButton } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { group, live, rebuilt, shownIf } from '../ui/view.js';
import { labelOf, round } from '../ui/wording.js';
import { lengthPair } from './compound.js';
import { partOf, row, section } from './fields.js';
import { SECONDS } from './hints.js';
import { nameField } from './place.js';
import { foldedSection, marked, sceneForm } from './scene-form.js';
import { addMenu, variablesSection, variantsSection } from './variables.js';

/** @import { SceneForm, Specials } from './scene-form.js' */

const CANVASES = [
  ...FORMATS.map(({ name, label }) => ({ value: name, label })),
  { value: 'auto', label: 'Fit the animation' },
];

/** Of 1080p, these give 720p, 1440p and 4K. */
const RESOLUTIONS = [0.5, 0.66667, 1, 1.33333, 2];

const PRESETS = catalog.presets.map(({ name }) => ({ value: name, label: labelOf(name) }));

const canvas = () => preview.outline?.canvas ?? [1920, 1080];

/** @type {Specials} */
const SPECIALS = {
  fps: {
    label: 'Frame rate',
    variable: 'number',
    control: (label, fps) => numberField(label, fps, { unit: 'fps', min: 1 }),
  },
  background: {
    control: (label, color) =>
      colorField(label, { ...color, get: () => (pictureIn(color.get()) ? undefined : color.get()) }),
  },
  audio: { label: 'Sound', control: (_, file) => fileField('Sound', file, ['sound', 'video']) },
  audio_start: { ...SECONDS, label: 'Starts at', usual: 0 },
  motion_blur: { parts: { shutter: { variable: undefined }, samples: { variable: undefined } } },
};

/** @param {Json | undefined} background */
function pictureIn(background) {
  return /^(?:url\(["']?)?(.+\.[a-z]+)["']?\)?$/i.exec(String(background))?.[1];
}

export function sceneSections() {
  const scene = sceneForm(SCENE, [], SPECIALS);
  const main = [canvasSection(scene), section('Time', scene.rows('fps', 'duration', 'motion_blur', 'seed'))];
  if (project.isPreset) return main;
  const video = {
    get: () => reference.name,
    set: (/** @type {Json | undefined} */ name) => showReference(name?.toString()),
  };
  const media = section('Sound and video', [
    scene.row('audio'),
    shownIf(() => scene.has('audio'), scene.row('audio_start')),
    row(
      'Video behind',
      fileField('Video to work over', video, ['video']),
      'A video behind the preview. It is not exported',
    ),
  ]);
  scene.skip('version', 'variables', 'variants', 'camera', 'tags', 'layers');
  const rest = scene.unplaced();
  const more = foldedSection('More', () => [...scene.rows(...rest), regionRows(), tagRows()]);
  return [...main, variablesSection(), media, cameraSection(), variantsSection(), more];
}

/** @param {SceneForm} scene */
function canvasSection(scene) {
  const [size, background] = [scene.binding('size'), scene.binding('background')];
  /** @type {Binding} */
  const format = {
    get: () => (size.get() === 'auto' ? 'auto' : FORMATS.find((each) => sameValue(each.size, canvas()))?.name),
    set: (name) => {
      const chosen = FORMATS.find((each) => each.name === name);
      return chosen ? setFormat(chosen.size) : size.set('auto');
    },
  };
  const scale = bindView('scale');
  const inPx = (/** @type {Json | undefined} */ factor) =>
    canvas()
      .map((side) => Math.round(side * Number(factor ?? 1)))
      .join(' × ');
  /** @type {Binding} */
  const resolution = {
    get: () => inPx(scale.get()),
    set: (px) => {
      const factor = RESOLUTIONS.find((each) => inPx(each) === px) ?? Number(String(px).replace(/[x×]$/, ''));
      if (factor > 0) scale.set(factor === 1 ? undefined : factor);
    },
  };
  const resolutions = async () => RESOLUTIONS.map((factor) => ({ value: inPx(factor), label: inPx(factor) }));
  const picture = {
    get: () => pictureIn(background.get()),
    set: (/** @type {Json | undefined} */ name) => background.set(name && `url(${name})`),
  };
  const sides = pairField('Size', { ...size, fallback: canvas }, { min: 1, step: 2, whole: true }, 'WH');
  scene.skip('view');
  return section('Canvas', [
    row('Format', selectField('Format', format, CANVASES, { unset: 'Custom' })),
    marked(['size'], row('Size', sides, 'The canvas that the layers are laid out on')),
    !project.isPreset &&
      marked(
        ['view', 'scale'],
        row(
          'Resolution',
          selectField('Resolution', resolution, resolutions, { takesAny: true }),
          'The same picture with more or fewer px. Any factor can be typed',
        ),
      ),
    scene.row('background'),
    row('Picture', fileField('Background picture', picture, ['picture']), 'It covers the canvas, in place of a colour'),
  ]);
}

/**
 * The view goes with its last field.
 * @param {string} name
 * @returns {Binding}
 */
function bindView(name) {
  const [view, field] = [bindShown(['view']), bindShown(['view', name])];
  const set = (/** @type {Json | undefined} */ value) => {
    field.set(value);
    if (sameValue(view.get(), {})) view.set(undefined);
  };
  return { ...field, set };
}

function regionRows() {
  const region = bindView('region');
  const whole = () => [0, 0, ...canvas()];
  /** @type {(first: number) => Binding} */
  const half = (first) => ({
    get: () => (region.get() ? asList(region.get()).slice(first, first + 2) : undefined),
    fallback: () => whole().slice(first, first + 2),
    set: (pair) => {
      const next = asList(region.get() ?? whole()).toSpliced(
        first,
        2,
        ...asList(pair ?? whole().slice(first, first + 2)),
      );
      region.set(sameValue(next, whole()) ? undefined : next);
    },
  });
  const fields = group('stack', pairField('Crop', half(0)), pairField('Crop', half(2), { min: 1 }, 'WH'));
  return marked(['view', 'region'], row('Crop', fields, 'The part of the canvas that is shown and exported'));
}

function tagRows() {
  const names = () => Object.keys(isObject(read(['tags'])) ? Object(read(['tags'])) : {});
  const tagRow = (/** @type {string} */ name) => {
    const path = ['tags', name];
    /** @type {Binding} */
    const preset = { get: () => (isObject(read(path)) ? 'Custom' : read(path)), set: (value) => write(path, value) };
    const take = (/** @type {string} */ next) =>
      /^[\w-]+$/.test(next) && !names().includes(next)
        ? rename(path, next)
        : 'A tag needs a name of its own, of letters and digits.';
    const fields = group(
      'pair',
      nameField(`Tag ${name}`, () => name, take),
      selectField(`Preset of ${name}`, preset, PRESETS, { takesAny: true }),
    );
    const remove = () => write(names().length > 1 ? path : ['tags'], undefined);
    return group('list-item', fields, iconButton('minus', `Remove the tag ${name}`, remove));
  };
  const add = (/** @type {string} */ preset) => write(['tags', `my-${preset}`], preset);
  const heading = h('span', { class: 'label', title: SCENE.tags.description }, 'Tags for markup');
  return marked(
    ['tags'],
    group(
      'stack',
      heading,
      rebuilt('stack', names, () => names().map(tagRow)),
      addMenu('Add a tag', PRESETS, add),
    ),
  );
}

function cameraSection() {
  const camera = cameraKeys();
  const add = () =>
    button(
      { class: 'add-button', title: 'It frames the selected layers' },
      addCameraKey,
      icon('plus'),
      'Add a key at the playhead',
    );
  const keyRows = (/** @type {Json} */ _, /** @type {number} */ index) => {
    const [key, name] = [partOf(bindShown(['camera']), index), `Key ${index + 1}`];
    const frame = {
      get: partOf(key, 'frame').get,
      set: (/** @type {Json[]} */ ids) => partOf(key, 'frame').set(ids.length > 1 ? ids : ids[0]),
    };
    const time = { ...partOf(key, 'time'), fallback: () => round(camera.timeOf(index) ?? 0) };
    /** @type {Specials} */
    const specials = {
      time: { ...SECONDS, label: 'Arrives', binding: time },
      frame: {
        label: 'Frames',
        control: (label) => layerPicker(`${name} ${label.toLowerCase()}`, frame, { unset: 'The whole canvas' }),
      },
      padding: { control: lengthPair('XY', { isPadding: true, min: 0 }) },
      rotation: { unit: '°', usual: 0 },
      travel: { ...SECONDS, from: 0.7 },
    };
    const form = sceneForm(SCENE.camera.fields, ['camera', index], specials, (field) => partOf(key, field));
    const heading = h(
      'div',
      'row',
      h('b', 'grow', name),
      iconButton('minus', `Remove camera key ${index + 1}`, () => camera.remove(index)),
    );
    const rows = group(
      { class: 'stack nested', role: 'group', 'aria-label': `Camera key ${index + 1}` },
      heading,
      ...form.rest(),
    );
    return live(rows.element, (element) => {
      element.classList.toggle('current', keyAtPlayhead(camera) === index);
      rows.update();
    });
  };
  const rows = () => [
    rebuilt(
      'stack',
      () => camera.keys().length,
      () => camera.keys().map(keyRows),
    ),
    add(),
  ];
  return marked(['camera'], foldedSection('Camera', rows, readShown(['camera']) !== undefined));
}
