//! The table of easings that are written as calls, such as `steps(4)`. A new easing is one more row here.

use super::Bezier;

/// A call's arguments, padded with zeros.
pub(super) type Arguments = [f32; 4];

pub(super) struct Formula {
    /// A valid call, which gives its name and how many numbers it takes. One that takes none has no brackets.
    pub(super) example: &'static str,
    /// The fix for a call that is not valid.
    pub(super) help: &'static str,
    pub(super) accepts: fn(Arguments) -> bool,
    /// Eases each of the factors, which lie between 0 and 1.
    pub(super) ease: fn(Arguments, &mut [f32]),
}

pub(super) const FORMULAS: &[Formula] = &[
    Formula {
        example: "cubic-bezier(0.2, 0, 0, 1)",
        help: "write cubic-bezier(x1, y1, x2, y2), with each x from 0 to 1 and y from -100 to 100",
        accepts: |points| points.chunks(2).all(|point| (0.0..=1.0).contains(&point[0]) && point[1].abs() <= 100.0),
        ease: |points, factors| Bezier(points).at_all(factors),
    },
    Formula {
        example: "steps(4)",
        help: "write steps(n), with a whole n from 1 to 10000",
        accepts: |[n, ..]| (1.0..=10_000.0).contains(&n) && n.fract() == 0.0,
        // The epsilon keeps a step that falls on a frame from being rounded to just after it.
        ease: |[n, ..], factors| factors.iter_mut().for_each(|u| *u = ((*u + 1e-6) * n).floor() / n),
    },
    Formula {
        example: "spring(0.4)",
        help: "write spring(bounce), with a bounce from 0 to 0.9",
        accepts: |[bounce, ..]| (0.0..=0.9).contains(&bounce),
        ease: |[bounce, ..], factors| {
            let left = spring_displacement(bounce, 1.0);
            factors.iter_mut().for_each(|u| *u = 1.0 - spring_displacement(bounce, *u) + *u * left);
        },
    },
];

impl Formula {
    pub(super) fn name(&self) -> &'static str {
        self.example.split('(').next().unwrap_or_default()
    }

    pub(super) fn number_count(&self) -> usize {
        self.example.matches(['(', ',']).count()
    }
}

/// The displacement of a damped harmonic oscillator that is released at 1.
fn spring_displacement(bounce: f32, u: f32) -> f32 {
    const DECAY: f32 = 7.0;
    let damping = 1.0 - bounce;
    // The minimum frequency approximates critical damping, where the formula is 0 / 0.
    let frequency = (DECAY * (1.0 - damping * damping).sqrt() / damping).max(1e-3);
    let (sine, cosine) = (frequency * u).sin_cos();
    (-DECAY * u).exp() * (cosine + DECAY / frequency * sine)
}
