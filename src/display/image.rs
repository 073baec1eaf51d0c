//! A picture to paint with.

use glam::{Vec2, Vec4};
use image::RgbaImage;

use super::gradient::Extend;
use super::pixel::{premultiplied, straight};

/// A picture to paint with, and its mipmaps.
#[derive(Clone, Debug)]
pub struct Image {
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

    /// Its pixels, in sRGB with straight alpha.
    pub fn pixels(&self) -> &RgbaImage {
        &self.levels[0]
    }

    /// Itself, and then copies of half the size each, down to one pixel.
    pub(crate) fn levels(&self) -> &[RgbaImage] {
        &self.levels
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

/// The premultiplied colour at `point`, filtered bilinearly.
#[inline]
pub(crate) fn interpolate(picture: &RgbaImage, point: Vec2, extend: Extend) -> Vec4 {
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
