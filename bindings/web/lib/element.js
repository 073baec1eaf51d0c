/** Defines `<kinetype-title>`. Where there is no DOM, as in rendering on a server, importing it does nothing. */

import { KinetypeTitle } from './element/title-element.js';

export * from './index.js';
export { KinetypeTitle };

if (globalThis.customElements && !customElements.get('kinetype-title')) {
  customElements.define('kinetype-title', KinetypeTitle);
}
