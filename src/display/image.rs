//! A picture to paint with.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{Vec2, Vec4};
use image::RgbaImage;

use super::pixel::{Pixel, premultiplied, straight};

/// A picture to paint with, and its mipmaps.
#[derive(Clone, Debug)]
pub struct Image {
    pixels: RgbaImage,
    /// Copies of half the size each, down to one pixel. Each is made when it is first needed.
    mipmaps: Vec<OnceLock<RgbaImage>>,
    id: u64,
}

impl Image {
    pub(crate) fn new(picture: RgbaImage) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let pixels = if picture.is_empty() { RgbaImage::new(1, 1) } else { picture };
        let halvings = pixels.width().max(pixels.height()).next_power_of_two().ilog2();
        Self { pixels, mipmaps: vec![OnceLock::new(); halvings as usize], id: NEXT_ID.fetch_add(1, Ordering::Relaxed) }
    }

    /// In px.
    pub(crate) fn size(&self) -> Vec2 {
        size(&self.pixels)
    }

    /// Its pixels, in sRGB with straight alpha.
    pub fn pixels(&self) -> &RgbaImage {
        &self.pixels
    }

    /// Images with one id have the same pixels, so it can be the key of a cache.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Itself and its mipmaps.
    pub(crate) fn level_count(&self) -> usize {
        self.mipmaps.len() + 1
    }

    /// Itself, halved `index` times.
    pub(crate) fn level(&self, index: usize) -> &RgbaImage {
        index.checked_sub(1).map_or(&self.pixels, |finer| self.mipmaps[finer].get_or_init(|| halved(self.level(finer))))
    }
}

fn size(picture: &RgbaImage) -> Vec2 {
    Vec2::new(picture.width() as f32, picture.height() as f32)
}

/// Filtered bilinearly, which for even sides is the mean of four pixels.
fn halved(picture: &RgbaImage) -> RgbaImage {
    let mut half = RgbaImage::new(picture.width().div_ceil(2), picture.height().div_ceil(2));
    let columns: Vec<_> = neighbors(picture.width()).collect();
    let (pixels, width) = (picture.as_raw().as_chunks::<4>().0, picture.width() as usize);
    for (out, (top, bottom, down)) in
        half.as_chunks_mut::<4>().0.chunks_mut(columns.len()).zip(neighbors(picture.height()))
    {
        let rows = [top, bottom].map(|y| &pixels[y * width..][..width]);
        for (out, &(left, right, across)) in out.iter_mut().zip(&columns) {
            let corners = [rows[0][left], rows[0][right], rows[1][left], rows[1][right]];
            *out = if (across, down) == (0.5, 0.5) && corners.iter().all(|pixel| pixel[3] == u8::MAX) {
                mean(corners)
            } else {
                let [a, b, c, d]: [Vec4; 4] = corners.map(premultiplied);
                straight(a.lerp(b, across).lerp(c.lerp(d, across), down))
            };
        }
    }
    half
}

/// Of opaque pixels, two channels at a time. Ties go to the even level, so that a photograph gets no lighter.
fn mean(pixels: [Pixel; 4]) -> Pixel {
    let two_channels = |shift: u32| {
        let sums: u32 = pixels.iter().map(|&pixel| u32::from_le_bytes(pixel) >> shift & 0x00ff_00ff).sum();
        ((sums + 0x0001_0001 + (sums >> 2 & 0x0001_0001)) >> 2 & 0x00ff_00ff) << shift
    };
    (two_channels(0) | two_channels(8)).to_le_bytes()
}

/// For each of half of `count` pixels: the two whose centres lie around its own, and how far it is towards the second.
fn neighbors(count: u32) -> impl Iterator<Item = (usize, usize, f32)> {
    let step = count as f32 / count.div_ceil(2) as f32;
    (0..count.div_ceil(2)).map(move |index| {
        let position = (index as f32 + 0.5) * step - 0.5;
        (position as usize, (position as usize + 1).min(count as usize - 1), position.fract())
    })
}
