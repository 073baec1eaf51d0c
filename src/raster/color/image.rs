//! A picture to paint with.

use glam::{Vec2, Vec4};
use image::RgbaImage;

use crate::raster::Extend;
use crate::raster::pixel::{premultiplied, straight};

/// A picture, and copies of it at half the size again and again, for drawing it small.
#[derive(Clone, Debug)]
pub(crate) struct Image {
    levels: Vec<RgbaImage>,
}

impl Image {
    pub(crate) fn new(picture: RgbaImage) -> Self {
        let picture = if picture.is_empty() { RgbaImage::new(1, 1) } else { picture };
        let halve = |level: &RgbaImage| (level.dimensions() != (1, 1)).then(|| halved(level));
        Self { levels: std::iter::successors(Some(picture), halve).collect() }
    }

    /// In px.
    pub(crate) fn size(&self) -> Vec2 {
        size(&self.levels[0])
    }

    /// For drawing with `shrink` of the picture's pixels along one of the canvas's.
    pub(super) fn sampler(&self, shrink: f32, extend: Extend) -> Sampler<'_> {
        // Half a level is taken off, since interpolating blurs too.
        let depth = (shrink.log2() - 0.5).max(0.0).min((self.levels.len() - 1) as f32);
        let levels = [depth.floor(), depth.ceil()].map(|index| &self.levels[index as usize]);
        Sampler { levels: levels.map(|level| (level, size(level) / self.size())), mix: depth.fract(), extend }
    }
}

/// Reads a picture at one scale.
pub(super) struct Sampler<'a> {
    /// The two nearest levels, each with its scale.
    levels: [(&'a RgbaImage, Vec2); 2],
    mix: f32,
    extend: Extend,
}

impl Sampler<'_> {
    /// The premultiplied colour at `point`, in the picture's px.
    #[inline]
    pub(super) fn at(&self, point: Vec2) -> Vec4 {
        let sample = |(level, scale): (&RgbaImage, Vec2)| interpolate(level, point * scale, self.extend);
        let fine = sample(self.levels[0]);
        if self.mix > 0.0 { fine.lerp(sample(self.levels[1]), self.mix) } else { fine }
    }
}

fn size(picture: &RgbaImage) -> Vec2 {
    Vec2::new(picture.width() as f32, picture.height() as f32)
}

fn halved(picture: &RgbaImage) -> RgbaImage {
    let (width, height) = (picture.width().div_ceil(2), picture.height().div_ceil(2));
    let step = size(picture) / Vec2::new(width as f32, height as f32);
    RgbaImage::from_fn(width, height, |x, y| {
        straight(interpolate(picture, (Vec2::new(x as f32, y as f32) + 0.5) * step, Extend::Pad)).into()
    })
}

#[inline]
fn interpolate(picture: &RgbaImage, point: Vec2, extend: Extend) -> Vec4 {
    let (left, right, across) = neighbors(point.x, picture.width(), extend);
    let (top, bottom, down) = neighbors(point.y, picture.height(), extend);
    let row = |y| premultiplied(picture[(left, y)].0).lerp(premultiplied(picture[(right, y)].0), across);
    row(top).lerp(row(bottom), down)
}

/// The two of `count` pixels whose centres lie on either side of `position`, and how far it is towards the second.
#[inline]
fn neighbors(position: f32, count: u32, extend: Extend) -> (u32, u32, f32) {
    const FURTHEST: f32 = 1e9;
    let position = if position.abs() < FURTHEST { position - 0.5 } else { FURTHEST.copysign(position) };
    let before = position as i32 - i32::from(position < 0.0);
    let count = count as i32;
    let inside = |index: i32| match extend {
        _ if (0..count).contains(&index) => index,
        Extend::Repeat => index.rem_euclid(count),
        Extend::Reflect => index.rem_euclid(2 * count).min((-1 - index).rem_euclid(2 * count)),
        _ => index.clamp(0, count - 1),
    };
    (inside(before) as u32, inside(before + 1) as u32, position - before as f32)
}
