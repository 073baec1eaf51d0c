//! Gradients: a ramp of colours, and the geometry that gives each point its place on the ramp.

use glam::{Vec2, Vec4};

use super::pixel::straight;
use super::{Extend, Pixel};
use crate::Color;

/// The colours that a ramp is sampled at.
const SAMPLES: usize = 512;

/// A colour for each place from 0 to 1.
#[derive(Clone, Debug)]
pub(crate) struct ColorRamp(Box<[Pixel; SAMPLES]>);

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
        Self(Box::new(std::array::from_fn(|index| pixel_at(index as f32 / (SAMPLES - 1) as f32))))
    }

    #[inline]
    pub(super) fn at(&self, place: f32, extend: Extend) -> Pixel {
        let place = match extend {
            Extend::Repeat => place - place.floor(),
            Extend::Reflect => (place - 2.0 * (place * 0.5 + 0.5).floor()).abs(),
            _ => place,
        };
        self.0[((place * (SAMPLES - 1) as f32 + 0.5) as u32 as usize).min(SAMPLES - 1)]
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
    /// The place of `point` on the ramp, unless the gradient leaves it unpainted.
    #[inline]
    pub(super) fn place(&self, point: Vec2) -> Option<f32> {
        match *self {
            Self::Linear { start, end } => Some((point - start).dot(end - start) / (end - start).length_squared()),
            Self::Radial { start, start_radius, end, end_radius } => {
                last_circle_through(point - start, end - start, start_radius, end_radius - start_radius)
            }
            Self::Sweep { center, start_angle, end_angle } => {
                let angle = (point - center).to_angle().to_degrees().rem_euclid(360.0);
                Some((angle - start_angle) / (end_angle - start_angle))
            }
        }
    }
}

/// The largest t for which the circle about t · `travel`, of radius `radius` + t · `growth`, passes through `point`.
#[inline]
fn last_circle_through(point: Vec2, travel: Vec2, radius: f32, growth: f32) -> Option<f32> {
    // a·t² − 2b·t + c = 0, solved in the form that stays exact as a nears 0.
    let a = travel.length_squared() - growth * growth;
    let b = point.dot(travel) + radius * growth;
    let c = point.length_squared() - radius * radius;
    let q = b + (b * b - a * c).sqrt().copysign(b);
    [q / a, c / q].into_iter().filter(|t| t.is_finite() && radius + t * growth >= 0.0).reduce(f32::max)
}
