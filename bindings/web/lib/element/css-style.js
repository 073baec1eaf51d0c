/** The page's CSS for a text, as fields of a layer's style. */

/** OpenType's features for the keywords of `font-variant-numeric` and `font-variant-caps`. */
const FEATURES = new Map([
  ['all-small-caps', ['smcp', 'c2sc']],
  ['diagonal-fractions', ['frac']],
  ['lining-nums', ['lnum']],
  ['oldstyle-nums', ['onum']],
  ['ordinal', ['ordn']],
  ['proportional-nums', ['pnum']],
  ['slashed-zero', ['zero']],
  ['small-caps', ['smcp']],
  ['tabular-nums', ['tnum']],
]);

/**
 * Those that seldom change, and so need no variable.
 *
 * @param {CSSStyleDeclaration} css
 */
export function fixedStyle(css) {
  const keywords = `${css.fontVariantNumeric} ${css.fontVariantCaps}`.split(' ');
  const features = [...keywords.flatMap((keyword) => FEATURES.get(keyword) ?? []), ...settingsOf(css.fontFeatureSettings)];
  const stroke = parseFloat(css.webkitTextStrokeWidth);
  return {
    font_weight: Math.round(Number(css.fontWeight)),
    italic: css.fontStyle !== 'normal',
    font_feature: features,
    font_variation: settingsOf(css.fontVariationSettings),
    direction: css.direction,
    word_spacing: parseFloat(css.wordSpacing) || 0,
    balance: css.getPropertyValue('text-wrap').includes('balance'),
    shadow: css.textShadow === 'none' ? undefined : css.textShadow,
    fill: textGradient(css),
    ...(stroke > 0 && { stroke_width: stroke, stroke_color: css.webkitTextStrokeColor }),
  };
}

/**
 * The background, if it is one gradient that is clipped to the text.
 *
 * @param {CSSStyleDeclaration} css
 */
export function textGradient({ backgroundClip, backgroundImage }) {
  return backgroundClip === 'text' && /^(repeating-)?(linear|radial|conic)-gradient\(/.test(backgroundImage) ? backgroundImage : undefined;
}

/**
 * @param {CSSStyleDeclaration} css
 * @returns {'left' | 'center' | 'right'}
 */
export function sideOf({ textAlign, direction }) {
  const named = /left|center|right/.exec(textAlign)?.[0];
  if (named) return /** @type {'left' | 'center' | 'right'} */ (named);
  return (textAlign === 'end') === (direction === 'rtl') ? 'left' : 'right';
}

/** @param {string} list Such as `"ss01", "kern" 0`. */
function settingsOf(list) {
  return [...list.matchAll(/"(\w+) *"(?: ([-\d.]+))?/g)].map(([, tag, value = 1]) => `${tag}=${value}`);
}
