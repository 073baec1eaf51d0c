// The selected layer's text, type, paint and place.

import { iconToggle, segments, selectField } from '../controls/choice.js';
import { textArea } from '../controls/text.js';
import { asList, isObject } from '../json/values.js';
import { ask } from '../model/api.js';
import { layerKind, layerText, layerVariables } from '../model/layers.js';
import { preview } from '../model/preview.js';
import { bind, project, read, write } from '../model/project.js';
import { LAYER, STYLE } from '../model/schema.js';
import { layerPath, selection } from '../model/selection.js';
import { group, shownIf } from '../ui/view.js';
import { labelOf } from '../ui/wording.js';
import { form, section } from './fields.js';
import { fillRows, glowRows, shadowRows } from './paint.js';
import { variableRows } from './scene.js';

const ALIGNMENTS = /** @type {const} */ (['left', 'center', 'right', 'justify']).map((value) => ({
  value,
  label: labelOf(value),
  icon: value,
}));

/** @typedef {ReturnType<typeof form>} Form */

export function designSections() {
  const path = layerPath();
  const kind = layerKind(selection().layer);
  const layer = form(LAYER, (name) => (name === 'position' ? bindPosition() : bind([...path, name])));
  const style = form(STYLE, (name) => bind([...path, 'style', name]));
  const place = section('Place', layer.rows('position', 'anchor', ...(project.isPreset ? [] : ['id'])));
  const paint = section('Paint', [
    kind !== 'image' && fillRows(style.binding('color'), style.binding('fill')),
    style.row('stroke_width'),
    shownIf(() => Boolean(read([...path, 'style', 'stroke_width'])), style.row('stroke_color')),
    shadowRows(style.binding('shadow')),
    glowRows(style.binding('glow')),
  ]);
  if (kind === 'group') return [place];
  if (kind === 'shape') return [paint, place];
  if (kind !== 'text') return [shapeSection(kind), paint, place];
  const box = section('Box', style.rows('box_color', 'box_scope', 'box_padding', 'box_radius'), { open: false });
  return [textSection(layer, style), paint, place, box, section('More style', style.rest(), { open: false })];
}

/**
 * @param {Form} layer
 * @param {Form} style
 */
function textSection(layer, style) {
  const toggles = /** @type {const} */ (['italic', 'underline', 'uppercase']).map((name) =>
    iconToggle(name, labelOf(name), style.binding(name)),
  );
  return section('Text', [
    textArea('Text', project.isPreset ? bindLiteral(layer.binding('text')) : layer.binding('text')),
    variableRows(() => [...new Set(layerVariables(selection().layer))]),
    fontMenu(style.binding('font')),
    group('pair', style.compact('font_size'), style.compact('font_weight')),
    group('pair', style.compact('line_height'), style.compact('letter_spacing')),
    group(
      'pair',
      segments('Alignment', style.binding('align'), ALIGNMENTS),
      group('toggles', ...toggles, iconToggle('markup', 'Read tags, such as <b> and <wave>', layer.binding('markup'))),
    ),
  ]);
}

/**
 * The text that a preset is tried on has no variables, so its braces are literal.
 * @param {Binding} text
 * @returns {Binding}
 */
function bindLiteral(text) {
  return { get: () => layerText(0), set: (value) => text.set(String(value).replace(/[{}]/g, '$&$&')) };
}

/** @type {Promise<string[]> | undefined} Scanning the installed fonts waits until they are wanted. */
let families;

/** @param {Binding} fonts The menu sets the first, and the fallbacks stay. */
function fontMenu(fonts) {
  const set = (/** @type {Json | undefined} */ font) => {
    const fallbacks = asList(fonts.get()).slice(1);
    fonts.set(fallbacks.length > 0 && font ? [font, ...fallbacks] : font);
  };
  const choices = async () =>
    (await (families ??= ask('GET', 'fonts'))).map((/** @type {string} */ value) => ({ value, label: value }));
  return selectField('Font', { get: () => asList(fonts.get())[0], set, fallback: () => 'Inter' }, choices, {
    takesAny: true,
  });
}

/** @returns {Binding} */
function bindPosition() {
  return {
    ...bind([...layerPath(), 'position']),
    fallback: () => preview.outline?.layers[selection().layer]?.position.map(Math.round),
  };
}

/** @param {'rect' | 'image'} kind */
function shapeSection(kind) {
  const path = [...layerPath(), kind];
  const short = kind === 'rect' ? 'size' : 'path';
  /** A shape may be written as only its size or its path. */
  const whole = () => (isObject(read(path)) ? undefined : { [short]: read(path) ?? null });
  const bindField = (/** @type {string} */ name) => ({
    get: () => read([...path, name]) ?? whole()?.[name],
    set: (/** @type {Json | undefined} */ value) => {
      if (whole()) write(path, whole());
      write([...path, name], value);
    },
  });
  return section(kind === 'rect' ? 'Rectangle' : 'Picture', form(LAYER[kind].fields, bindField).rest());
}
