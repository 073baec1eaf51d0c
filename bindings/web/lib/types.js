/**
 * A file's bytes, or its address. In Node, an address may be a path.
 *
 * @typedef {Uint8Array | ArrayBuffer | Blob | URL | string} FileSource
 */

/**
 * Values by their variables' names.
 *
 * @typedef {Record<string, string | number | boolean | null | unknown[]>} Values
 */

/** @typedef {'off' | 'entering' | 'holding' | 'exiting'} Phase */

/**
 * Rows of 8-bit sRGB pixels in the order RGBA, with straight alpha. An `ImageData` is one.
 *
 * @typedef {{ width: number, height: number, data: Uint8Array | Uint8ClampedArray }} Picture
 */

/**
 * @typedef {object} Variable
 * @property {string} name
 * @property {'text' | 'number' | 'integer' | 'boolean' | 'color' | 'easing' | 'choice' | 'font' | 'image' | 'list'} type
 * @property {string | number | boolean | unknown[]} [default] Its declared default, or else its sample.
 * @property {string} [value] What it is now, as text. A list is JSON, or has an item on each line.
 * @property {string} [label]
 * @property {string} [description]
 * @property {number} [min]
 * @property {number} [max]
 * @property {string[]} [options] A choice's values.
 */

/**
 * What to open: give one of `src`, `scene`, `template` and `text`.
 *
 * @typedef {object} OpenOptions
 * @property {FileSource} [src] A pack, or a scene's JSON file.
 * @property {object | string} [scene] A scene, as an object or as JSON.
 * @property {string} [template] The name of a built-in scene.
 * @property {string} [text] A text. It has tags only with `markup`, and `{name}` only with `variables`.
 * @property {boolean} [markup] With `text`: read its tags.
 * @property {string | object | (string | object)[]} [presets] With `text`: presets, such as `['rise', 'fade-out']`.
 * @property {Record<string, unknown>} [style] With `text`: its style, such as `{ font_size: 120 }`.
 * @property {Record<string, unknown>} [layer] With `text`: other fields of its layer, such as `hold` or `then`.
 * @property {[number, number] | 'auto'} [canvas] The canvas that the layers are laid out on, in place of the scene's.
 * @property {string} [variant] One of the scene's variants.
 * @property {Values} [variables]
 * @property {FileSource[]} [fonts] Fonts that a style can name by family. They are also fallbacks, in this order.
 * @property {Record<string, FileSource>} [files] The fonts, pictures, presets and texts that the scene names, by path.
 * @property {URL | string} [base] Where other files that it names are fetched from. For a scene's JSON file it is the
 *   address of that file. Without it, nothing else is fetched.
 * @property {AbortSignal} [signal] Stops the downloads of `open`.
 */

export {};
