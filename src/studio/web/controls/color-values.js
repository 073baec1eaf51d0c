// Colours as files hold them, and as the picker shows them.

/** @typedef {{ hue: number, saturation: number, value: number, alpha: number }} Hsva Each from 0 to 1. */

/** CSS takes these as colours, but they mean nothing outside a page. */
const NEEDS_A_PAGE =
  /^(currentcolor|inherit|initial|unset|revert.*|canvas.*|.*text|field|button.*|highlight|mark)$|var\(/i;

/**
 * Reads what is typed or written as a colour into CSS: `102030` and `16, 32, 48` too. A variable or a parameter stays.
 * @param {string} text
 * @returns {string | undefined}
 */
export function readColor(text) {
  const typed = text.normalize('NFKC').trim().replace(/;$/, '');
  if (/\$\w|\{[^{}]+\}/.test(typed)) return text.trim();
  const hex = /^(?:#|0x)?([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.exec(typed)?.[1];
  if (hex) return `#${hex}`;
  const css = /^\d+([ ,]+\d+){2}$/.test(typed) ? `rgb(${typed.split(/[ ,]+/).join(' ')})` : typed;
  return !NEEDS_A_PAGE.test(css) && CSS.supports('color', css) ? css : undefined;
}

/**
 * A file holds CSS, or channels in linear light.
 * @param {Json | undefined} color
 */
export function toCss(color) {
  if (Array.isArray(color)) return `color(srgb-linear ${color.slice(0, 3).join(' ')} / ${color[3] ?? 1})`;
  const css = typeof color === 'string' ? readColor(color) : undefined;
  return css && CSS.supports('color', css) ? css : 'transparent';
}

/**
 * @param {string} css
 * @returns {Hsva}
 */
export function toHsva(css) {
  const [red, green, blue] = paint(`rgb(from ${css} r g b / 1)`);
  const value = Math.max(red, green, blue);
  const range = value - Math.min(red, green, blue);
  let sixths = 0;
  if (range > 0 && value === red) sixths = (green - blue) / range + 6;
  else if (range > 0 && value === green) sixths = (blue - red) / range + 2;
  else if (range > 0) sixths = (red - green) / range + 4;
  return { hue: (sixths % 6) / 6, saturation: value > 0 ? range / value : 0, value, alpha: paint(css)[3] };
}

/** @param {Hsva} color */
export function toHex({ hue, saturation, value, alpha }) {
  const channel = (/** @type {number} */ offset) => {
    const sixths = (offset + hue * 6) % 6;
    return value * (1 - saturation * Math.max(0, Math.min(sixths, 4 - sixths, 1)));
  };
  const channels = [channel(5), channel(3), channel(1), ...(alpha < 1 ? [alpha] : [])];
  return `#${channels
    .map((part) =>
      Math.round(part * 255)
        .toString(16)
        .padStart(2, '0'),
    )
    .join('')}`;
}

/**
 * The browser reads the colour, by painting a pixel with it.
 * @param {string} css
 */
function paint(css) {
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  if (!context) return [0, 0, 0, 0];
  context.fillStyle = css;
  context.fillRect(0, 0, 1, 1);
  return Array.from(context.getImageData(0, 0, 1, 1).data, (byte) => byte / 255);
}
