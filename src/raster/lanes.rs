//! Moves bytes into and out of SIMD lanes.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u8x16, u8x32, u32x8, u64x4};

use super::quick::{Bounds, truncate};

/// The offsets of eight neighbouring pixels.
#[inline(always)]
pub(super) fn offsets<S: Simd>(simd: S) -> f32x8<S> {
    f32x8::load_array(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0])
}

/// The first eight of `bytes`, the first in the lowest place.
#[inline(always)]
pub(super) fn read_eight(bytes: &[u8]) -> u64 {
    u64::from_le_bytes(*bytes.first_chunk().expect("masks have slack"))
}

/// Keeps the first `count` of eight bytes.
#[inline(always)]
pub(super) fn first_bytes(count: usize) -> u64 {
    if count >= 8 { u64::MAX } else { (1 << (8 * count)) - 1 }
}

/// Eight bytes, one in each lane.
#[inline(always)]
pub(super) fn widen<S: Simd>(simd: S, bytes: u64) -> i32x8<S> {
    let spread = u8x32::from_fn(simd, |index| (index / 4) as u8);
    let lanes: u32x8<S> = u64x4::splat(simd, bytes).to_bytes().swizzle_dyn_within_blocks(spread).bitcast();
    (lanes >> 24).bitcast()
}

/// Eight bytes as numbers within 0 … 255.
#[inline(always)]
pub(super) fn to_floats<S: Simd>(simd: S, bytes: u64) -> f32x8<S> {
    widen(simd, bytes).to_float()
}

/// The nearest whole numbers to `values`, which lie within 0 … 2²².
#[inline(always)]
pub(super) fn round<S: Simd>(values: f32x8<S>) -> i32x8<S> {
    truncate(values + 0.5)
}

/// The nearest bytes to `values`.
#[inline(always)]
pub(crate) fn to_bytes<S: Simd>(values: f32x8<S>) -> [u8; 8] {
    let (low, high) = round(values.at_least(0.0).at_most(255.0)).split();
    let words = low.saturating_narrow(high).cast_unsigned();
    let bytes: u8x16<S> = words.relaxed_narrow(words);
    std::array::from_fn(|index| bytes[index])
}
