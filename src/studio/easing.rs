//! An easing's shape, for the editor with Bézier handles.

use serde::Serialize;

use crate::curve::{Bezier, Easing};

/// Enough for a bounce's corners.
const SAMPLES: u16 = 96;

#[derive(Serialize)]
pub(super) struct EasingShape {
    samples: Vec<f32>,
    /// x1, y1, x2 and y2 of the Bézier curve that comes nearest.
    handles: [f32; 4],
}

impl EasingShape {
    pub(super) fn of(easing: Easing) -> Self {
        let samples = samples(easing);
        Self { handles: nearest_bezier(&samples), samples }
    }
}

fn sample_times() -> impl Iterator<Item = f32> {
    (0..=SAMPLES).map(|step| f32::from(step) / f32::from(SAMPLES))
}

/// Evenly spaced from 0 to 1.
pub(super) fn samples(easing: Easing) -> Vec<f32> {
    sample_times().map(|u| easing.apply(u)).collect()
}

/// Moves the handles in any direction that helps, in ever smaller steps.
fn nearest_bezier(samples: &[f32]) -> [f32; 4] {
    let distance = |handles: [f32; 4]| -> f32 {
        sample_times().zip(samples).step_by(6).map(|(u, sample)| (Bezier(handles).at(u) - sample).powi(2)).sum()
    };
    let mut best = [0.33, 0.33, 0.67, 0.67];
    let mut least = distance(best);
    for step in [0.16, 0.16, 0.16, 0.08, 0.08, 0.08, 0.04, 0.04, 0.02, 0.02, 0.01, 0.01] {
        let from = best;
        // Each of the four numbers goes down, stays or goes up.
        for ways in 0..81_u8 {
            let moved = |index: usize| {
                let reach = if index.is_multiple_of(2) { 0.0 } else { 1.0 };
                let way = f32::from(ways / 3_u8.pow(index as u32) % 3) - 1.0;
                (from[index] + way * step).clamp(0.0 - reach, 1.0 + reach)
            };
            let candidate = std::array::from_fn(moved);
            let off = distance(candidate);
            if off < least - 1e-7 {
                (best, least) = (candidate, off);
            }
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_handles_give_nearly_the_same_curve() {
        let cubic_out = |u: f32| 1.0 - (1.0 - u).powi(3);
        let back_in = |u: f32| 2.70158 * u.powi(3) - 1.70158 * u * u;
        for (name, exact) in [("ease_out_cubic", &cubic_out as &dyn Fn(f32) -> f32), ("ease_in_back", &back_in)] {
            let curve = Bezier(EasingShape::of(name.parse().unwrap()).handles);
            assert!(sample_times().all(|u| (curve.at(u) - exact(u)).abs() < 0.02), "{name}");
        }
    }
}
