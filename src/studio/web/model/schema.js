// What the engine's JSON Schemas say about each field: enough to choose its control.

import { labelOf } from '../ui/wording.js';
import { catalog } from './catalog.js';

/** @import { Choice } from '../ui/menu.js' */
/**
 * @typedef {object} Field
 * @property {string} description
 * @property {string[]} types JSON's, and the names of the definitions that it refers to.
 * @property {Choice[]} choices
 * @property {Record<string, Field>} fields Those of an object, or of a list's items.
 * @property {Json} [usual] Its default.
 * @property {string} [example]
 * @property {number} [min]
 */

/**
 * @param {Schema} schema
 * @param {Record<string, Schema>} definitions
 * @returns {Field}
 */
function describe(schema, definitions) {
  const shapes = alternatives(schema, definitions);
  const description = schema.description ?? '';
  const choices = shapes.flatMap((shape) =>
    [shape.const ?? shape.enum ?? []]
      .flat()
      .map((value) => ({ value, label: labelOf(String(value)), hint: shape.description })),
  );
  const object = shapes
    .flatMap((shape) => [shape, ...alternatives(shape.items, definitions)])
    .find((shape) => shape.properties);
  const fields = Object.entries(object?.properties ?? {}).filter(([name]) => !name.startsWith('$'));
  return {
    description: description.replaceAll('`', ''),
    types: shapes.flatMap((shape) => shape.$ref?.split('/').at(-1) ?? shape.type ?? []),
    choices,
    // Only when they are wanted, since a group's fields are a layer's again.
    get fields() {
      return Object.fromEntries(fields.map(([name, field]) => [name, describe(field, definitions)]));
    },
    usual: schema.default ?? shapes.find((shape) => shape.default)?.default ?? statedDefault(description, choices),
    example: shapes.flatMap((shape) => shape.examples ?? []).map(String)[0],
    min: shapes.find((shape) => shape.minimum !== undefined)?.minimum,
  };
}

/**
 * A schema and all that it may stand for, but for a parameter's name.
 * @param {Schema | undefined} schema
 * @param {Record<string, Schema>} definitions
 * @returns {Schema[]}
 */
function alternatives(schema, definitions) {
  if (!schema || schema.pattern) return [];
  const inner = [definitions[schema.$ref?.split('/').at(-1) ?? ''], ...(schema.anyOf ?? []), ...(schema.oneOf ?? [])];
  return [schema, ...inner.flatMap((part) => alternatives(part, definitions))];
}

/**
 * A preset's fields have no fixed defaults, since they inherit. Their descriptions end in the last resort.
 * @param {string} description
 * @param {Choice[]} choices
 */
function statedDefault(description, choices) {
  const word = /Default: `?([\w.]+?)`?\.$/.exec(description)?.[1];
  if (word && /^([\d.]+|true|false)$/.test(word)) return JSON.parse(word);
  return choices.find(({ value }) => value === word)?.value;
}

export const SCENE = describe(catalog.scene_schema, catalog.scene_schema.$defs ?? {}).fields;
export const LAYER = SCENE.layers.fields;
export const STYLE = LAYER.style.fields;
export const PRESET = describe(catalog.preset_schema, catalog.preset_schema.$defs ?? {}).fields;
export const TRACK = PRESET.tracks.fields;
