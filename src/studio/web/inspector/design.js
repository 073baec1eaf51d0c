// The selected layer's content, paint and place.

import { colorField } from '../controls/color.js';
import { fileField, fontField } from '../controls/file.js';
import { numberField } from '../controls/number.js';
import { addPlate } from '../model/arrange.js';
import { project } from '../model/project.js';
import { LAYER, STYLE } from '../model/schema.js';
import { layerPath, selectedLayers } from '../model/selection.js';
import { layerKind } from '../model/tree.js';
import { throughVariable } from '../model/variables.js';
import { bindShown } from '../model/variants.js';
import { GROUPINGS, arrange } from '../stage/toolbar.js';
import { button } from '../ui/buttons.js';
import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { group, shownIf } from '../ui/view.js';
import { compoundRows, lengthPair, strokeList } from './compound.js';
import { contentSection, groupSection, groupSpecials } from './content.js';
import { row, section } from './fields.js';
import { HINTS } from './hints.js';
import { fillRows, glowRows, shadowRows } from './paint.js';
import { alignmentBar, compositingSection, placeSection, placeSpecials } from './place.js';
import { foldedSection, marked, sceneForm } from './scene-form.js';
import { bindFirstFont, changesSection, fallbackFonts, textSection, textSpecials } from './text.js';

/** @import { Part } from './compound.js' */
/** @import { SceneForm, Specials } from './scene-form.js' */

/** @type {Part[]} */
const EXTENSION = [
  { label: 'Length', unit: 'px', usual: 20 },
  { label: 'Direction', unit: 'deg', usual: 45 },
  { label: 'Colour' },
];

/** @type {Record<string, [label: string, first: string, parts: Part[]]>} */
const COMPOUNDS = {
  extrude: ['Extrude', '24px 45deg', EXTENSION],
  long_shadow: ['Long shadow', '200px 45deg #00000066', EXTENSION],
  bevel: [
    'Bevel',
    '6px',
    [
      { label: 'Width', unit: 'px', usual: 6 },
      { label: 'Light', unit: 'deg', usual: 65 },
      { label: 'Edge', words: ['round', 'chisel'] },
      { label: 'Finish', words: ['gloss', 'metal'] },
    ],
  ],
  caret: [
    'Caret',
    'bar',
    [{ label: 'Shape', words: ['bar', 'block', 'underscore'] }, { label: 'Width', unit: 'px' }, { label: 'Colour' }],
  ],
};

const BOX = ['box_color', 'box_padding', 'box_radius', 'box_scope'];
const DEPTH = ['extrude', 'bevel', 'long_shadow', 'perspective'];
const LAYOUT = [
  'writing_mode',
  'direction',
  'align',
  'max_width',
  'max_lines',
  'fit',
  'fit_lines',
  'balance',
  'margin',
];
const CURVE = ['arc', 'path', 'path_offset'];

/**
 * @param {Path} layer
 * @returns {Specials}
 */
function styleSpecials(layer) {
  return {
    font: { binding: bindFirstFont(bindShown([...layer, 'style', 'font'])), variable: 'font' },
    fit: { label: 'Fit within', control: lengthPair('WH', { min: 1 }) },
    margin: { control: lengthPair('XY', { isPadding: true, min: 0 }) },
    box_padding: { label: 'Padding', control: lengthPair('XY', { isPadding: true, min: 0 }) },
    box_radius: { label: 'Radius' },
    box_scope: { label: 'Around each' },
    max_width: { percent: true },
    character_width: { label: 'Cell width', unit: 'px', min: 1, from: 80 },
    fill_scope: { label: 'Fill spans' },
    stroke: { label: 'Outer strokes', control: strokeList },
    stroke_dash: { label: 'Dashes' },
    path: { label: 'SVG path' },
    color: { label: 'Colour' },
  };
}

export function designSections() {
  if (selectedLayers().length > 1) return severalSections();
  const [path, kind] = [layerPath(), layerKind(layerPath())];
  const layer = sceneForm(LAYER, path, { ...placeSpecials(path), ...textSpecials(path), ...groupSpecials(path) });
  const style = sceneForm(STYLE, [...path, 'style'], styleSpecials(path));
  const folded = (/** @type {string} */ title, /** @type {string[]} */ names, opensFor = names) => {
    style.skip(...names);
    const rows = () => names.map((name) => (name in COMPOUNDS ? compound(style, name) : style.row(name)));
    return foldedSection(title, rows, style.has(...opensFor));
  };
  const isScene = !project.isPreset;
  const [top, last] = [isScene && alignmentBar(), isScene && compositingSection(layer)];
  if (kind === 'group') {
    const layout = folded('Layout', ['max_width', 'fit', 'margin', 'direction', 'font_size', 'perspective'], []);
    return [top, groupSection(layer), placeSection(layer), folded('Box', BOX), layout, last];
  }
  const depth = folded('Depth', DEPTH);
  if (kind !== 'text') {
    const more = folded('More style', ['stroke_dash', 'stroke_cap', 'font_size', 'margin'], []);
    return [top, contentSection(path, kind), paintSection(style, kind), placeSection(layer), depth, last, more];
  }
  const main = [top, textSection(layer, style), paintSection(style, kind), placeSection(layer), folded('Box', BOX)];
  const layout = [folded('Layout', LAYOUT, ['writing_mode']), folded('Curve', CURVE)];
  style.skip('caret', 'fill_scope');
  const rest = style.unplaced();
  const more = () => [
    compound(style, 'caret'),
    fallbackFonts(path),
    isScene && layer.row('text_file'),
    ...style.rows(...rest),
  ];
  return [...main, isScene && changesSection(layer), depth, ...layout, last, foldedSection('More style', more)];
}

/**
 * @param {SceneForm} style
 * @param {string} name
 */
function compound(style, name) {
  const [label, first, parts] = COMPOUNDS[name];
  return marked([...style.path, name], compoundRows(label, style.binding(name), first, parts));
}

/**
 * @param {SceneForm} style
 * @param {string} kind
 */
function paintSection(style, kind) {
  const [fill, at] = [style.binding('fill'), (/** @type {string} */ name) => [...style.path, name]];
  /** @type {Binding} */
  const picture = {
    get: () => /^url\(\s*["']?(.*?)["']?\s*\)$/.exec(String(fill.get()))?.[1],
    set: (name) => fill.set(name && `url(${name})`),
  };
  const rows = fillRows(fill, {
    color: () => style.row('color'),
    picture: () => row('Picture', fileField('Fill picture', picture, ['picture'])),
  });
  const hasStroke = () => style.has('stroke_width', 'stroke');
  return section('Paint', [
    kind === 'image' ? style.row('color') : marked(at('fill'), rows),
    shownIf(() => style.has('fill') && kind === 'text', style.row('fill_scope')),
    style.row('stroke_width'),
    shownIf(hasStroke, group('stack', ...style.rows('stroke_color', 'stroke'))),
    marked(at('shadow'), shadowRows(style.binding('shadow'))),
    marked(at('glow'), glowRows(style.binding('glow'))),
  ]);
}

/** What can be done to several layers at once. */
function severalSections() {
  const layers = selectedLayers();
  const ofKinds = (/** @type {string[]} */ ...kinds) => layers.filter((layer) => kinds.includes(layerKind(layer)));
  /** @type {(some: Path[], name: string) => Binding} */
  const bindAll = (some, name) => {
    const all = some.map((layer) => throughVariable(bindShown([...layer, 'style', name])));
    const isMixed = () => new Set(all.map((each) => String(each.get()))).size > 1;
    return {
      get: () => (isMixed() ? undefined : all[0].get()),
      set: (value) => all.forEach((each) => each.set(value)),
      fallback: () => (isMixed() ? 'Mixed' : (HINTS[name]?.usual ?? STYLE[name].usual)),
    };
  };
  const [texts, painted] = [ofKinds('text'), ofKinds('text', 'rect', 'shape')];
  const action = (/** @type {import('../ui/menu.js').Choice} */ choice, /** @type {() => unknown} */ run) =>
    button({ class: 'menu-item', title: choice.hint }, run, choice.icon && icon(choice.icon), choice.label);
  const compact = (/** @type {string} */ name, /** @type {string} */ label) =>
    numberField(label, bindAll(texts, name), HINTS[name]);
  return [
    alignmentBar(),
    section(`${layers.length} layers`, [
      h(
        'div',
        'actions',
        action({ value: 'plate', label: 'Put a plate behind them', icon: 'plate' }, addPlate),
        ...GROUPINGS.map((choice) => action(choice, () => arrange(choice.value))),
      ),
    ]),
    painted.length > 0 &&
      section('Shared style', [
        texts.length > 0 && fontField('Font', bindAll(texts, 'font')),
        texts.length > 0 && group('pair', compact('font_size', 'Font size'), compact('font_weight', 'Font weight')),
        row('Colour', colorField('Colour', bindAll(painted, 'color'))),
      ]),
  ];
}
