//! Robert Penner's easings, with the constants of easings.net.

use std::f32::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    Sine,
    Quad,
    Cubic,
    Quart,
    Quint,
    Expo,
    Circ,
    Back,
    Elastic,
    Bounce,
}

/// Ease in, ease out, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    In,
    Out,
    InOut,
}

/// Eases each of `factors`. The choice is made outside the loops, so that they vectorize.
pub(super) fn ease_all(family: Family, mode: Mode, factors: &mut [f32]) {
    let (overshoot, period) = if mode == Mode::InOut { (1.70158 * 1.525, 0.45) } else { (1.70158, 0.3) };
    match family {
        Family::Sine => apply_mode(mode, factors, one_minus_cosine),
        Family::Quad => apply_mode(mode, factors, |u| u * u),
        Family::Cubic => apply_mode(mode, factors, |u| u * u * u),
        Family::Quart => apply_mode(mode, factors, |u| (u * u) * (u * u)),
        Family::Quint => apply_mode(mode, factors, |u| (u * u) * (u * u) * u),
        Family::Expo => apply_mode(mode, factors, exponential),
        Family::Circ => apply_mode(mode, factors, |u| 1.0 - (1.0 - u * u).sqrt()),
        Family::Back => apply_mode(mode, factors, |u| u * u * (u + overshoot * (u - 1.0))),
        Family::Elastic => apply_mode(mode, factors, |u| exponential(u) * ((u - 1.0) * TAU / period).cos()),
        Family::Bounce => apply_mode(mode, factors, |u| 1.0 - bounce_out(1.0 - u)),
    }
}

/// The other two forms are mirror images of `ease_in`.
fn apply_mode(mode: Mode, factors: &mut [f32], ease_in: impl Fn(f32) -> f32) {
    match mode {
        Mode::In => factors.iter_mut().for_each(|u| *u = ease_in(*u)),
        Mode::Out => factors.iter_mut().for_each(|u| *u = 1.0 - ease_in(1.0 - *u)),
        Mode::InOut => factors.iter_mut().for_each(|u| {
            let half = 0.5 * ease_in(1.0 - (2.0 * *u - 1.0).abs());
            *u = if *u < 0.5 { half } else { 1.0 - half };
        }),
    }
}

/// 1 − cos(uπ/2) by its series, which is as exact as `f32` here, and the same on every platform.
fn one_minus_cosine(u: f32) -> f32 {
    let x = u * u;
    x * (1.233_700_6 - x * (0.253_669_5 - x * (0.020_863_48 - x * (9.192_603e-4 - x * 2.473_1e-5))))
}

fn exponential(u: f32) -> f32 {
    if u > 0.0 { (10.0 * u - 10.0).exp2() } else { 0.0 }
}

fn bounce_out(u: f32) -> f32 {
    let x = u * 2.75;
    let (middle, top) = match x {
        ..1.0 => (0.0, 0.0),
        ..2.0 => (1.5, 0.75),
        ..2.5 => (2.25, 0.9375),
        _ => (2.625, 0.984_375),
    };
    (x - middle) * (x - middle) + top
}
