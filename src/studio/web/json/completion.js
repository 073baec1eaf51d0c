// What may be typed at a place in a scene or a preset, by the engine's schemas.

import { catalog } from '../model/catalog.js';
import { PRESET, SCENE } from '../model/schema.js';
import { placeAfter } from './parse.js';
import { sameName } from './values.js';

/** @import { Field } from '../model/schema.js' */
/** @typedef {{ label: string, json: string, info?: string }} Suggestion `json` is how it is written. */

/**
 * @param {string} before The text up to the name or the value that is being typed.
 * @param {boolean} isPreset
 * @returns {{ isName: boolean, suggestions: Suggestion[] }}
 */
export function suggestionsAfter(before, isPreset) {
  const { path, isName } = placeAfter(before);
  const names = (isName ? path.slice(0, -1) : path).filter((step) => typeof step === 'string');
  /** @type {Field | undefined} */
  let field;
  let fields = isPreset ? PRESET : SCENE;
  for (const name of names) {
    field = Object.entries(fields).find(([known]) => sameName(known, name))?.[1];
    fields = field?.fields ?? {};
  }
  const named = Object.entries(fields).map(([name, { description }]) => quoted(name, description));
  return { isName, suggestions: isName ? named : field ? valuesOf(field, names[names.length - 1]) : [] };
}

/**
 * @param {string} label
 * @param {string} [info]
 * @returns {Suggestion}
 */
function quoted(label, info) {
  return { label, json: JSON.stringify(label), info };
}

/**
 * @param {Field} field
 * @param {string} name
 */
function valuesOf({ types, choices, example }, name) {
  if (types.includes('Easing')) return Object.keys(catalog.easings).map((easing) => quoted(easing));
  if (types.includes('PresetList') || types.includes('PresetSource')) {
    const isSlot = ['in', 'loop', 'out'].includes(name);
    const presets = catalog.presets.filter(({ phase }) => !isSlot || phase === name);
    return presets.map((preset) => quoted(preset.name, preset.description));
  }
  return [
    ...choices.map(({ value, hint }) => quoted(value, hint?.replaceAll('`', ''))),
    ...(types.includes('boolean') ? ['true', 'false'].map((label) => ({ label, json: label })) : []),
    ...(example && choices.length === 0 && types.includes('string') ? [quoted(example)] : []),
  ];
}
