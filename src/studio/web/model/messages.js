// The engine's messages speak of a file's fields and indices. The page shows controls and layers, so it names those.

import { HINTS } from '../inspector/hints.js';
import { pathAt } from '../json/parse.js';
import { labelOf } from '../ui/wording.js';
import { layerName } from './layers.js';
import { project } from './project.js';
import { LAYER, PRESET, SCENE, STYLE, TRACK } from './schema.js';
import { splitAtLayer } from './tree.js';

const FIELDS = [SCENE, LAYER, STYLE, PRESET, TRACK].flatMap(Object.keys);

/** @param {string} name */
const controlOf = (name) => `“${HINTS[name]?.label ?? labelOf(name)}”`;

/** @param {string} place Such as `layers[2].group[0]`. */
function layerAt(place) {
  const path = place
    .split(/\W+/)
    .filter(Boolean)
    .map((step) => (/\d/.test(step) ? Number(step) : step));
  return `“${layerName(path)}”`;
}

/** @param {string} text */
export function inPageWords(text) {
  const named = (/** @type {string} */ whole, /** @type {string} */ name) =>
    FIELDS.includes(name) ? controlOf(name) : whole;
  return text
    .replace(/(?:with )?"variables": \{ "[^"]*": … \}/g, 'under “Variables”')
    .replace("in the preset's `parameters`", 'under “Define parameters”')
    .replace(/\bpreset `([\w-]+)`/g, (_, name) => `preset “${labelOf(name)}”`)
    .replace(/^`([a-z]\w*)`(?= cannot be)/, (_, name) => controlOf(name))
    .replace(/(?:add|give it) "(\w+)": ("\w+"|[\d.]+)/g, (whole, name, value) =>
      FIELDS.includes(name)
        ? `set ${controlOf(name)} to ${value[0] === '"' ? `“${labelOf(value.slice(1, -1))}”` : value}`
        : whole,
    )
    .replace(/"(\w+)"(?!:)/g, named)
    .replace(/`(\w+)`/g, named)
    .replace(/“([^”]+)”/g, (whole, label) => named(whole, FIELDS.find((name) => labelOf(name) === label) ?? ''))
    .replace('add :reverse to its name', 'turn on “Reverse”')
    .replace(
      /\b(tracks|copies)\[(\d+)\]/g,
      (_, list, index) => `${list === 'tracks' ? 'track' : list} ${Number(index) + 1}`,
    )
    .replace(/\b(layers\[\d+\](?:\.group\[\d+\])*)(?: \(`[^`]*`\))?/g, (_, place) => layerAt(place));
}

/**
 * It names the layer in which its fault lies. A misspelt name stays as it is written.
 * @param {Problem} problem
 * @returns {Problem}
 */
export function reworded(problem) {
  const { message, help, span } = problem;
  const [layer] = span && !project.isPreset ? splitAtLayer(pathAt(project.source.text, span[0])) : [];
  const place = layer && !/^in layers\[/.test(message) ? `in “${layerName(layer)}”, ` : '';
  const reword = (/** @type {string} */ text) => (/^unknown |did you mean/i.test(text) ? text : inPageWords(text));
  return { ...problem, message: place + reword(message), help: help && reword(help) };
}
