//! Reads an image with trilinear filtering.

use glam::{UVec2, Vec2, Vec4};
use image::RgbaImage;

use crate::display::{Extend, Image, interpolate};

/// Reads an image at one scale.
pub(super) struct Sampler<'a> {
    /// The two nearest levels, each with its scale.
    levels: [(&'a RgbaImage, Vec2); 2],
    mix: f32,
    extend: Extend,
}

impl<'a> Sampler<'a> {
    /// For drawing with `shrink` of the image's pixels along one of the canvas's.
    pub(super) fn new(image: &'a Image, shrink: f32, extend: Extend) -> Self {
        // Half a level is taken off, since interpolating blurs too.
        let depth = (shrink.log2() - 0.5).max(0.0).min((image.levels().len() - 1) as f32);
        let levels = [depth.floor(), depth.ceil()].map(|index| &image.levels()[index as usize]);
        let scale = |level: &RgbaImage| UVec2::from(level.dimensions()).as_vec2() / image.size();
        Self { levels: levels.map(|level| (level, scale(level))), mix: depth.fract(), extend }
    }

    /// The premultiplied colour at `point`, in the image's px.
    #[inline]
    pub(super) fn at(&self, point: Vec2) -> Vec4 {
        let sample = |(level, scale): (&RgbaImage, Vec2)| interpolate(level, point * scale, self.extend);
        let fine = sample(self.levels[0]);
        if self.mix > 0.0 { fine.lerp(sample(self.levels[1]), self.mix) } else { fine }
    }
}
