//! Easing functions.

use super::formulas::{Arguments, FORMULAS};
use super::penner::{self, Family, Mode};
use super::piecewise::Piecewise;

/// The shape of the segment that leaves a key.
///
/// Parse any name that a preset's `interp` takes:
///
/// ```
/// let easing: kinetype::curve::Easing = "ease_in_quad".parse()?;
/// assert_eq!(easing.apply(0.5), 0.25);
/// # Ok::<(), kinetype::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Easing(pub(super) Function);

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Function {
    #[default]
    Linear,
    Constant,
    Spline,
    Penner(Family, Mode),
    /// A row of [`FORMULAS`], with its numbers.
    Formula(u8, Arguments),
    Piecewise(Piecewise),
}

impl Easing {
    /// A straight line.
    pub const LINEAR: Self = Self(Function::Linear);
    /// The key's value until the next key.
    pub const CONSTANT: Self = Self(Function::Constant);
    /// A cubic spline through the keys, which never overshoots. On its own it is 3u² − 2u³.
    pub const CUBIC: Self = Self(Function::Spline);
    /// 4u³ up to the middle, and its mirror image after.
    pub const CUBIC_IN_OUT: Self = Self(Function::Penner(Family::Cubic, Mode::InOut));
    pub(crate) const CUBIC_OUT: Self = Self(Function::Penner(Family::Cubic, Mode::Out));

    /// How far the value has come when `u` of the time has passed: 0 up to 0, and 1 from 1 on.
    pub fn apply(self, u: f32) -> f32 {
        if u > 0.0 && u < 1.0 {
            let mut factor = [u];
            self.apply_all(&mut factor);
            factor[0]
        } else {
            f32::from(u >= 1.0)
        }
    }

    /// Eases each of `factors`, which lie between 0 and 1.
    pub(crate) fn apply_all(self, factors: &mut [f32]) {
        match self.0 {
            Function::Linear => {}
            Function::Constant => factors.fill(0.0),
            Function::Spline => factors.iter_mut().for_each(|u| *u = smoothstep(*u)),
            Function::Piecewise(points) => factors.iter_mut().for_each(|u| *u = points.at(*u)),
            Function::Penner(family, mode) => penner::ease_all(family, mode, factors),
            Function::Formula(row, numbers) => (FORMULAS[usize::from(row)].ease)(numbers, factors),
        }
    }
}

/// Goes from 0 to 1 as `share` does, starting and ending at rest.
#[inline]
pub(crate) fn smoothstep(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ease(name: &str, u: f32) -> f32 {
        name.parse::<Easing>().unwrap().apply(u)
    }

    #[test]
    fn css_steps_and_points_are_as_in_the_specification() {
        for (name, expected) in [
            ("steps(4, end)", [0.0, 0.25, 0.75]),
            ("steps(4, jump-end)", [0.0, 0.25, 0.75]),
            ("STEPS(4,start)", [0.25, 0.5, 1.0]),
            ("steps(4, jump-start)", [0.25, 0.5, 1.0]),
            ("steps(4, jump-none)", [0.0, 1.0 / 3.0, 1.0]),
            ("steps(4, jump-both)", [0.2, 0.4, 0.8]),
            ("step-start", [1.0; 3]),
            ("step-end", [0.0; 3]),
            ("linear(0, 0.25, 1)", [0.1, 0.225, 0.7]),
            ("linear(0, 0.5 25% 75%, 1)", [0.4, 0.5, 0.6]),
            ("linear(0, 40% 1, 0.5, 0)", [0.5, 11.0 / 12.0, 1.0 / 3.0]),
            ("linear(0 30%, 1 70%)", [-0.25, 0.375, 1.25]),
            ("linear(0, 0 45%, 1 10%, 1)", [0.0, 1.0, 1.0]),
        ] {
            let easing: Easing = name.parse().unwrap();
            assert_eq!(easing.to_string().parse::<Easing>().unwrap(), easing, "{name}");
            for (u, expected) in [0.2, 0.45, 0.8].into_iter().zip(expected) {
                assert!((easing.apply(u) - expected).abs() < 1e-5, "{name} at {u}: {}", easing.apply(u));
            }
        }
    }

    /// The values at 0.2, 0.45 and 0.8, worked in Python from the formulas of easings.net, CSS and the docs.
    #[test]
    fn easings_match_their_definitions() {
        for (name, expected) in [
            ("ease_in_sine", [0.04894, 0.23959, 0.69098]),
            ("ease_out_sine", [0.30902, 0.64945, 0.95106]),
            ("ease_in_out_sine", [0.09549, 0.42178, 0.90451]),
            ("ease_out_quad", [0.36, 0.6975, 0.96]),
            ("ease_in_cubic", [0.008, 0.09113, 0.512]),
            ("ease_in_out_quart", [0.0128, 0.32805, 0.9872]),
            ("ease_out_quint", [0.67232, 0.94967, 0.99968]),
            ("ease_out_expo", [0.75, 0.95581, 0.99609]),
            ("ease_in_out_expo", [0.00781, 0.25, 0.99219]),
            ("ease_out_circ", [0.6, 0.83516, 0.9798]),
            ("ease_in_back", [-0.04645, -0.09839, 0.2942]),
            ("ease_in_out_back", [-0.09256, 0.25941, 1.09256]),
            ("ease_in_elastic", [-0.00195, 0.01105, -0.125]),
            ("ease_out_elastic", [1.125, 1.04419, 1.00195]),
            ("ease_in_out_elastic", [-0.00391, 0.04341, 1.00391]),
            ("ease_out_bounce", [0.3025, 0.81891, 0.94]),
            ("ease_in_out_bounce", [0.11375, 0.46219, 0.88625]),
            ("ease", [0.29524, 0.74785, 0.97563]),
            ("ease_in", [0.06228, 0.26335, 0.69163]),
            ("ease_out", [0.30837, 0.62932, 0.93772]),
            ("ease_in_out", [0.08166, 0.41434, 0.91834]),
            ("cubic-bezier(1, -1, 0, 2)", [-0.16515, -0.09624, 1.16515]),
            ("steps(4)", [0.0, 0.25, 0.75]),
            ("spring(0)", [0.40963, 0.82545, 0.98143]),
            ("spring(0.5)", [1.09252, 0.98947, 1.00462]),
        ] {
            for (u, expected) in [0.2, 0.45, 0.8].into_iter().zip(expected) {
                assert!((ease(name, u) - expected).abs() < 2e-5, "{name} at {u}: {}", ease(name, u));
            }
        }
    }

    #[test]
    fn a_spring_arrives_without_a_jump() {
        for name in ["spring(0)", "spring(0.3)", "spring(0.9)"] {
            assert!((ease(name, 0.99999) - 1.0).abs() < 1e-4 && ease(name, 1e-5).abs() < 1e-4, "{name}");
        }
    }

    #[test]
    fn a_step_on_a_frame_boundary_falls_on_that_frame() {
        for frame in 0..30 {
            assert_eq!(ease("steps(30)", frame as f32 * (1.0 / 30.0)), frame as f32 / 30.0);
        }
    }
}
