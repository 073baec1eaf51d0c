//! Gives each point its place on a gradient's ramp, and its colour there.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::Vec2;

use crate::display::{ColorRamp, Extend, Gradient};
use crate::raster::lanes;

use crate::raster::surface::Block;

/// The colours at eight places. NaN is transparent.
#[inline(always)]
pub(super) fn colors_at<S: Simd>(ramp: &ColorRamp, places: f32x8<S>, extend: Extend) -> Block {
    let count = ramp.samples().len();
    let places = match extend {
        Extend::Repeat => places - places.floor(),
        Extend::Reflect => (places - (places * 0.5 + 0.5).floor() * 2.0).abs(),
        Extend::Pad => places,
    };
    let samples = places.max(0.0).min(1.0) * (count - 1) as f32;
    let indices = lanes::round(places.is_nan().select(f32x8::splat(places.token(), count as f32), samples));
    let mut block = Block::default();
    for (pixel, index) in block.iter_mut().zip(indices.to_array()) {
        *pixel = ramp.table()[index as u32 as usize];
    }
    block
}

/// The places of eight points on the ramp: NaN for one that the gradient leaves unpainted.
#[inline(always)]
pub(super) fn places<S: Simd>(gradient: &Gradient, x: f32x8<S>, y: f32x8<S>) -> f32x8<S> {
    match *gradient {
        Gradient::Linear { start, end } => {
            let rate = (end - start) / (end - start).length_squared().max(f32::MIN_POSITIVE);
            (x - start.x) * rate.x + (y - start.y) * rate.y
        }
        Gradient::Radial { start, start_radius, end, end_radius } if start == end && end_radius > start_radius => {
            let (x, y) = (x - start.x, y - start.y);
            ((x * x + y * y).sqrt() - start_radius) * (end_radius - start_radius).recip()
        }
        Gradient::Radial { start, start_radius, end, end_radius } => {
            last_circles_through(x - start.x, y - start.y, end - start, start_radius, end_radius - start_radius)
        }
        Gradient::Sweep { center, start_angle, end_angle } => {
            (degrees(x - center.x, y - center.y) - start_angle) / (end_angle - start_angle)
        }
    }
}

/// The largest t for which the circle about t · `travel`, of radius `radius` + t · `growth`, passes through a point.
#[inline(always)]
fn last_circles_through<S: Simd>(x: f32x8<S>, y: f32x8<S>, travel: Vec2, radius: f32, growth: f32) -> f32x8<S> {
    // a·t² − 2b·t + c = 0, solved in the form that stays exact as a nears 0.
    let a = travel.length_squared() - growth * growth;
    let b = x * travel.x + y * travel.y + radius * growth;
    let c = x * x + y * y - radius * radius;
    let q = b + (b * b - c * a).sqrt().copysign(b);
    let mut last = f32x8::splat(x.token(), f32::NAN);
    for t in [q / a, c / q] {
        last = (t.is_finite() & (t * growth + radius).simd_ge(0.0) & !last.simd_gt(t)).select(t, last);
    }
    last
}

/// The angles of eight points from +x towards +y, within 0 … 360 and to a thousandth of a degree.
#[inline(always)]
fn degrees<S: Simd>(x: f32x8<S>, y: f32x8<S>) -> f32x8<S> {
    let ratio = x.abs().min(y.abs()) / x.abs().max(y.abs()).max(f32::MIN_POSITIVE);
    // The polynomial for the arc tangent is 4.4.49 of Abramowitz and Stegun.
    let square = ratio * ratio;
    let radians = ((((square * 0.020_835_1 - 0.085_133) * square + 0.180_141) * square - 0.330_299_5) * square
        + 0.999_866)
        * ratio;
    let angle = radians * 1f32.to_degrees();
    let angle = y.abs().simd_gt(x.abs()).select(-angle + 90.0, angle);
    let angle = x.simd_lt(0.0).select(-angle + 180.0, angle);
    y.simd_lt(0.0).select(-angle + 360.0, angle)
}
