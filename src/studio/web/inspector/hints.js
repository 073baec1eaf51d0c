// What a schema does not say about a field: a shorter label, its unit, and how fast it scrubs.

/** @import { NumberOptions } from '../controls/number.js' */
/**
 * @typedef {object} Presentation
 * @property {string} [label]
 * @property {Json} [usual] Its default.
 * @property {string} [letters] Makes it a pair of numbers, with a letter before each.
 * @property {string} [unset] The choice that removes it.
 * @property {Record<string, Hint>} [inner] For its own fields.
 */
/** @typedef {NumberOptions & Presentation} Hint */

export const SECONDS = { unit: 's', step: 0.01, min: 0 };
const PX = { unit: 'px' };
const SIZE = { unit: 'px', min: 0 };
const SHARE = { step: 0.01, min: 0, max: 1 };
const DEGREES = { unit: '°', min: -360, max: 360 };
const EASE = { step: 0.01, min: -1, max: 1 };

/** @type {Record<string, Hint>} */
export const HINTS = {
  // Scenes and layers.
  start: SECONDS,
  duration: { ...SECONDS, min: 0.01, from: 3 },
  hold: { ...SECONDS, from: 1 },
  in_duration: { ...SECONDS, label: 'Entrance', from: 1 },
  out_duration: { ...SECONDS, label: 'Exit', from: 1 },
  cps: { label: 'Typing', unit: 'cps', min: 1, from: 20 },
  punctuation_pause: { label: 'Pauses', unit: '×', step: 0.05, min: 0, usual: 1 },
  position: { letters: 'XY' },
  anchor: { usual: 'center' },
  size: { letters: 'WH', min: 1 },
  radius: SIZE,
  shutter: { unit: '°', min: 0, max: 720 },
  samples: { min: 1 },
  id: { label: 'Id' },
  seed: { usual: 0 },
  stop: { ...SECONDS, from: 1 },
  fade_in: SECONDS,
  fade_out: SECONDS,
  speed: { unit: '×', step: 0.05 },
  wrap_mode: { unset: 'Auto' },

  // Styles.
  font_size: { icon: 'size', min: 1, max: 10000 },
  font_weight: { icon: 'weight', step: 10, min: 1, max: 1000, usual: 400 },
  line_height: { icon: 'leading', step: 0.01, min: 0, max: 20, from: 1.2 },
  letter_spacing: { icon: 'tracking', step: 0.5 },
  word_spacing: PX,
  max_width: { ...PX, min: 1, from: 1200 },
  max_lines: { min: 1 },
  arc: DEGREES,
  path_offset: PX,
  perspective: { step: 0.1, min: 0.1 },
  stroke_width: { ...SIZE, label: 'Stroke', step: 0.5 },
  stroke: { label: 'More strokes' },
  box_radius: SIZE,
  lang: { label: 'Language' },

  // Presets and tracks.
  phase: { unset: 'Auto' },
  mask: { unset: 'None' },
  pivot_on_baseline: { label: 'On baseline' },
  mirror_rtl: { label: 'Mirror in RTL' },
  turn_vertical: { label: 'Turn in columns' },
  reference_size: { ...PX, label: 'Drawn for', min: 1, from: 100 },
  start_time: { ...SECONDS, label: 'Start' },
  weight: SHARE,
  interp: { label: 'Easing' },
  blend_mode: { label: 'Blend' },
  application_mode: { label: 'Applies to', usual: 'per_character' },
  application_interval: { label: 'Every', min: 1 },
  apply_to_first_char: { label: 'From the first' },
  random_probability: { ...SHARE, label: 'Share' },
  timing_mode: { label: 'Mode' },
  total_text_duration: { ...SECONDS, label: 'At most' },
  character_delay: { ...SECONDS, label: 'Stagger', step: 0.005 },
  character_delay_frames: { label: 'In frames', step: 0.1, min: 0 },
  stagger_easing: { label: 'Stagger ease' },
  origin: { letters: 'XY', step: 0.01, usual: [0.5, 0.5] },
  ease_high: EASE,
  ease_low: EASE,
  group: { unset: 'Auto' },
  angle: DEGREES,
  softness: SHARE,
  band_width: { unit: 'em', step: 0.05, min: 0.01 },
  wavelength: { unit: 'em', step: 0.05, min: 0.02 },
  roughness: { unit: 'em', step: 0.05, min: 0 },
  target: { unset: 'Auto' },
  band_color: { usual: 'white' },
};
