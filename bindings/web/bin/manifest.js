/** An OGraf manifest, whose schema has a typed field for each of a title's variables. */

/** @import { GraphicsManifest } from 'ograf' */
/** @import { Variable } from '../lib/types.js' */
import { createHash } from 'node:crypto';

import { Title } from '../lib/index.js';

const SCHEMA = 'https://ograf.ebu.io/v1/specification/json-schemas/graphics/schema.json';

/** A graphic opens no file of the controller's, so these are plain texts, and only a pack has fields for them. */
const FILES = new Map([
  ['image', 'The path of a picture that was packed with the title.'],
  ['font', 'A font that was packed with the title.'],
]);

/**
 * A name that is safe in a path and in an address. A hash keeps apart those that lose characters.
 *
 * @param {string} name
 */
export function fileStem(name) {
  const spaced = name.toLowerCase().replaceAll(' ', '-');
  if (/^[a-z\d][\w-]{0,59}$/.test(spaced)) return spaced;
  const words = spaced.normalize('NFD').replace(/\p{M}/gu, '').match(/[a-z\d]+/g) ?? ['title'];
  return `${words.join('-').slice(0, 50)}-${createHash('sha256').update(name).digest('hex').slice(0, 8)}`;
}

/**
 * @param {Title} title
 * @param {{ id: string, name: string, main: string, hold?: number, size?: Title['naturalSize'], isPack: boolean }} about
 * @returns {Promise<GraphicsManifest>}
 */
export async function manifestOf(title, { hold, size, isPack, ...about }) {
  const properties = [];
  for (const variable of title.variables.filter(({ type }) => isPack || !FILES.has(type))) {
    const { name, type, label = name, description = FILES.get(type) } = variable;
    properties.push([name, { title: label, description, ...(await fieldOf(variable)), order: properties.length }]);
  }
  return {
    $schema: SCHEMA,
    ...about,
    description: title.description || undefined,
    supportsRealTime: true,
    supportsNonRealTime: true,
    stepCount: hold === undefined ? 1 : 0,
    schema: { type: 'object', properties: Object.fromEntries(properties) },
    renderRequirements: size && [{ resolution: { width: { ideal: size.width }, height: { ideal: size.height } } }],
  };
}

/** @param {Variable} variable */
async function fieldOf({ type, value: used, default: declared, min, max, options = [] }) {
  // One that no layer uses has only its default, if that.
  const value = used ?? (Array.isArray(declared) ? JSON.stringify(declared) : String(declared ?? ''));
  switch (type) {
    case 'number':
    case 'integer':
      return { type, default: value ? Number(value) : undefined, minimum: min, maximum: max };
    case 'boolean':
      return { type, default: value === 'true' };
    case 'choice': {
      const labels = Object.fromEntries(options.map((option) => [option, option]));
      return { type: 'string', gddType: 'select', enum: options, gddOptions: { labels }, default: value || undefined };
    }
    case 'color': {
      const hex = await toHex(value || 'black');
      const gddType = hex.length === 7 ? 'color-rrggbb' : 'color-rrggbbaa';
      return { type: 'string', gddType, pattern: `^#[0-9a-f]{${hex.length - 1}}$`, default: hex };
    }
    case 'list':
      return listField(itemsOf(value, declared), declared);
    default:
      return { ...textField([value]), default: value };
  }
}

/** @param {string[]} samples */
function textField(samples) {
  return { type: 'string', gddType: samples.some((text) => text.includes('\n')) ? 'multi-line' : 'single-line' };
}

/**
 * A list is JSON, or has an item on each line, with the default's fields in their order between tabs or bars.
 *
 * @param {string} value
 * @param {unknown} declared
 * @returns {unknown[]}
 */
function itemsOf(value, declared) {
  try {
    const items = JSON.parse(value);
    if (Array.isArray(items)) return items;
  } catch {
    // It has lines.
  }
  const lines = value.split('\n').map((line) => line.trim()).filter(Boolean);
  const columns = columnsOf(declared);
  if (columns.length === 0) return lines;
  const cells = lines.map((line) => line.split(/[\t|]/));
  return cells.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]?.trim()])));
}

/** @param {unknown} items */
function columnsOf(items) {
  return [...new Set([items].flat().flatMap((item) => (item instanceof Object ? Object.keys(item) : [])))];
}

/**
 * @param {unknown[]} items
 * @param {unknown} declared
 */
function listField(items, declared) {
  const rows = items.map((item) => (item instanceof Object ? item : { item }));
  const columns = columnsOf([declared, items].flat());
  const cell = (/** @type {object} */ row, /** @type {string} */ column) => String(new Map(Object.entries(row)).get(column) ?? '');
  if (columns.length === 0) {
    const texts = rows.map((row) => cell(row, 'item'));
    return { type: 'array', items: textField(texts), default: texts };
  }
  const fields = columns.map((column, order) => [column, { title: column, ...textField(rows.map((row) => cell(row, column))), order }]);
  return {
    type: 'array',
    items: { type: 'object', properties: Object.fromEntries(fields) },
    default: rows.map((row) => Object.fromEntries(columns.map((column) => [column, cell(row, column)]))),
  };
}

/**
 * Any CSS colour as OGraf has it, by drawing one px.
 *
 * @param {string} color
 */
async function toHex(color) {
  const swatch = await Title.open({ scene: { size: [1, 1], background: color, layers: [{ rect: [1, 1], opacity: 0 }] } });
  const [red, green, blue, alpha] = swatch.render(0).toPicture().data;
  swatch.dispose();
  return `#${Buffer.from(alpha === 255 ? [red, green, blue] : [red, green, blue, alpha]).toString('hex')}`;
}
