//! Operations on lanes that are one instruction natively. `quick_wasm.rs` has them for WebAssembly.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u64x4};

/// The least and the greatest of numbers that are not NaN.
pub(super) trait Bounds<S: Simd> {
    fn at_least(self, bound: impl SimdInto<f32x8<S>, S>) -> Self;
    fn at_most(self, bound: impl SimdInto<f32x8<S>, S>) -> Self;
}

impl<S: Simd> Bounds<S> for f32x8<S> {
    #[inline(always)]
    fn at_least(self, bound: impl SimdInto<Self, S>) -> Self {
        self.max(bound)
    }

    #[inline(always)]
    fn at_most(self, bound: impl SimdInto<Self, S>) -> Self {
        self.min(bound)
    }
}

/// The whole parts of `values`, which lie within ±2²².
#[inline(always)]
pub(super) fn truncate<S: Simd>(values: f32x8<S>) -> i32x8<S> {
    values.to_int()
}

/// A bit for each of `words` that is `value`.
#[inline(always)]
pub(super) fn equal_bits<S: Simd>(words: u64x4<S>, value: u64) -> u64 {
    words.simd_eq(value).to_bitmask()
}
