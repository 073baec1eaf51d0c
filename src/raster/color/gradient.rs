//! Gradients: a ramp of colours, and the geometry that gives each point its place on the ramp.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use glam::{Vec2, Vec4};

use crate::Color;
use crate::raster::pixel::straight;
use crate::raster::surface::Block;
use crate::raster::{Extend, Pixel, lanes};

/// The colours that a ramp is sampled at.
const SAMPLES: usize = 512;

/// A colour for each place from 0 to 1, and then a transparent one.
#[derive(Clone, Debug)]
pub(crate) struct ColorRamp(Box<[Pixel; SAMPLES + 1]>);

impl ColorRamp {
    /// Through `stops`, sorted by their places. Colours mix as in CSS, in premultiplied sRGB.
    pub(crate) fn new(stops: &[(f32, Color)]) -> Self {
        let stop = |index: usize| {
            stops.get(index.min(stops.len().saturating_sub(1))).map_or((0.0, Vec4::ZERO), |(place, color)| {
                let srgb = Vec4::from_array(color.to_srgb());
                (*place, srgb.with_w(1.0) * srgb.w)
            })
        };
        Self::sampled(|place| {
            let next = stops.partition_point(|stop| stop.0 <= place);
            let ((start, from), (end, to)) = (stop(next.saturating_sub(1)), stop(next));
            straight(if end > start { from.lerp(to, (place - start) / (end - start)) } else { to })
        })
    }

    pub(crate) fn from_fn(color_at: impl Fn(f32) -> Color) -> Self {
        Self::sampled(|place| color_at(place).to_srgb8())
    }

    fn sampled(pixel_at: impl Fn(f32) -> Pixel) -> Self {
        let sample = |index| if index < SAMPLES { pixel_at(index as f32 / (SAMPLES - 1) as f32) } else { [0; 4] };
        Self(Box::new(std::array::from_fn(sample)))
    }

    /// The colours at even steps from 0 to 1.
    pub(crate) fn samples(&self) -> &[Pixel] {
        &self.0[..SAMPLES]
    }

    /// The colours at eight places. NaN is transparent.
    #[inline(always)]
    pub(super) fn at<S: Simd>(&self, places: f32x8<S>, extend: Extend) -> Block {
        let places = match extend {
            Extend::Repeat => places - places.floor(),
            Extend::Reflect => (places - (places * 0.5 + 0.5).floor() * 2.0).abs(),
            _ => places,
        };
        let samples = places.max(0.0).min(1.0) * (SAMPLES - 1) as f32;
        let indices = lanes::round(places.is_nan().select(f32x8::splat(places.token(), SAMPLES as f32), samples));
        indices.to_array().map(|index| self.0[index as usize])
    }
}

/// Where a gradient starts, at place 0, and where it ends, at place 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gradient {
    Linear {
        start: Vec2,
        end: Vec2,
    },
    /// One circle turns into another.
    Radial {
        start: Vec2,
        start_radius: f32,
        end: Vec2,
        end_radius: f32,
    },
    /// Angles are in degrees from +x towards +y.
    Sweep {
        center: Vec2,
        start_angle: f32,
        end_angle: f32,
    },
}

impl Gradient {
    /// The places of eight points on the ramp: NaN for one that the gradient leaves unpainted.
    #[inline(always)]
    pub(super) fn places<S: Simd>(&self, x: f32x8<S>, y: f32x8<S>) -> f32x8<S> {
        match *self {
            Self::Linear { start, end } => {
                let rate = (end - start) / (end - start).length_squared().max(f32::MIN_POSITIVE);
                (x - start.x) * rate.x + (y - start.y) * rate.y
            }
            Self::Radial { start, start_radius, end, end_radius } => {
                last_circles_through(x - start.x, y - start.y, end - start, start_radius, end_radius - start_radius)
            }
            Self::Sweep { center, start_angle, end_angle } => {
                let angle = |lane: usize| (y[lane] - center.y).atan2(x[lane] - center.x).to_degrees().rem_euclid(360.0);
                (f32x8::from_fn(x.token(), angle) - start_angle) / (end_angle - start_angle)
            }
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
