//! `quick.rs` for WebAssembly, whose general forms of these take seven or more instructions on x86-64, to get NaN and
//! overflow right.

use std::arch::wasm32::{f32x4_pmax, f32x4_pmin, i64x2_bitmask, i64x2_eq, u64x2_splat, v128};

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u64x4};

pub(super) trait Bounds<S: Simd> {
    fn at_least(self, bound: impl SimdInto<f32x8<S>, S>) -> Self;
    fn at_most(self, bound: impl SimdInto<f32x8<S>, S>) -> Self;
}

impl<S: Simd> Bounds<S> for f32x8<S> {
    #[inline(always)]
    fn at_least(self, bound: impl SimdInto<Self, S>) -> Self {
        let ([a, b], [c, d]) = (halves(bound.simd_into(self.token())), halves(self));
        Self::load_array(self.token(), bytemuck::must_cast([f32x4_pmax(a, c), f32x4_pmax(b, d)]))
    }

    #[inline(always)]
    fn at_most(self, bound: impl SimdInto<Self, S>) -> Self {
        let ([a, b], [c, d]) = (halves(bound.simd_into(self.token())), halves(self));
        Self::load_array(self.token(), bytemuck::must_cast([f32x4_pmin(a, c), f32x4_pmin(b, d)]))
    }
}

#[inline(always)]
fn halves<S: Simd>(values: f32x8<S>) -> [v128; 2] {
    bytemuck::must_cast(values.to_array())
}

#[inline(always)]
pub(super) fn truncate<S: Simd>(values: f32x8<S>) -> i32x8<S> {
    // Adding this puts a whole number in the lowest bits.
    const SHIFTER: f32 = (3 << 22) as f32;
    (values.trunc() + SHIFTER).bitcast::<i32x8<S>>() - SHIFTER.to_bits().cast_signed()
}

#[inline(always)]
pub(super) fn equal_bits<S: Simd>(words: u64x4<S>, value: u64) -> u64 {
    let ([low, high], value): ([v128; 2], _) = (bytemuck::must_cast(words.to_array()), u64x2_splat(value));
    u64::from(i64x2_bitmask(i64x2_eq(low, value)) | i64x2_bitmask(i64x2_eq(high, value)) << 2)
}
