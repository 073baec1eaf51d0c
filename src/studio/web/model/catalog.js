// What the engine offers: presets, track types, easings, formats and the files' schemas.

import { ask } from './api.js';

/** @type {Catalog} */
export const catalog = await ask('GET', 'catalog');

/** @type {{ value: Phase, label: string, icon: Phase }[]} */
export const PHASES = [
  { value: 'in', label: 'Entrance', icon: 'in' },
  { value: 'loop', label: 'Loop', icon: 'loop' },
  { value: 'out', label: 'Exit', icon: 'out' },
];
