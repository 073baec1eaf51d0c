// JSDoc cannot add to the DOM's own types.

import type { KinetypeTitle } from './types/element.js';

export * from './types/element.js';

declare global {
  interface HTMLElementTagNameMap {
    'kinetype-title': KinetypeTitle;
  }
}
