// Comparing pictures.

/**
 * How much two straight-alpha pictures differ, as a share of their ink.
 * @param {Buffer} ours
 * @param {Buffer} theirs
 */
export function difference(ours, theirs) {
  let [error, ink] = [0, 255 * 100];
  for (let at = 0; at < ours.length; at += 4) {
    const [a, b] = [ours[at + 3], theirs[at + 3]];
    const colors = [0, 1, 2].map((channel) => Math.abs(ours[at + channel] * a - theirs[at + channel] * b) / 255);
    error += Math.max(Math.abs(a - b), ...colors);
    ink += Math.max(a, b);
  }
  return error / ink;
}
