//! Reads an image with trilinear filtering, eight points at a time.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};
use glam::{UVec2, Vec2};

use crate::display::{Extend, Image};
use crate::raster::Pixel;
use crate::raster::rgba::{Rgba, channel, load, nearest_bytes};
use crate::raster::surface::{BLOCK, STRIP};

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

/// Where the blocks of a strip lie across each level of an upright image, which is the same in all its rows.
pub(super) struct Columns([[Column; STRIP]; 2]);

/// For eight points: the pixel to the left, and how far it is to the next.
#[derive(Clone, Copy, Default)]
struct Column {
    left: [u32; BLOCK],
    across: [f32; BLOCK],
}

/// A row of pixels and its weight.
type WeightedRow<'a> = (&'a [Pixel], f32);

/// The two rows of each level that lie around a row of points.
pub(super) struct Rows<'a>([Option<[WeightedRow<'a>; 2]>; 2]);

/// The four pixels around each of eight points, and their weights.
#[derive(Clone, Copy)]
struct Taps<S: Simd>([(u32x8<S>, f32x8<S>); 4]);

/// The taps of each level.
pub(super) struct Footprint<S: Simd>(Taps<S>, Option<Taps<S>>);

impl Default for Columns {
    fn default() -> Self {
        Self([[Column::default(); STRIP]; 2])
    }
}

impl<'a> Sampler<'a> {
    /// For drawing with `shrink` of the image's pixels along one of the canvas's. One level is enough for what
    /// `is_blurred` afterwards.
    pub(super) fn new(image: &'a Image, shrink: f32, extend: Extend, is_blurred: bool) -> Self {
        // Half a level is taken off, since interpolating blurs too.
        let depth = (shrink.log2() - 0.5).max(0.0).min((image.level_count() - 1) as f32);
        let depth = if is_blurred { depth.ceil() } else { depth };
        let mipmap = |index: f32, weight: f32| {
            let level = image.level(index as usize);
            let size = UVec2::from(level.dimensions()).as_vec2();
            Mipmap { pixels: level.as_raw().as_chunks().0, size, scale: size / image.size(), weight }
        };
        let coarse = (depth.fract() > 0.0).then(|| mipmap(depth.ceil(), depth.fract()));
        Self { fine: mipmap(depth.floor(), 1.0 - depth.fract()), coarse, extend }
    }

    /// At eight points, in the image's px.
    #[inline(always)]
    pub(super) fn footprint<S: Simd>(&self, x: f32x8<S>, y: f32x8<S>) -> Footprint<S> {
        match &self.coarse {
            Some(coarse) => Footprint(self.fine.taps(x, y, self.extend), Some(coarse.taps(x, y, self.extend))),
            None => Footprint(self.fine.taps(x, y, self.extend), None),
        }
    }

    /// Whether it can be read by [`Columns`] and [`Rows`], if it is upright. They take each pixel with the one after it.
    pub(super) fn is_separable(&self) -> bool {
        self.extend == Extend::Pad && self.coarse.as_ref().unwrap_or(&self.fine).size.x >= 2.0
    }

    /// Puts the block at `index` at `x`, in the image's px.
    #[inline(always)]
    pub(super) fn set_column<S: Simd>(&self, columns: &mut Columns, index: usize, x: f32x8<S>) {
        for (columns, level) in columns.0.iter_mut().zip([Some(&self.fine), self.coarse.as_ref()].into_iter().flatten())
        {
            let positions = (x.is_nan().select(f32x8::splat(x.token(), 0.0), x) * level.scale.x - 0.5)
                .max(0.0)
                .min(level.size.x - 1.0);
            let left = positions.floor().min(level.size.x - 2.0);
            columns[index] = Column {
                left: left.to_int::<i32x8<S>>().cast_unsigned().to_array(),
                across: (positions - left).to_array(),
            };
        }
    }

    /// At `y`, in the image's px.
    #[inline(always)]
    pub(super) fn rows(&self, y: f32) -> Rows<'a> {
        let of_level = |level: &Mipmap<'a>| {
            let position = (y * level.scale.y - 0.5).max(0.0).min(level.size.y - 1.0);
            let (top, width) = (position as usize, level.size.x as usize);
            let (bottom, below) = ((top + 1).min(level.size.y as usize - 1), (position - top as f32) * level.weight);
            [
                (&level.pixels[top * width..][..width], level.weight - below),
                (&level.pixels[bottom * width..][..width], below),
            ]
        };
        Rows([Some(of_level(&self.fine)), self.coarse.as_ref().map(of_level)])
    }
}

impl Rows<'_> {
    /// At the block of `columns` that has this `index`.
    #[inline(always)]
    pub(super) fn footprint<S: Simd>(&self, simd: S, columns: &Columns, index: usize) -> Footprint<S> {
        let fine = columns.0[0][index].taps(simd, self.0[0].unwrap_or_default());
        match self.0[1] {
            Some(rows) => Footprint(fine, Some(columns.0[1][index].taps(simd, rows))),
            None => Footprint(fine, None),
        }
    }
}

impl Column {
    #[inline(always)]
    fn taps<S: Simd>(&self, simd: S, [(top, above), (bottom, below)]: [(&[Pixel], f32); 2]) -> Taps<S> {
        let (mut pairs, bottom) = ([[0u64; BLOCK]; 2], &bottom[..top.len()]);
        for (lane, &left) in self.left.iter().enumerate() {
            let columns = left as usize..left as usize + 2;
            pairs[0][lane] = bytemuck::pod_read_unaligned(top[columns.clone()].as_flattened());
            pairs[1][lane] = bytemuck::pod_read_unaligned(bottom[columns].as_flattened());
        }
        let [a, b, c, d]: [[u32; BLOCK]; 4] = bytemuck::cast(pairs);
        let (a, b) = u32x8::load_array(simd, a).deinterleave(u32x8::load_array(simd, b));
        let (c, d) = u32x8::load_array(simd, c).deinterleave(u32x8::load_array(simd, d));
        let across = f32x8::load_array(simd, self.across);
        let before = -across + 1.0;
        Taps([(a, before * above), (b, across * above), (c, before * below), (d, across * below)])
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
        Taps([
            (self.gather(top + left), above - above * across),
            (self.gather(top + right), above * across),
            (self.gather(bottom + left), below - below * across),
            (self.gather(bottom + right), below * across),
        ])
    }

    #[inline(always)]
    fn gather<S: Simd>(&self, indices: i32x8<S>) -> u32x8<S> {
        let mut block = [[0; 4]; BLOCK];
        for (pixel, index) in block.iter_mut().zip(indices.to_array()) {
            *pixel = self.pixels[index as u32 as usize];
        }
        load(indices.token(), &block)
    }
}

impl<S: Simd> Footprint<S> {
    /// The pixels there, or those of a `silhouette` of this colour.
    #[inline(always)]
    pub(super) fn pixels(&self, silhouette: Option<u32>) -> u32x8<S> {
        if let Some(color) = silhouette {
            let alpha = match &self.1 {
                Some(coarse) => self.0.alpha() + coarse.alpha(),
                None => self.0.alpha(),
            };
            return (nearest_bytes(alpha) << 24) | color;
        }
        let (mut all, mut any) = self.0.bits();
        if let Some(coarse) = &self.1 {
            (all, any) = (all & coarse.bits().0, any | coarse.bits().1);
        }
        if (any >> 24).simd_eq(0).all_true() {
            return any >> 24;
        }
        if (all >> 24).simd_eq(0xff).all_true() {
            let [red, green, blue] = self.sum::<true>().color;
            return nearest_bytes(red) | (nearest_bytes(green) << 8) | (nearest_bytes(blue) << 16) | 0xff00_0000;
        }
        let sum = self.sum::<false>();
        Rgba { alpha: sum.alpha * (1.0 / 255.0), ..sum.scaled(f32x8::splat(all.token(), 1.0 / (255.0 * 255.0))) }
            .to_pixels()
    }

    /// In 8-bit levels, which are multiplied by alpha unless all the taps `ARE_OPAQUE`.
    #[inline(always)]
    fn sum<const ARE_OPAQUE: bool>(&self) -> Rgba<S> {
        match &self.1 {
            Some(coarse) => self.0.sum::<ARE_OPAQUE>().plus(coarse.sum::<ARE_OPAQUE>()),
            None => self.0.sum::<ARE_OPAQUE>(),
        }
    }
}

impl<S: Simd> Taps<S> {
    /// The bits that all four pixels have, and those that any has.
    #[inline(always)]
    fn bits(&self) -> (u32x8<S>, u32x8<S>) {
        let [a, b, c, d] = self.0;
        (a.0 & b.0 & c.0 & d.0, a.0 | b.0 | c.0 | d.0)
    }

    #[inline(always)]
    fn sum<const ARE_OPAQUE: bool>(&self) -> Rgba<S> {
        let [a, b, c, d] = self.0;
        weighted::<S, ARE_OPAQUE>(a)
            .plus(weighted::<S, ARE_OPAQUE>(b))
            .plus(weighted::<S, ARE_OPAQUE>(c).plus(weighted::<S, ARE_OPAQUE>(d)))
    }

    /// Within 0 … 255.
    #[inline(always)]
    fn alpha(&self) -> f32x8<S> {
        self.sum::<false>().alpha
    }
}

#[inline(always)]
fn weighted<S: Simd, const IS_OPAQUE: bool>((pixels, weight): (u32x8<S>, f32x8<S>)) -> Rgba<S> {
    let alpha = if IS_OPAQUE { weight } else { channel(pixels, 3) * weight };
    Rgba { color: [channel(pixels, 0) * alpha, channel(pixels, 1) * alpha, channel(pixels, 2) * alpha], alpha }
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
