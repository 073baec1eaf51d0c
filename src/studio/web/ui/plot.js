// Sampled curves, as SVG paths.

/**
 * The path through evenly spaced samples, with x from 0 to 1 and y down from 1 − sample.
 * @param {number[]} samples
 */
export function plot(samples) {
  return samples
    .map((y, index) => `${index ? 'L' : 'M'}${(index / (samples.length - 1)).toFixed(4)} ${(1 - y).toFixed(4)}`)
    .join('');
}
