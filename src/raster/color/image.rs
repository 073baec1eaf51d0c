//! Reads an image with trilinear filtering, eight points at a time.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};
use glam::{UVec2, Vec2};

use crate::display::{Extend, Image};
use crate::raster::Pixel;
use crate::raster::rgba::{Rgba, channel, load, nearest_bytes};

/// Reads an image at one scale.
pub(super) struct Sampler<'a> {
    /// The nearest level, and the next coarser if it has any weight.
    fine: Mipmap<'a>,
    coarse: Option<Mipmap<'a>>,
    extend: Extend,
}

struct Mipmap<'a> {
    pixels: &'a [Pixel],
    size: Vec2,
    /// Its px for one of the image's.
    scale: Vec2,
    weight: f32,
}

/// The four pixels around each of eight points, and their weights.
struct Taps<S: Simd>([(u32x8<S>, f32x8<S>); 4]);

impl<'a> Sampler<'a> {
    /// For drawing with `shrink` of the image's pixels along one of the canvas's.
    pub(super) fn new(image: &'a Image, shrink: f32, extend: Extend) -> Self {
        // Half a level is taken off, since interpolating blurs too.
        let depth = (shrink.log2() - 0.5).max(0.0).min((image.level_count() - 1) as f32);
        let mipmap = |index: f32, weight: f32| {
            let level = image.level(index as usize);
            let size = UVec2::from(level.dimensions()).as_vec2();
            Mipmap { pixels: level.as_raw().as_chunks().0, size, scale: size / image.size(), weight }
        };
        let coarse = (depth.fract() > 0.0).then(|| mipmap(depth.ceil(), depth.fract()));
        Self { fine: mipmap(depth.floor(), 1.0 - depth.fract()), coarse, extend }
    }

    /// The pixels at eight points, in the image's px.
    #[inline(always)]
    pub(super) fn pixels<S: Simd>(&self, x: f32x8<S>, y: f32x8<S>) -> u32x8<S> {
        let fine = self.fine.taps(x, y, self.extend).color();
        match &self.coarse {
            Some(coarse) => fine.plus(coarse.taps(x, y, self.extend).color()).to_pixels(),
            None => fine.to_pixels(),
        }
    }

    /// Their alphas alone.
    #[inline(always)]
    pub(super) fn alphas<S: Simd>(&self, x: f32x8<S>, y: f32x8<S>) -> u32x8<S> {
        let fine = self.fine.taps(x, y, self.extend).alpha();
        match &self.coarse {
            Some(coarse) => nearest_bytes(fine + coarse.taps(x, y, self.extend).alpha()),
            None => nearest_bytes(fine),
        }
    }
}

impl Mipmap<'_> {
    #[inline(always)]
    fn taps<S: Simd>(&self, x: f32x8<S>, y: f32x8<S>, extend: Extend) -> Taps<S> {
        let (left, right, across) = neighbors(x * self.scale.x, self.size.x, extend);
        let (top, bottom, down) = neighbors(y * self.scale.y, self.size.y, extend);
        let (top, bottom) = (top * self.size.x as i32, bottom * self.size.x as i32);
        let below = down * self.weight;
        let above = -below + self.weight;
        let [a, b, c, d] = match right.simd_eq(left + 1).all_true() {
            true => {
                let ((a, b), (c, d)) = (self.gather_pairs(top + left), self.gather_pairs(bottom + left));
                [a, b, c, d]
            }
            false => [
                self.gather(top + left),
                self.gather(top + right),
                self.gather(bottom + left),
                self.gather(bottom + right),
            ],
        };
        Taps([(a, above - above * across), (b, above * across), (c, below - below * across), (d, below * across)])
    }

    /// The pixels at `indices`, and those after them, which one load fetches together.
    #[inline(always)]
    fn gather_pairs<S: Simd>(&self, indices: i32x8<S>) -> (u32x8<S>, u32x8<S>) {
        let mut pairs = [0u64; 8];
        for (pair, index) in pairs.iter_mut().zip(indices.to_array()) {
            let index = index as u32 as usize;
            *pair = bytemuck::pod_read_unaligned(self.pixels[index..index + 2].as_flattened());
        }
        let [first, second]: [[u32; 8]; 2] = bytemuck::cast(pairs);
        u32x8::load_array(indices.token(), first).deinterleave(u32x8::load_array(indices.token(), second))
    }

    #[inline(always)]
    fn gather<S: Simd>(&self, indices: i32x8<S>) -> u32x8<S> {
        let simd = indices.token();
        let mut block = [[0; 4]; 8];
        for (pixel, index) in block.iter_mut().zip(indices.to_array()) {
            *pixel = self.pixels[index as u32 as usize];
        }
        load(simd, &block)
    }
}

impl<S: Simd> Taps<S> {
    #[inline(always)]
    fn color(&self) -> Rgba<S> {
        let zero = f32x8::splat(self.0[0].0.token(), 0.0);
        let mut sum = Rgba { color: [zero; 3], alpha: zero };
        for (pixels, weight) in self.0 {
            let alpha = channel(pixels, 3) * weight;
            let color = [channel(pixels, 0) * alpha, channel(pixels, 1) * alpha, channel(pixels, 2) * alpha];
            sum = sum.plus(Rgba { color, alpha });
        }
        Rgba { alpha: sum.alpha * (1.0 / 255.0), ..sum.scaled(zero + 1.0 / (255.0 * 255.0)) }
    }

    /// Within 0 … 255.
    #[inline(always)]
    fn alpha(&self) -> f32x8<S> {
        let [a, b, c, d] = self.0;
        channel(a.0, 3) * a.1 + channel(b.0, 3) * b.1 + channel(c.0, 3) * c.1 + channel(d.0, 3) * d.1
    }
}

/// The two of `count` pixels whose centres lie on either side of each position, and how far it is towards the second.
#[inline(always)]
fn neighbors<S: Simd>(positions: f32x8<S>, count: f32, extend: Extend) -> (i32x8<S>, i32x8<S>, f32x8<S>) {
    const FURTHEST: f32 = 1e7;
    let far = f32x8::splat(positions.token(), FURTHEST);
    let positions = positions.is_nan().select(far, positions).max(-FURTHEST).min(far) - 0.5;
    let before = positions.floor();
    (inside(before, count, extend), inside(before + 1.0, count, extend), positions - before)
}

#[inline(always)]
fn inside<S: Simd>(indices: f32x8<S>, count: f32, extend: Extend) -> i32x8<S> {
    let indices = match extend {
        Extend::Pad => indices,
        Extend::Repeat => indices - (indices / count).floor() * count,
        Extend::Reflect => {
            let wrapped = indices - (indices / (2.0 * count)).floor() * (2.0 * count);
            wrapped.min(-wrapped + (2.0 * count - 1.0))
        }
    };
    indices.max(0.0).min(count - 1.0).to_int()
}
