//! CSS's `cubic-bezier()`.

/// A cubic Bézier from (0, 0) to (1, 1), read as a function of x. It holds x₁, y₁, x₂, y₂, with each x within 0 … 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bezier(pub(crate) [f32; 4]);

impl Bezier {
    /// y at `x`, which is within 0 … 1.
    pub(crate) fn at(self, x: f32) -> f32 {
        let mut value = [x];
        self.at_all(&mut value);
        value[0]
    }

    /// Turns each x in `values` into its y.
    pub(crate) fn at_all(self, values: &mut [f32]) {
        let [x1, y1, x2, y2] = self.0.map(f64::from);
        let exact = coefficients(x1, x2);
        let (x_terms, [a, b, c]) = (exact.map(|term| term as f32), coefficients(y1, y2).map(|term| term as f32));
        // Each x becomes its t, or −x where the fast path fails. The loops are separate so that two vectorize.
        values.iter_mut().for_each(|x| *x = solve_fast(x_terms, *x).unwrap_or(-*x));
        values.iter_mut().filter(|t| **t < 0.0).for_each(|t| *t = solve(exact, f64::from(-*t)) as f32);
        values.iter_mut().for_each(|t| *t = ((a * *t + b) * *t + c) * *t);
    }
}

/// Five bisections and three Newton steps, with no branch. It gives up where the curve is nearly vertical.
#[inline]
fn solve_fast([a, b, c]: [f32; 3], x: f32) -> Option<f32> {
    let error = |t: f32| ((a * t + b) * t + c) * t - x;
    let mut t = 0.5;
    for width in [0.25, 0.125, 0.0625, 0.031_25, 0.015_625] {
        t -= f32::copysign(width, error(t));
    }
    let (mut slope, mut step) = (0.0, 0.0);
    for _ in 0..3 {
        slope = (3.0 * a * t + 2.0 * b) * t + c;
        step = error(t) / slope;
        t -= step;
    }
    ((slope > 0.1) & (step.abs() < 1e-4) & (0.0..=1.0).contains(&t)).then_some(t)
}

/// The coefficients of t³, t² and t.
fn coefficients(p1: f64, p2: f64) -> [f64; 3] {
    [1.0 + 3.0 * (p1 - p2), 3.0 * p2 - 6.0 * p1, 3.0 * p1]
}

/// Newton's method, which bisects whenever it would leave the bracket, as it does where the curve is vertical.
fn solve([a, b, c]: [f64; 3], x: f64) -> f64 {
    let (mut low, mut high, mut t) = (0.0, 1.0, x);
    for _ in 0..48 {
        let (error, slope) = (((a * t + b) * t + c) * t - x, (3.0 * a * t + 2.0 * b) * t + c);
        if error.abs() <= 1e-7 * slope {
            break;
        }
        *(if error > 0.0 { &mut high } else { &mut low }) = t;
        let next = t - error / slope;
        t = if low < next && next < high { next } else { low.midpoint(high) };
    }
    t
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_of_any_curve_are_found_again_from_their_x() {
        let at = |t: f64, p1: f64, p2: f64| 3.0 * (1.0 - t) * t * ((1.0 - t) * p1 + t * p2) + t * t * t;
        let handles = [0.0, 0.125, 0.5, 0.875, 1.0];
        for (x1, x2) in handles.into_iter().flat_map(|x1| handles.map(|x2| (x1, x2))) {
            let ts = (0..100).map(|step| (f64::from(step) + 0.5) / 100.0);
            let mut values: Vec<f32> = ts.clone().map(|t| at(t, x1, x2) as f32).collect();
            Bezier([x1 as f32, 0.9, x2 as f32, 0.2]).at_all(&mut values);
            for (t, y) in ts.zip(values) {
                // Where the curve is vertical, rounding x to f32 alone moves y this far.
                assert!((f64::from(y) - at(t, 0.9, 0.2)).abs() < 1e-3, "{x1}, {x2} at {t}");
            }
        }
    }
}
