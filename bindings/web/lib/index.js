/** The engine, for browsers, workers and Node. Importing it loads nothing and defines no element. */

export { KinetypeError } from './error.js';
export { Frame } from './frame.js';
export { configure } from './settings.js';
export { Title } from './title.js';

/** @typedef {import('./settings.js').Settings} Settings */
/** @typedef {import('./types.js').FileSource} FileSource */
/** @typedef {import('./types.js').OpenOptions} OpenOptions */
/** @typedef {import('./types.js').Phase} Phase */
/** @typedef {import('./types.js').Picture} Picture */
/** @typedef {import('./types.js').Values} Values */
/** @typedef {import('./types.js').Variable} Variable */
