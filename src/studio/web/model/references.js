// Plates, mattes, camera keys and variants name layers by their ids, and follow when one is renamed or deleted.

import { asList, isObject, startsWith } from '../json/values.js';
import { setAround } from './content.js';
import { read, rename, write } from './project.js';
import { layerWithId, layersIn } from './tree.js';

/** @param {Path} path */
function namesAt(path) {
  const object = read(path);
  return isObject(object) ? Object.keys(object) : [];
}

const variants = () => namesAt(['variants']).map((name) => ['variants', name]);

/** @param {Path} layer */
const sitesIn = (layer) => [
  [...layer, 'matte'],
  [...layer, 'rect', 'around'],
];

/** The path of each field that may hold an id or a list of them. */
function allSites() {
  const changes = variants().flatMap((at) => namesAt([...at, 'layers']).map((id) => [...at, 'layers', id]));
  const keys = [[], ...variants()].flatMap((at) =>
    asList(read([...at, 'camera'])).map((_, index) => [...at, 'camera', index, 'frame']),
  );
  return [...[...layersIn(), ...changes].flatMap(sitesIn), ...keys];
}

/**
 * @param {Path[]} sites
 * @param {Json} id
 * @param {string} next
 */
function redirect(sites, id, next) {
  for (const site of sites) {
    const written = read(site);
    if (written === id) write(site, next);
    else if (Array.isArray(written) && written.includes(id)) write([...site, written.indexOf(id)], next);
  }
}

/**
 * Gives the reason, if it refuses the id.
 * @param {Path} layer
 * @param {string} next An empty one takes the id away.
 */
export function setId(layer, next) {
  const id = read([...layer, 'id']);
  if (next === id) return undefined;
  if (layerWithId(next)) return `Another layer is named “${next}”.`;
  if (typeof id === 'string') {
    const changes = variants()
      .map((at) => [...at, 'layers', id])
      .filter((path) => read(path) !== undefined);
    if (!next && (changes.length > 0 || allSites().some((site) => asList(read(site)).includes(id))))
      return 'A plate, a matte, the camera or a variant refers to this layer, so it needs a name.';
    redirect(allSites(), id, next);
    changes.forEach((path) => rename(path, next));
  }
  return write([...layer, 'id'], next || undefined);
}

/**
 * Gives a copy and its layers ids of their own. What referred to the originals inside it refers to the copies.
 * @param {Path} copy
 * @param {(stem: string) => string} unusedId
 */
export function renewIds(copy, unusedId) {
  const layers = [copy, ...layersIn(copy)];
  for (const layer of layers) {
    const id = read([...layer, 'id']);
    if (typeof id !== 'string') continue;
    const next = unusedId(id.replace(/-\d+$/, ''));
    write([...layer, 'id'], next);
    redirect(layers.flatMap(sitesIn), id, next);
    for (const at of variants()) write([...at, 'layers', next], read([...at, 'layers', id]));
  }
}

/**
 * Takes away all references to layers that are about to go.
 * @param {Path[]} layers
 * @param {Json[]} [heirs] The ids that a plate or a camera key names in their place.
 */
export function forget(layers, heirs = []) {
  const ids = layers.flatMap((layer) => read([...layer, 'id']) ?? []);
  for (const site of allSites().reverse()) {
    const named = asList(read(site));
    if (!named.some((id) => ids.includes(id)) || layers.some((layer) => String(layer) === String(site.slice(0, -2))))
      continue;
    const rest = [...new Set([...named.filter((id) => !ids.includes(id)), ...heirs])];
    const owner = site.slice(0, -1);
    if (site.at(-1) === 'matte') ['matte', 'matte_mode'].forEach((name) => write([...owner, name], undefined));
    else if (site.at(-1) === 'around' && startsWith(site, ['layers'])) setAround(site.slice(0, -2), rest);
    else if (rest.length > 0) write(site, rest.length > 1 ? rest : rest[0]);
    else if (site.at(-1) === 'around') write(site, undefined);
    else write(asList(read(site.slice(0, -2))).length > 1 ? owner : site.slice(0, -2), undefined);
  }
  for (const at of variants()) ids.forEach((id) => write([...at, 'layers', String(id)], undefined));
}
