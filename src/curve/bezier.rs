//! CSS's `cubic-bezier()`.

/// A cubic Bézier from (0, 0) to (1, 1), read as a function of x. It holds x₁, y₁, x₂, y₂, with each x within 0 … 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bezier(pub(crate) [f32; 4]);

impl Bezier {
    /// y at `x`, which is within 0 … 1.
    pub(crate) fn at(self, x: f32) -> f32 {
        let [x1, y1, x2, y2] = self.0.map(f64::from);
        let [a, b, c] = coefficients(y1, y2);
        let t = solve(coefficients(x1, x2), x.into());
        (((a * t + b) * t + c) * t) as f32
    }
}

/// Those of t³, t² and t.
fn coefficients(p1: f64, p2: f64) -> [f64; 3] {
    [1.0 + 3.0 * (p1 - p2), 3.0 * p2 - 6.0 * p1, 3.0 * p1]
}

/// Newton's method, which bisects whenever it would leave the bracket, as it does where the curve is upright.
fn solve([a, b, c]: [f64; 3], x: f64) -> f64 {
    let (mut low, mut high, mut t) = (0.0, 1.0, x);
    for _ in 0..48 {
        let (miss, slope) = (((a * t + b) * t + c) * t - x, (3.0 * a * t + 2.0 * b) * t + c);
        if miss.abs() <= 1e-7 * slope {
            break;
        }
        *(if miss > 0.0 { &mut high } else { &mut low }) = t;
        let next = t - miss / slope;
        t = if low < next && next < high { next } else { low.midpoint(high) };
    }
    t
}
