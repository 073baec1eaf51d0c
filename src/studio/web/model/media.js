// Pictures, fonts, sounds and videos: saving them beside the scene, and putting each to its usual use.

import { asList } from '../json/values.js';
import { toast } from '../ui/toast.js';
import { sentence } from '../ui/wording.js';
import { Refusal, ask, problemOf } from './api.js';
import { canEditLayers, insertLayer } from './layers.js';
import { preview } from './preview.js';
import { offerUndo, project, read, write } from './project.js';
import { showReference } from './reference.js';
import { layerPath, selectedLayers, tabs } from './selection.js';
import { layerKind, layersIn } from './tree.js';
import { bindVariable, throughVariable, variableNames, variableType } from './variables.js';
import { bindShown } from './variants.js';

/** The server's limit. It stops reading there, which a browser reports as a lost connection. */
const MOST_BYTES = 256 * 2 ** 20;

/** @type {Record<MediumKind, string>} What a file chooser offers. */
const ACCEPTED = {
  picture: '.png,.jpg,.jpeg,.webp,.svg',
  font: '.ttf,.otf,.ttc,.otc,.woff,.woff2',
  sound: '.wav,.aif,.aiff,.flac,.mp3,.ogg,.oga,.opus,.m4a,.aac',
  video: '.mp4,.m4v,.mov,.webm,.mkv',
  text: '.txt',
  preset: '.json',
};

/**
 * The names of those beside the scene.
 * @param {MediumKind[]} kinds
 */
export async function mediaNames(...kinds) {
  /** @type {Medium[]} */
  const all = await ask('GET', 'media');
  return all.filter(({ kind }) => kinds.includes(kind)).map(({ name }) => name);
}

/**
 * Saves a file beside the scene, or else says why not.
 * @param {File} file
 * @returns {Promise<Medium | undefined>}
 */
export async function upload(file) {
  try {
    if (file.size > MOST_BYTES) throw new Refusal(413, { message: 'it is larger than 256 MB' });
    const response = await fetch(`api/media?${new URLSearchParams({ name: file.name })}`, {
      method: 'POST',
      body: file,
    });
    const answer = await response.json().catch(() => ({ message: response.statusText }));
    if (!response.ok) throw new Refusal(response.status, answer);
    return answer;
  } catch (error) {
    const { message, help } = problemOf(error);
    toast(`${file.name} was not added: ${[message, help].filter(Boolean).join('; ').replaceAll('`', '')}.`);
    return undefined;
  }
}

/**
 * Opens the system's chooser, and saves what is chosen.
 * @param {MediumKind[]} kinds
 * @param {(medium: Medium) => unknown} use
 */
export function chooseFile(kinds, use) {
  const input = Object.assign(document.createElement('input'), { type: 'file', hidden: true });
  input.accept = kinds.map((kind) => ACCEPTED[kind]).join();
  input.addEventListener('cancel', () => input.remove());
  input.addEventListener('change', async () => {
    const file = input.files?.[0];
    input.remove();
    const medium = file && (await upload(file));
    if (medium) use(medium);
  });
  document.body.append(input);
  input.click();
}

/**
 * @param {Medium} medium
 * @param {Point} [position] Where on the canvas it was dropped.
 */
export function useMedium(medium, position) {
  const { name, kind } = medium;
  const variable = variableNames().find((each) => variableType(each) === (kind === 'picture' ? 'image' : kind));
  if (kind === 'video') {
    showReference(name);
    const hear = project.isPreset ? undefined : { label: 'Use its sound', run: () => write(['audio'], name) };
    toast(`${name} now plays behind the preview. It is not exported.`, hear);
  } else if (kind === 'sound') {
    write(['audio'], name);
    offerUndo(`${name} is now the scene’s sound.`);
  } else if (tabs.page === 'form' && variable) bindVariable(variable).set(name);
  else if (kind === 'font') useFont(name);
  else if (!canEditLayers()) toast(`${name} is beside the file. ${sentence(kind)}s are added in a scene’s editor.`);
  else if (kind === 'preset') write([...layerPath(), 'presets'], [...asList(read([...layerPath(), 'presets'])), name]);
  else {
    /** @type {JsonObject} */
    const content = kind === 'text' ? { text_file: name } : { image: { path: name, size: firstSize(medium) } };
    insertLayer(position ? { ...content, position: position.map(Math.round) } : content);
  }
}

/**
 * A logo's: a sixth of the canvas's height, unless that makes it very wide.
 * @param {Medium} picture
 */
function firstSize({ size }) {
  const [[width, height], [across, down]] = [preview.outline?.canvas ?? [1920, 1080], size ?? [1, 1]];
  return [null, Math.max(Math.round(Math.min(Math.min(width, height) / 6, ((width / 3) * down) / across)), 1)];
}

/**
 * Sets the selected texts in it, or else all.
 * @param {string} font
 */
function useFont(font) {
  const textsIn = (/** @type {Path[]} */ layers) => layers.filter((layer) => layerKind(layer) === 'text');
  const selected = textsIn(selectedLayers().flatMap((layer) => [layer, ...layersIn(layer)]));
  const texts = selected.length > 0 && tabs.page === 'editor' ? selected : textsIn(layersIn());
  for (const layer of texts) throughVariable(bindShown([...layer, 'style', 'font'])).set(font);
  if (texts.length > 0) offerUndo(`${texts.length > 1 ? `${texts.length} texts are` : 'The text is'} now in ${font}.`);
  else toast(`${font} is beside the file, and in the Font menu.`);
}
