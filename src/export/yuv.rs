//! Pixels become the planes of 8-bit BT.709 video with halved chroma, anew only where they have changed.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use glam::UVec2;

use super::region::Region;
use crate::raster::{BLOCK, Block, Revision, Surface, channel, load, to_bytes};

const RED: f32 = 0.2126;
const BLUE: f32 = 0.0722;
const GREEN: f32 = 1.0 - RED - BLUE;

/// The weights of 8-bit red, green and blue in Y′, Cb and Cr, in video's range and without its offsets of 16 and 128.
pub(super) const LUMA: [f32; 3] = scaled([RED, GREEN, BLUE], 219.0);
pub(super) const BLUE_DIFFERENCE: [f32; 3] = scaled([-RED, -GREEN, 1.0 - BLUE], 112.0 / (1.0 - BLUE));
pub(super) const RED_DIFFERENCE: [f32; 3] = scaled([1.0 - RED, -GREEN, -BLUE], 112.0 / (1.0 - RED));

const fn scaled([red, green, blue]: [f32; 3], range: f32) -> [f32; 3] {
    [red * range / 255.0, green * range / 255.0, blue * range / 255.0]
}

/// The px of a row that are converted together.
pub(super) const STEP: u32 = 2 * BLOCK as u32;

/// What the planes hold.
#[derive(Clone, Copy)]
pub(super) struct YuvLayout {
    /// It starts on an even row and at a multiple of [`STEP`]. Beyond the surface, the edge is repeated.
    pub(super) region: Region,
    pub(super) has_alpha: bool,
    /// Whether a pixel counts in its chroma by its alpha.
    pub(super) is_weighted: bool,
}

/// One thread's planes, one after the other.
#[derive(Default)]
pub(super) struct YuvPlanes {
    bytes: Vec<u8>,
    seen: Revision,
}

impl YuvLayout {
    /// ffmpeg's name for it.
    pub(super) fn pixel_format(&self) -> &'static str {
        if self.has_alpha { "yuva420p" } else { "yuv420p" }
    }
}

impl YuvPlanes {
    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Makes them those of `surface`. The `layout` is the same each time.
    pub(super) fn update(&mut self, surface: &Surface, layout: YuvLayout) {
        let changed = Region::changed(surface, &mut self.seen);
        dispatch!(Level::new(), simd => self.convert(simd, surface, layout, changed));
    }

    #[inline(always)]
    fn convert<S: Simd>(&mut self, simd: S, surface: &Surface, layout: YuvLayout, changed: Region) {
        let (origin, size) = (layout.region.min, layout.region.size());
        let ([width, height], half) = (size.to_array().map(|side| side as usize), (size + 1) / 2);
        let (half_width, quarter) = (half.x as usize, half.element_product() as usize);
        self.bytes.resize(width * height * (1 + usize::from(layout.has_alpha)) + 2 * quarter, 0);
        let (luma, rest) = self.bytes.split_at_mut(width * height);
        let (chroma, alpha) = rest.split_at_mut(2 * quarter);
        let first = changed.min.saturating_sub(origin) & !UVec2::new(STEP - 1, 1);
        let end = changed.max.saturating_sub(origin).min(size);
        for y in (first.y as usize..end.y as usize).step_by(2) {
            for x in (first.x as usize..end.x as usize).step_by(STEP as usize) {
                let (column, top) = ((origin.x as usize + x) / BLOCK, origin.y as usize + y);
                let rows: [[Block; 2]; 2] =
                    [surface.padded_blocks(column, top), surface.padded_blocks(column, top + 1)];
                for (y, [left, right]) in (y..height).zip(&rows) {
                    put(&mut luma[y * width..][x..width], [luma_of(simd, left), luma_of(simd, right)].as_flattened());
                    if layout.has_alpha {
                        let alphas = [alpha_of(simd, left), alpha_of(simd, right)];
                        put(&mut alpha[y * width..][x..width], alphas.as_flattened());
                    }
                }
                let mean = mean_colors(simd, &rows, layout.is_weighted);
                for (plane, weights) in [(0, BLUE_DIFFERENCE), (quarter, RED_DIFFERENCE)] {
                    put(
                        &mut chroma[plane + y / 2 * half_width..][x / 2..half_width],
                        &to_bytes(dot(mean, weights) + 128.0),
                    );
                }
            }
        }
    }
}

/// Puts as many of `bytes` as `row` has room for.
#[inline(always)]
fn put(row: &mut [u8], bytes: &[u8]) {
    match row.get_mut(..bytes.len()) {
        Some(start) => start.copy_from_slice(bytes),
        None => row.copy_from_slice(&bytes[..row.len()]),
    }
}

#[inline(always)]
fn dot<S: Simd>([red, green, blue]: [f32x8<S>; 3], weights: [f32; 3]) -> f32x8<S> {
    red * weights[0] + green * weights[1] + blue * weights[2]
}

#[inline(always)]
fn luma_of<S: Simd>(simd: S, block: &Block) -> [u8; BLOCK] {
    let pixels = load(simd, block);
    to_bytes(dot([channel(pixels, 0), channel(pixels, 1), channel(pixels, 2)], LUMA) + 16.0)
}

/// Scaled by 256 / 255 as ffmpeg scales it, so that what is nearly opaque is opaque.
#[inline(always)]
fn alpha_of<S: Simd>(simd: S, block: &Block) -> [u8; BLOCK] {
    to_bytes(channel(load(simd, block), 3) * (256.0 / 255.0))
}

/// The mean of each square of four pixels.
#[inline(always)]
fn mean_colors<S: Simd>(simd: S, rows: &[[Block; 2]; 2], is_weighted: bool) -> [f32x8<S>; 3] {
    let mut sums = [f32x8::splat(simd, 0.0); 4];
    for [left, right] in rows {
        let (even, odd) = load(simd, left).deinterleave(load(simd, right));
        for pixels in [even, odd] {
            // Four transparent pixels still have a mean.
            let weight = channel(pixels, 3) * f32::from(is_weighted) + 1.0 / 256.0;
            for (index, sum) in (0..3).zip(&mut sums) {
                *sum += channel(pixels, index) * weight;
            }
            sums[3] += weight;
        }
    }
    let share = f32x8::splat(simd, 1.0) / sums[3];
    [sums[0] * share, sums[1] * share, sums[2] * share]
}
