// The start page: the built-in templates, moving.

import { ask, request } from '../model/api.js';
import { changed } from '../model/changes.js';
import { file } from '../model/file.js';
import { pause, player, seek } from '../model/player.js';
import { built, preview } from '../model/preview.js';
import { BLANK, endGesture, offerUndo, project, replace } from '../model/project.js';
import { selectFirst, showTab, tabs } from '../model/selection.js';
import { showVariant } from '../model/variants.js';
import { button } from '../ui/buttons.js';
import { fill, h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { group, live } from '../ui/view.js';
import { labelOf } from '../ui/wording.js';

/** @typedef {{ name: string, description: string, source: string }} Template */
/** @typedef {{ templates: Template[], frames: number, seconds: number }} Templates Each strip has so many frames. */

/** @type {Map<Element, { name: string, stage: number }>} `stage` counts what it has: a still, and then a strip. */
const pictures = new Map();
/** @type {Set<Element>} */
const visible = new Set();
/** @type {Promise<Templates> | undefined} */
let asked;
let isFetching = false;

const calm = matchMedia('(prefers-reduced-motion: reduce)');

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) visible[isIntersecting ? 'add' : 'delete'](target);
  steer();
});

/** @param {Element} picture */
const isPointedAt = (picture) => Boolean(picture.parentElement?.matches(':hover, :focus'));

/** @param {Element} picture For a user who wants less motion, only the one that is pointed at does. */
const moves = (picture) => visible.has(picture) && (!calm.matches || isPointedAt(picture));

function steer() {
  for (const picture of pictures.keys())
    for (const animation of picture.getAnimations({ subtree: true })) animation[moves(picture) ? 'play' : 'pause']();
  fetchVisible();
}

/** One at a time: the one that is pointed at, then all stills, then the rest. None once the page is left. */
async function fetchVisible() {
  if (isFetching || !asked) return;
  isFetching = true;
  const { frames, seconds } = await asked;
  const waiting = () =>
    [...pictures].filter(([element, { stage }]) => visible.has(element) && stage < (moves(element) ? 2 : 1));
  while (tabs.page === 'start' && waiting().length > 0) {
    const [[element, state]] = waiting().sort(
      ([a, first], [b, second]) => Number(isPointedAt(b)) - Number(isPointedAt(a)) || first.stage - second.stage,
    );
    state.stage += 1;
    const picture = await fetchPicture(`templates/${state.name}?still=${state.stage === 1}`).catch(() => undefined);
    if (picture) fill(element, picture);
    if (!picture || state.stage === 1) continue;
    // It starts half way, where the still was.
    const timing = { duration: 1000 * seconds, easing: `steps(${frames})`, iterations: Infinity, iterationStart: 0.5 };
    picture.animate({ transform: ['translateY(0)', 'translateY(-100%)'] }, timing);
    steer();
  }
  isFetching = false;
}

/** @param {string} route */
async function fetchPicture(route) {
  const picture = h('img', { src: URL.createObjectURL(await (await request('GET', route)).blob()), alt: '' });
  await picture.decode().finally(() => URL.revokeObjectURL(picture.src));
  return picture;
}

/** @param {Template} [template] Without one, a plain title. */
async function startFrom(template) {
  const hadWork = project.source.text !== BLANK.text;
  endGesture();
  replace({ text: template?.source ?? BLANK.text });
  showVariant();
  selectFirst();
  showTab('page', template ? 'form' : 'editor');
  if (hadWork) offerUndo(`${template ? 'The template' : 'A new title'} has taken the place of your scene.`);
  await built();
  seek(Math.ceil((preview.outline?.still_time ?? 0) * player.fps));
  if (template) document.querySelector('.form-panel')?.querySelector('textarea')?.select();
}

/** @param {Template} template */
function card(template) {
  const picture = h('span', 'thumbnail');
  pictures.set(picture, { name: template.name, stage: 0 });
  observer.observe(picture);
  const words = [h('b', {}, labelOf(template.name)), h('span', {}, template.description)];
  return button({ class: 'template', 'data-template': template.name }, () => startFrom(template), picture, ...words);
}

export function startPage() {
  const search = h('input', { 'aria-label': 'Search templates', placeholder: 'Search templates' });
  search.addEventListener('input', changed);
  const blank = button(
    'template',
    () => startFrom(),
    h('span', 'thumbnail', icon('plus')),
    h('b', {}, 'Start from scratch'),
    h('span', {}, 'One line of text, to build your own title on.'),
  );
  const [cards, none] = [h('div', 'templates', blank), h('p', 'empty', 'No template matches.')];
  for (const type of ['pointerover', 'focusin']) cards.addEventListener(type, steer);
  const back = button('button', () => showTab('page', 'editor'), icon('previous'), 'Back to my work');
  const page = group(
    { class: 'start', role: 'region', 'aria-label': 'Templates' },
    h(
      'header',
      {},
      h(
        'div',
        'grow',
        h('h2', {}, 'What would you like to make?'),
        h('p', 'muted', 'Choose a template, type your words, and export.'),
      ),
      h('label', 'field', icon('search'), search),
      back,
    ),
    cards,
    none,
  );
  return live(page.element, () => {
    if (player.isPlaying) pause();
    asked ??= ask('GET', 'templates').then((/** @type {Templates} */ all) => {
      cards.append(...all.templates.map(card));
      changed();
      return all;
    });
    fetchVisible();
    back.hidden = !file.exists && !file.isEdited;
    const wanted = search.value.toLowerCase().split(/[\s-]+/);
    const all = [...cards.querySelectorAll('button')];
    for (const each of all) each.hidden = !wanted.every((word) => each.textContent?.toLowerCase().includes(word));
    none.hidden = all.some((each) => !each.hidden);
  });
}
