//! The mean of several pictures, for motion blur.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};

use super::color::Colors;
use super::memory::ROWS_AHEAD;
use super::rgba::{Rgba, channel, load, nearest_bytes, store};
use super::surface::{BLOCK, Block, bits};
use super::{Surface, prefetch};

/// Sums for each block of a surface. They are whole numbers that floats hold exactly, and all zeros between groups.
#[derive(Default)]
pub(super) struct SampleSums {
    count: u32,
    alphas: Vec<[f32; BLOCK]>,
    /// Each channel times alpha.
    colors: Vec<[[f32; BLOCK]; 3]>,
    /// While the samples have only one colour, `colors` is not kept.
    only_color: Option<[u8; 3]>,
    /// With many colours, the latest samples of each block, which are not yet in its sums.
    runs: Vec<Run>,
    /// A bit for each block that any sample has inked.
    inked: Vec<u64>,
}

/// Equal samples in a row. Most of a moving shape is the same in all, and a run takes a quarter of the sums' memory.
#[derive(Clone, Copy, Default)]
struct Run {
    pixels: Block,
    count: u16,
    /// Whether earlier samples are in the sums.
    has_sums: bool,
}

impl Run {
    /// Its sums of each channel times alpha, and of alpha.
    #[inline(always)]
    fn sums<S: Simd>(&self, simd: S) -> ([f32x8<S>; 3], f32x8<S>) {
        let pixels = load(simd, &self.pixels);
        let alpha = channel(pixels, 3) * f32::from(self.count);
        ([channel(pixels, 0) * alpha, channel(pixels, 1) * alpha, channel(pixels, 2) * alpha], alpha)
    }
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
            Colors::Many => self.keep_colors(blocks, surface.stride()),
        }
        let ahead = ROWS_AHEAD * surface.stride();
        dispatch!(level, simd => for y in 0..surface.height() {
            for (word, (inked, &new)) in self.inked[y * words..].iter_mut().zip(surface.inked_blocks(y)).enumerate() {
                *inked |= new;
                for column in bits(new).map(|bit| word * 64 + bit) {
                    let (block, index) = (&surface.blocks(y)[column], y * surface.stride() + column);
                    prefetch(simd, block, ahead);
                    if self.only_color.is_some() {
                        prefetch(simd, &self.alphas[index], ahead);
                        add(&mut self.alphas[index], channel(load(simd, block), 3));
                        continue;
                    }
                    let run = &mut self.runs[index];
                    prefetch(simd, run, ahead);
                    if run.count > 0 && load(simd, block).simd_ne(load(simd, &run.pixels)).any_true() {
                        let (([r, g, b], alpha), [reds, greens, blues]) = (run.sums(simd), &mut self.colors[index]);
                        prefetch(simd, reds, 3 * ahead);
                        prefetch(simd, blues, 3 * ahead);
                        prefetch(simd, &self.alphas[index], ahead);
                        add(reds, r);
                        add(greens, g);
                        add(blues, b);
                        add(&mut self.alphas[index], alpha);
                        (run.count, run.has_sums) = (0, true);
                    }
                    (run.pixels, run.count) = (*block, run.count + 1);
                }
            }
        });
    }

    fn keep_colors(&mut self, blocks: usize, stride: usize) {
        let Some(color) = self.only_color.take() else { return };
        self.colors.resize(self.colors.len().max(blocks), [[0.0; BLOCK]; 3]);
        self.runs.resize(self.runs.len().max(blocks), Run::default());
        let words = stride.div_ceil(64);
        for (at, &inked) in self.inked.iter().enumerate() {
            for index in bits(inked).map(|bit| at / words * stride + at % words * 64 + bit) {
                self.colors[index] = color.map(|level| self.alphas[index].map(|alpha| alpha * f32::from(level)));
                self.runs[index].has_sums = true;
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
                let pixels = if let Some([r, g, b]) = self.only_color {
                    let alpha = nearest_bytes(take(simd, &mut self.alphas[index]) * share);
                    alpha.simd_eq(0).select(alpha, (alpha << 24) | u32::from_le_bytes([r, g, b, 0]))
                } else {
                    let run = std::mem::take(&mut self.runs[index]);
                    let ([mut r, mut g, mut b], mut alpha) = run.sums(simd);
                    if run.has_sums {
                        let [reds, greens, blues] = &mut self.colors[index];
                        (r, g, b) = (r + take(simd, reds), g + take(simd, greens), b + take(simd, blues));
                        alpha += take(simd, &mut self.alphas[index]);
                    }
                    let scale = share / (255.0 * 255.0);
                    Rgba { color: [r * scale, g * scale, b * scale], alpha: alpha * share * (1.0 / 255.0) }.to_pixels()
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

#[inline(always)]
fn take<S: Simd>(simd: S, sums: &mut [f32; BLOCK]) -> f32x8<S> {
    f32x8::load_array(simd, std::mem::take(sums))
}
