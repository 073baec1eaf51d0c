// Line icons on a grid of 16.

import { svg } from './dom.js';

const RING = 'M8 2.25a5.75 5.75 0 1 0 0 11.5a5.75 5.75 0 0 0 0-11.5';
const LENS = 'M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9M10.3 10.3l3.2 3.2';
const DIAMOND = 'M8 3l5 5l-5 5l-5-5z';
const SPEAKER = 'M2 6h2.5L8 3v10l-3.5-3H2z';
const EYE =
  'M1.5 8s2.3-4.5 6.5-4.5S14.5 8 14.5 8s-2.3 4.5-6.5 4.5S1.5 8 1.5 8zM8 6.3a1.7 1.7 0 1 0 0 3.4a1.7 1.7 0 0 0 0-3.4';

const PATHS = {
  play: 'M5 3.2v9.6L12.8 8z',
  pause: 'M4.5 3.5H6v9H4.5zM10 3.5h1.5v9H10z',
  start: 'M4 3.5v9M12 4v8L6.5 8z',
  previous: 'M9.5 4.5L6 8l3.5 3.5',
  next: 'M6.5 4.5L10 8l-3.5 3.5',
  down: 'M5 6.5l3 3l3-3',
  animate: DIAMOND,
  key: DIAMOND,
  more: 'M8 3.5v.5M8 7.75v.5M8 12v.5',
  loop: 'M2.5 7.5V7A2.5 2.5 0 0 1 5 4.5h8.5M11.5 2.5l2 2l-2 2M13.5 8.5V9a2.5 2.5 0 0 1-2.5 2.5H2.5M4.5 13.5l-2-2l2-2',
  in: 'M2 8h8M7 5l3 3l-3 3M13.5 3v10',
  out: 'M6 8h8M11 5l3 3l-3 3M2.5 3v10',
  clip: 'M2.5 3.5h7v4h-7zM6.5 8.5h7v4h-7z',
  undo: 'M5.5 3L2.5 6l3 3M2.5 6h7.25a3.5 3.5 0 0 1 0 7H7',
  redo: 'M10.5 3l3 3l-3 3M13.5 6H6.25a3.5 3.5 0 0 0 0 7H9',
  plus: 'M8 3.5v9M3.5 8h9',
  minus: 'M3.5 8h9',
  close: 'M4.5 4.5l7 7M11.5 4.5l-7 7',
  check: 'M3.5 8.5l3 3l6-7',
  search: LENS,
  'zoom-in': `${LENS}M5.2 7h3.6M7 5.2v3.6`,
  'zoom-out': `${LENS}M5.2 7h3.6`,
  trash: 'M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9',
  copy: 'M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1',
  export: 'M8 10V2.5M5 5.5l3-3l3 3M2.5 10v3.5h11V10',
  shown: EYE,
  muted: `${EYE}M2.5 13.5l11-11`,
  text: 'M3.5 4.5V3h9v1.5M8 3v10M6.3 13h3.4',
  rect: 'M2.5 4.5h11v7h-11z',
  shape: 'M8 2.5l6 10.5h-12z',
  group: 'M2.5 6h8v7h-8zM5.5 6v-3h8v7h-3',
  image: 'M2.5 3h11v10h-11zM2.5 11l3.5-3.5l5.5 5.5M10.5 6h.01',
  ellipse: RING,
  plate: 'M1.5 4h13v8h-13zM5 8h6',
  column: 'M3 2.5h10V7H3zM3 9h10v4.5H3z',
  row: 'M2.5 3H7v10H2.5zM9 3h4.5v10H9z',
  sequence: 'M2 4h5M5.5 8h5M9 12h5',
  sound: `${SPEAKER}M10.5 6a3 3 0 0 1 0 4M12.3 4a5.6 5.6 0 0 1 0 8`,
  silent: `${SPEAKER}M10.5 6.3l3.4 3.4M13.9 6.3l-3.4 3.4`,
  video: 'M1.5 4h9v8h-9zM10.5 7l4-2v6l-4-2',
  templates: 'M2.5 2.5H7V7H2.5zM9 2.5h4.5V7H9zM2.5 9H7v4.5H2.5zM9 9h4.5v4.5H9z',
  variable: 'M6 3c-3 0 0 5-3 5c3 0 0 5 3 5M10 3c3 0 0 5 3 5c-3 0 0 5-3 5',
  'align-left': 'M2.5 2v12M5 4h8.5v3H5zM5 9h5v3H5z',
  'align-center': 'M8 2v2M8 7v2M8 12v2M3 4h10v3H3zM5 9h6v3H5z',
  'align-right': 'M13.5 2v12M2.5 4H11v3H2.5zM6 9h5v3H6z',
  'align-top': 'M2 2.5h12M4 5h3v8.5H4zM9 5h3v5H9z',
  'align-middle': 'M2 8h2M7 8h2M12 8h2M4 3h3v10H4zM9 5h3v6H9z',
  'align-bottom': 'M2 13.5h12M4 2.5h3V11H4zM9 6h3v5H9z',
  'spread-x': 'M2.5 2v12M13.5 2v12M6.5 4.5h3v7h-3z',
  'spread-y': 'M2 2.5h12M2 13.5h12M4.5 6.5h7v3h-7z',
  warning: 'M8 2.5l6 10.5H2zM8 6.7v2.6M8 11.2h.01',
  help: `${RING}M6.3 6.5a1.7 1.7 0 1 1 2.6 1.4c-.6.4-.9.7-.9 1.2M8 11.2h.01`,
  none: `${RING}M4 12l8-8`,
  left: 'M2.5 4h11M2.5 8h6M2.5 12h9',
  center: 'M2.5 4h11M5 8h6M3.5 12h9',
  right: 'M2.5 4h11M7.5 8h6M4.5 12h9',
  justify: 'M2.5 4h11M2.5 8h11M2.5 12h11',
  italic: 'M7 3.5h5M4 12.5h5M9.5 3.5l-3 9',
  underline: 'M4.5 2.5V7a3.5 3.5 0 0 0 7 0V2.5M3.5 13.5h9',
  uppercase: 'M1.5 4h6M4.5 4v8M9 4h5.5M11.7 4v8',
  markup: 'M5 4.5L1.5 8L5 11.5M11 4.5L14.5 8L11 11.5M9 3.5l-2 9',
  size: 'M7 3.5h7M10.5 3.5v9M2 7.5h5M4.5 7.5v5',
  weight: 'M4.5 3h4a2.3 2.3 0 0 1 0 4.7h-4h4.7a2.6 2.6 0 0 1 0 5.3H4.5z',
  tracking: 'M2 3v10M14 3v10M5.3 11.5L8 4.5l2.7 7M6.2 9.5h3.6',
  leading: 'M3 2h10M3 14h10M5.3 11.5L8 4.5l2.7 7M6.2 9.5h3.6',
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: `icon icon-${name}`, viewBox: '0 0 16 16', 'aria-hidden': 'true' };
  return svg('svg', attributes, svg('path', { d: PATHS[name] }));
}
