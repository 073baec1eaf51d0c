//! Gradients: a ramp of colours, and the geometry that gives each point its place on the ramp.

use glam::{Vec2, Vec4};

use super::digest::Digest;
use super::pixel::{Pixel, straight};
use crate::Color;

/// The colours that a ramp is sampled at.
const SAMPLES: usize = 512;

/// A colour for each place from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct ColorRamp {
    table: Box<[Pixel; SAMPLES + 1]>,
    id: u64,
}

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

    /// From a function that gives sRGB with straight alpha, within 0 … 1.
    pub(crate) fn from_srgb(color_at: impl Fn(f32) -> [f32; 4]) -> Self {
        Self::sampled(|place| {
            let color = Vec4::from_array(color_at(place));
            straight(color.with_w(1.0) * color.w)
        })
    }

    pub(crate) fn from_fn(color_at: impl Fn(f32) -> Color) -> Self {
        Self::sampled(|place| color_at(place).to_srgb8())
    }

    fn sampled(pixel_at: impl Fn(f32) -> Pixel) -> Self {
        let sample = |index| if index < SAMPLES { pixel_at(index as f32 / (SAMPLES - 1) as f32) } else { [0; 4] };
        let table = Box::new(std::array::from_fn(sample));
        Self { id: Digest::NEW.slice::<Pixel>(&*table).finish(), table }
    }

    /// The colours at even steps from 0 to 1, in 8-bit sRGB with straight alpha.
    pub fn samples(&self) -> &[[u8; 4]] {
        &self.table[..SAMPLES]
    }

    /// Equal ramps have one id, so it can be the key of a cache.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The samples, and a transparent colour after them.
    #[inline(always)]
    pub(crate) fn table(&self) -> &[Pixel; SAMPLES + 1] {
        &self.table
    }
}

/// What a gradient or an image shows beyond its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extend {
    /// The colour at the end.
    Pad,
    /// Itself again.
    Repeat,
    /// Itself again, every other copy mirrored.
    Reflect,
}

/// Where a gradient starts, at place 0, and where it ends, at place 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Gradient {
    /// Along a line.
    #[non_exhaustive]
    Linear {
        /// Place 0.
        start: Vec2,
        /// Place 1.
        end: Vec2,
    },
    /// From one circle to another.
    #[non_exhaustive]
    Radial {
        /// The centre of the circle at place 0.
        start: Vec2,
        /// Its radius.
        start_radius: f32,
        /// The centre of the circle at place 1.
        end: Vec2,
        /// Its radius.
        end_radius: f32,
    },
    /// Around a point. Angles are in degrees from +x towards +y.
    #[non_exhaustive]
    Sweep {
        /// The point.
        center: Vec2,
        /// Place 0.
        start_angle: f32,
        /// Place 1.
        end_angle: f32,
    },
}
