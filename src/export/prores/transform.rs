//! Pixels become quantized DCT coefficients. Each lane of a vector is one of eight blocks, so no pass needs a shuffle.

use std::f32::consts::{FRAC_1_SQRT_2, SQRT_2};

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

use super::coefficients::Coefficients;
use crate::export::yuv::{BLUE_DIFFERENCE, LUMA, RED_DIFFERENCE};
use crate::raster::{Block, channel, load};

pub(super) const QUANTIZER: u8 = 4;
/// In raster order. At DC it gives steps that video's black and white are multiples of.
pub(super) const MATRIX: [u8; 64] = {
    let mut matrix = [6; 64];
    matrix[0] = 4;
    matrix
};
/// What is added to an AC coefficient before it is rounded towards zero. Less than a half saves more bits than it costs.
const ROUNDING: f32 = 0.36;

/// The raster position of each place in the progressive scan.
const SCAN: [usize; 64] = [
    0, 1, 8, 9, 2, 3, 10, 11, 16, 17, 24, 25, 18, 19, 26, 27, 4, 5, 12, 20, 13, 6, 7, 14, 21, 28, 29, 22, 15, 23, 30,
    31, 32, 33, 40, 48, 41, 34, 35, 42, 49, 56, 57, 50, 43, 36, 37, 44, 51, 58, 59, 52, 45, 38, 39, 46, 53, 60, 61, 54,
    47, 55, 62, 63,
];

/// From what [`dct`] gives to a multiple of the quantizer's step, in raster order.
const SCALES: [f32; 64] = {
    // √2 cos(kπ / 16), but 1 for k = 0.
    const GAINS: [f32; 8] = [1.0, 1.387_039_9, 1.306_563, 1.175_875_5, 1.0, 0.785_694_96, 0.541_196_1, 0.275_899_38];
    let (mut scales, mut index) = ([0.0; 64], 0);
    while index < 64 {
        scales[index] = 1.0 / (GAINS[index / 8] * GAINS[index % 8] * MATRIX[index] as f32 * QUANTIZER as f32);
        index += 1;
    }
    scales
};

/// For each component, the weights of red, green and blue and an offset, which give samples within −256 … 256.
const COMPONENTS: [([f32; 3], f32); 3] = [(LUMA, 2.0 * 16.0 - 256.0), (BLUE_DIFFERENCE, 0.0), (RED_DIFFERENCE, 0.0)];

/// Two macroblocks: 16 rows of four blocks' pixels.
pub(super) type Pair = [[Block; 4]; 16];

/// Transforms `pair` into the eight blocks of each of the `components` from `first` on.
#[inline(always)]
pub(super) fn transform<S: Simd>(simd: S, pair: &Pair, first: usize, components: &mut [Coefficients; 3]) {
    let corner = u32x8::splat(simd, u32::from_le_bytes(pair[0][0][0]));
    let (mut differences, mut chroma) = (u32x8::splat(simd, 0), u32x8::splat(simd, 0));
    for block in pair.as_flattened() {
        let pixels = load(simd, block);
        (differences, chroma) = (differences | (pixels ^ corner), chroma | (pixels ^ (pixels >> 8)));
    }
    let (is_flat, is_gray) = ((differences & 0xff_ffff).simd_eq(0).all_true(), (chroma & 0xffff).simd_eq(0).all_true());
    let mut pixels = [corner; 64];
    if !is_flat {
        for (y, row) in pixels.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            // Luma blocks go across each macroblock, and then down.
            for (lane, vector) in row.iter_mut().enumerate() {
                *vector = load(simd, &pair[y + 8 * (lane / 2 % 2)][lane % 2 + 2 * (lane / 4)]);
            }
            transpose(row);
        }
    }

    for (index, (coefficients, (weights, offset))) in components.iter_mut().zip(COMPONENTS).enumerate() {
        let mut samples = [sample(corner, weights, offset); 64];
        if is_flat || (is_gray && index > 0) {
            quantized(samples[0] * (64.0 * SCALES[0]), 0.5).store_slice(&mut coefficients.values[0][first..first + 8]);
            continue;
        }
        for (sample_of, pixels) in samples.iter_mut().zip(pixels) {
            *sample_of = sample(pixels, weights, offset);
        }
        for row in 0..8 {
            dct(&mut samples, 8 * row, 1);
        }
        for column in 0..8 {
            dct(&mut samples, column, 8);
        }
        for (place, position) in SCAN.into_iter().enumerate() {
            let mut values = quantized(samples[position] * SCALES[position], if place == 0 { 0.5 } else { ROUNDING });
            if index > 0 {
                // Chroma blocks go down each macroblock, and then across.
                let order = [0, 1, 2, 3, 8, 9, 10, 11, 4, 5, 6, 7, 12, 13, 14, 15];
                values = values.swizzle_dyn_within_blocks(fearless_simd::u8x32::from_fn(simd, |byte| order[byte % 16]));
            }
            values.store_slice(&mut coefficients.values[place][first..first + 8]);
            coefficients.nonzero[place] |= (values.simd_ne(0).to_bitmask() as u32) << first;
        }
    }
}

#[inline(always)]
fn sample<S: Simd>(pixels: u32x8<S>, [red, green, blue]: [f32; 3], offset: f32) -> f32x8<S> {
    channel(pixels, 0) * (2.0 * red) + channel(pixels, 1) * (2.0 * green) + (channel(pixels, 2) * (2.0 * blue) + offset)
}

#[inline(always)]
fn quantized<S: Simd>(steps: f32x8<S>, rounding: f32) -> i32x8<S> {
    (steps + f32x8::splat(steps.token(), rounding).copysign(steps)).to_int()
}

#[inline(always)]
fn transpose<S: Simd>(rows: &mut [u32x8<S>; 8]) {
    for _ in 0..3 {
        let before = *rows;
        for index in 0..4 {
            (rows[2 * index], rows[2 * index + 1]) = before[index].interleave(before[index + 4]);
        }
    }
}

/// The scaled DCT of Arai, Agui and Nakajima, of the eight `values` that lie `step` apart from `first`.
#[inline(always)]
fn dct<S: Simd>(values: &mut [f32x8<S>; 64], first: usize, step: usize) {
    /// sin(π / 8) and cos(π / 8).
    const SINE: f32 = 0.382_683_43;
    const COSINE: f32 = 0.923_879_5;
    let (mut sums, mut differences) = ([values[first]; 4], [values[first]; 4]);
    for index in 0..4 {
        let (near, far) = (values[first + index * step], values[first + (7 - index) * step]);
        (sums[index], differences[index]) = (near + far, near - far);
    }
    let (outer, inner, outer_gap) = (sums[0] + sums[3], sums[1] + sums[2], sums[0] - sums[3]);
    let turned = (sums[1] - sums[2] + outer_gap) * FRAC_1_SQRT_2;

    let (low, high) = (differences[3] + differences[2], differences[1] + differences[0]);
    let (shared, middle) = ((low - high) * SINE, (differences[2] + differences[1]) * FRAC_1_SQRT_2);
    let (low, high) = (low * (SQRT_2 * SINE) + shared, high * (SQRT_2 * COSINE) + shared);
    let (plus, minus) = (differences[0] + middle, differences[0] - middle);
    let result = [
        outer + inner,
        plus + high,
        outer_gap + turned,
        minus - low,
        outer - inner,
        minus + low,
        outer_gap - turned,
        plus - high,
    ];
    for (index, value) in result.into_iter().enumerate() {
        values[first + index * step] = value;
    }
}
