// Colours as files hold them, and as the picker shows them.

/** @typedef {{ hue: number, saturation: number, value: number, alpha: number }} Hsva Each from 0 to 1. */

/**
 * A file holds CSS, or channels in linear light.
 * @param {Json | undefined} color
 */
export function toCss(color) {
  if (Array.isArray(color)) return `color(srgb-linear ${color.slice(0, 3).join(' ')} / ${color[3] ?? 1})`;
  return typeof color === 'string' && CSS.supports('color', color) ? color : 'transparent';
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
