// An easing: a menu of the named ones, and a curve with Bézier handles.

import { catalog } from '../model/catalog.js';
import { shapeOf } from '../model/easings.js';
import { h, setAttributes, setVariables, svg } from '../ui/dom.js';
import { onDrag } from '../ui/drag.js';
import { ARROWS } from '../ui/focus.js';
import { plot } from '../ui/plot.js';
import { group, live } from '../ui/view.js';
import { labelOf, round } from '../ui/wording.js';
import { selectField } from './choice.js';

/** How far beyond 0 and 1 a handle can be dragged. */
const OVERSHOOT = 1;

const CHOICES = Object.entries(catalog.easings).map(([value, samples]) => ({
  value,
  label: value.includes('(') ? value : labelOf(value),
  picture: svg('svg', { class: 'easing-icon', viewBox: '0 0 1 1' }, svg('path', { d: plot(samples) })),
}));

/** @type {Record<string, string>} The catalog has each easing under only its first name. */
const FIRST_NAMES = { ease_in_out_cubic: 'cubic_in_out', cubicspline: 'cubic' };

/**
 * Any other, such as `spring(0.6)`, can be typed into its search field.
 * @param {string} label
 * @param {Binding} binding
 */
export function easingMenu(label, binding) {
  const get = () => {
    const name = binding.get() ?? binding.fallback?.();
    return FIRST_NAMES[String(name)] ?? name;
  };
  return selectField(label, { get, set: (name) => binding.set(name) }, CHOICES, { takesAny: true });
}

/**
 * A named easing shows the handles of the nearest Bézier curve, and becomes that curve when one is dragged.
 * @param {Binding} binding Its fallback is the easing in effect.
 */
export function easingEditor(binding) {
  const [curve, arms] = [svg('path', { class: 'curve' }), svg('path', { class: 'arms' })];
  const box = h('div', 'easing-box', svg('svg', { viewBox: '0 0 1 1', preserveAspectRatio: 'none' }, arms, curve));
  let points = [0.33, 0.33, 0.67, 0.67];

  const handle = (/** @type {number} */ offset) => {
    const label = `${offset === 0 ? 'First' : 'Second'} handle`;
    const element = h('i', {
      class: 'handle',
      role: 'slider',
      tabindex: 0,
      'aria-label': label,
      'data-handle': offset / 2,
    });
    const held = (/** @type {number} */ value, /** @type {number} */ slack) =>
      round(Math.min(Math.max(value, -slack), 1 + slack), 2);
    const shift = (/** @type {number[]} */ start, /** @type {number} */ right, /** @type {number} */ down) => {
      const moved = start
        .with(offset, held(start[offset] + right, 0))
        .with(offset + 1, held(start[offset + 1] - down, OVERSHOOT));
      binding.set(`cubic-bezier(${moved.join(', ')})`);
    };
    onDrag(element, () => {
      const start = points;
      return { move: (dx, dy) => shift(start, dx / box.clientWidth, dy / box.clientHeight) };
    });
    element.addEventListener('keydown', (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      const [right, down] = ARROWS[event.key].map((sign) => sign * (event.shiftKey ? 0.1 : 0.01));
      shift(points, right, down);
    });
    return element;
  };
  const handles = [handle(0), handle(2)];
  box.append(...handles);

  const graph = live(h('div', 'easing-graph', box), () => {
    const shape = shapeOf(String(binding.fallback?.()));
    const written = /^cubic-bezier\(([-\d., ]+)\)$/.exec(String(binding.get()))?.[1].split(',').map(Number);
    points = written?.length === 4 ? written : (shape?.handles ?? points);
    if (shape) setAttributes(curve, { d: plot(shape.samples) });
    setAttributes(arms, { d: `M0 1L${points[0]} ${1 - points[1]}M1 0L${points[2]} ${1 - points[3]}` });
    handles.forEach((element, index) => {
      const [x, y] = points.slice(2 * index);
      setAttributes(setVariables(element, { x, y }), {
        'aria-valuenow': Math.round(100 * x),
        'aria-valuetext': `${x}, ${y}`,
      });
    });
  });
  return group('stack', easingMenu('Easing', binding), graph);
}
