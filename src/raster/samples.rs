//! The mean of several pictures, for motion blur.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};

use super::Surface;
use super::color::Colors;
use super::rgba::{Rgba, channel, load, nearest_bytes, store};
use super::surface::{BLOCK, bits};

/// Sums for each block of a surface. They are whole numbers that floats hold exactly, and all zeros between groups.
#[derive(Default)]
pub(super) struct SampleSums {
    count: u32,
    alphas: Vec<[f32; BLOCK]>,
    /// Each channel times alpha.
    colors: Vec<[[f32; BLOCK]; 3]>,
    /// While the samples have only one colour, `colors` is not kept.
    only_color: Option<[u8; 3]>,
    /// A bit for each block that any sample has inked.
    inked: Vec<u64>,
}

impl SampleSums {
    /// Drops the samples of a group that was never closed.
    pub(super) fn reset(&mut self) {
        if self.count > 0 {
            *self = Self::default();
        }
    }

    /// Adds `surface`. All samples so far have only these `colors`.
    pub(super) fn add(&mut self, level: Level, surface: &Surface, colors: Colors) {
        let (blocks, words) = (surface.stride() * surface.height(), surface.stride().div_ceil(64));
        if self.count == 0 {
            self.only_color = Some([0; 3]);
            self.alphas.resize(self.alphas.len().max(blocks), [0.0; BLOCK]);
            self.inked.clear();
            self.inked.resize(words * surface.height(), 0);
        }
        self.count += 1;
        match colors {
            Colors::None => return,
            Colors::One(color) => self.only_color = Some(color),
            Colors::Many => self.keep_colors(blocks),
        }
        dispatch!(level, simd => for y in 0..surface.height() {
            for (word, (inked, &new)) in self.inked[y * words..].iter_mut().zip(surface.inked_blocks(y)).enumerate() {
                *inked |= new;
                for column in bits(new).map(|bit| word * 64 + bit) {
                    let (pixels, index) = (load(simd, &surface.blocks(y)[column]), y * surface.stride() + column);
                    let alpha = channel(pixels, 3);
                    add(&mut self.alphas[index], alpha);
                    if self.only_color.is_none() {
                        for (index, sums) in (0..).zip(&mut self.colors[index]) {
                            add(sums, channel(pixels, index) * alpha);
                        }
                    }
                }
            }
        });
    }

    fn keep_colors(&mut self, blocks: usize) {
        let Some(color) = self.only_color.take() else { return };
        self.colors.resize(self.colors.len().max(blocks), [[0.0; BLOCK]; 3]);
        if color != [0; 3] {
            for (sums, alphas) in self.colors.iter_mut().zip(&self.alphas[..blocks]) {
                *sums = color.map(|level| alphas.map(|alpha| alpha * f32::from(level)));
            }
        }
    }

    /// Makes `surface` the mean of the samples, if there are any, and drops them.
    pub(super) fn take_mean(&mut self, level: Level, surface: &mut Surface) {
        if self.count == 0 {
            return;
        }
        surface.forget();
        let (share, words) = (1.0 / std::mem::take(&mut self.count) as f32, surface.stride().div_ceil(64));
        dispatch!(level, simd => for (at, &inked) in self.inked.iter().enumerate().filter(|(_, inked)| **inked != 0) {
            let y = at / words;
            for column in bits(inked).map(|bit| at % words * 64 + bit) {
                let index = y * surface.stride() + column;
                let alpha = f32x8::load_array(simd, std::mem::take(&mut self.alphas[index])) * share;
                let pixels = if let Some([r, g, b]) = self.only_color {
                    let alpha = nearest_bytes(alpha);
                    alpha.simd_eq(0).select(alpha, (alpha << 24) | u32::from_le_bytes([r, g, b, 0]))
                } else {
                    let [r, g, b] = std::mem::take(&mut self.colors[index]);
                    let scale = share / (255.0 * 255.0);
                    let color = [f32x8::load_array(simd, r) * scale, f32x8::load_array(simd, g) * scale, f32x8::load_array(simd, b) * scale];
                    Rgba { color, alpha: alpha * (1.0 / 255.0) }.to_pixels()
                };
                surface.set_block(column, y, store(pixels));
            }
        });
    }
}

#[inline(always)]
fn add<S: Simd>(sums: &mut [f32; BLOCK], values: f32x8<S>) {
    (f32x8::load_array_ref(values.token(), sums) + values).store_array(sums);
}
