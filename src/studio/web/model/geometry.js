// Points, boxes and transforms, in px. A transform has its three columns in turn, and may give perspective.

/** @type {Matrix} */
export const IDENTITY = [1, 0, 0, 0, 1, 0, 0, 0, 1];

/** @param {(axis: number) => number} coordinate */
export function point(coordinate) {
  return /** @type {Point} */ ([coordinate(0), coordinate(1)]);
}

/**
 * @param {Point} to
 * @param {Point} from
 */
export function difference(to, from) {
  return point((axis) => to[axis] - from[axis]);
}

/**
 * @param {Matrix} m
 * @param {Point} at
 */
export function project(m, [x, y]) {
  return point((axis) => (m[axis] * x + m[3 + axis] * y + m[6 + axis]) / (m[2] * x + m[5] * y + m[8]));
}

/**
 * The point that `project` takes to `at`.
 * @param {Matrix} m
 * @param {Point} at
 */
export function unproject([a, b, c, d, e, f, g, h, i], at) {
  // The adjugate will do, since a factor makes no difference.
  const columns = [
    [e * i - f * h, c * h - b * i, b * f - c * e],
    [f * g - d * i, a * i - c * g, c * d - a * f],
    [d * h - e * g, b * g - a * h, a * e - b * d],
  ];
  return project(columns.flat(), at);
}

/**
 * @param {Bounds} box
 * @param {Point} fractions From its top left.
 */
export function pointIn(box, fractions) {
  return point((axis) => box[axis] + (box[axis + 2] - box[axis]) * fractions[axis]);
}

/** @param {Bounds} box */
export function sizeOf(box) {
  return point((axis) => box[axis + 2] - box[axis]);
}

/**
 * Clockwise from the top left.
 * @param {Bounds} box
 * @param {Matrix} [transform]
 */
export function cornersOf([left, top, right, bottom], transform = IDENTITY) {
  /** @type {Point[]} */
  const corners = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
  return corners.map((corner) => project(transform, corner));
}

/**
 * @param {Point[]} points
 * @returns {Bounds}
 */
export function boundsOf(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((each) => each[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

/** @param {Bounds[]} boxes */
export function union(boxes) {
  return boundsOf(boxes.flatMap((box) => cornersOf(box)));
}

/**
 * @param {Bounds} box
 * @param {Point} by
 */
export function shifted(box, by) {
  return /** @type {Bounds} */ (box.map((side, index) => side + by[index % 2]));
}

/**
 * @param {Bounds} a
 * @param {Bounds} b
 * @param {number} [gap] They also meet across this.
 */
export function meets(a, b, gap = 0) {
  return [0, 1].every((axis) => a[axis] < b[axis + 2] + gap && b[axis] < a[axis + 2] + gap);
}

/**
 * Where an anchor is in a box. The baseline counts as the middle.
 * @param {Json | undefined} anchor
 */
export function anchorFractions(anchor) {
  const name = String(anchor).toLowerCase();
  const along = (/** @type {string} */ low, /** @type {string} */ high) =>
    name.includes(low) ? 0 : name.includes(high) ? 1 : 0.5;
  return /** @type {Point} */ ([along('left', 'right'), along('top', 'bottom')]);
}
