/** The one-file page. */

/** @import { Embedded } from '../lib/graphics/embedded.js' */
import { toScriptJson } from './embed.js';

/**
 * @param {string} name
 * @param {Embedded} embedded
 * @param {string} script
 */
export function pageOf(name, embedded, script) {
  return `<!doctype html>
<html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>${name.replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`)}</title>
<link rel="icon" href="data:,">
<style>
  html, body { margin: 0; overflow: hidden; background: transparent; }
  canvas { position: fixed; }
  output:not(:empty) {
    position: fixed; inset: auto 3vw 3vw; padding: 1em; font: max(14px, 1.6vw) / 1.4 monospace;
    color: #fff; background: #8b1a1a; white-space: pre-wrap; overflow-wrap: anywhere;
  }
</style>
<body>
<canvas></canvas>
<output></output>
<script id="title" type="application/json">${toScriptJson(embedded)}</script>
<script type="module">${script}</script>
</body>
</html>
`;
}
