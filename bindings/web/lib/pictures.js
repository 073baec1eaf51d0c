/** @import { Picture } from './types.js' */
import { KinetypeError } from './error.js';
import { pictureDecoder } from './settings.js';

/**
 * Decodes a picture that the module cannot, with the caller's decoder or else the browser's.
 *
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Promise<Picture>}
 */
export async function decodePicture(name, bytes) {
  const decode = pictureDecoder() ?? (typeof createImageBitmap === 'function' ? decodeInBrowser : undefined);
  if (!decode) {
    const help = 'save it as a PNG in sRGB, or give `decodePicture` to `configure`';
    throw new KinetypeError(`there is no decoder for the picture ${name} outside a browser; ${help}`);
  }
  let picture;
  try {
    picture = await decode(bytes);
  } catch (cause) {
    throw new KinetypeError(`the picture ${name} cannot be decoded; save it again as a PNG, JPEG or WebP`, { cause });
  }
  if (!picture?.data?.length || picture.data.length !== picture.width * picture.height * 4) {
    throw new KinetypeError(`\`decodePicture\` gave no RGBA for ${name}; give { width, height, data }, 4 bytes a pixel`);
  }
  return picture;
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function decodeInBrowser(bytes) {
  const bitmap = await createImageBitmap(new Blob([bytes]));
  try {
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d', { willReadFrequently: true });
    if (!context) throw new Error('there is no canvas of its size');
    context.drawImage(bitmap, 0, 0);
    return context.getImageData(0, 0, bitmap.width, bitmap.height);
  } finally {
    bitmap.close();
  }
}
