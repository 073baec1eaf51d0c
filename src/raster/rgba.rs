//! Eight pixels as premultiplied floats, one vector for each channel.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};

use super::surface::Block;

/// Premultiplied sRGB and alpha, within 0 … 1.
#[derive(Clone, Copy)]
pub(super) struct Rgba<S: Simd> {
    pub(super) color: [f32x8<S>; 3],
    pub(super) alpha: f32x8<S>,
}

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, block: &Block) -> u32x8<S> {
    u32x8::load_array(simd, bytemuck::cast(*block))
}

#[inline(always)]
pub(super) fn store<S: Simd>(pixels: u32x8<S>) -> Block {
    bytemuck::cast(pixels.to_array())
}

/// One channel of `pixels`, within 0 … 255.
#[inline(always)]
pub(crate) fn channel<S: Simd>(pixels: u32x8<S>, index: u32) -> f32x8<S> {
    ((pixels >> (8 * index)) & 0xff).cast_signed().to_float()
}

/// The nearest bytes to `levels`, which may not be NaN.
#[inline(always)]
pub(super) fn nearest_bytes<S: Simd>(levels: f32x8<S>) -> u32x8<S> {
    // Adding this leaves the nearest whole number in the lowest bits.
    const ROUNDER: f32 = (1 << 23) as f32;
    (levels.max(0.0).min(255.0) + ROUNDER).bitcast::<u32x8<S>>() & 0xff
}

impl<S: Simd> Rgba<S> {
    #[inline(always)]
    pub(super) fn new(pixels: u32x8<S>) -> Self {
        let alpha = channel(pixels, 3) * (1.0 / 255.0);
        let scale = alpha * (1.0 / 255.0);
        Self { color: [channel(pixels, 0) * scale, channel(pixels, 1) * scale, channel(pixels, 2) * scale], alpha }
    }

    /// From pixels whose channels follow each other.
    #[inline(always)]
    pub(super) fn from_interleaved(simd: S, values: &[f32; 32]) -> Self {
        let [a, b, c, d] = bytemuck::cast_ref::<_, [[f32; 8]; 4]>(values);
        let (even, odd) = f32x8::load_array_ref(simd, a).deinterleave(f32x8::load_array_ref(simd, b));
        let (more_even, more_odd) = f32x8::load_array_ref(simd, c).deinterleave(f32x8::load_array_ref(simd, d));
        let ((red, blue), (green, alpha)) = (even.deinterleave(more_even), odd.deinterleave(more_odd));
        Self { color: [red, green, blue], alpha }
    }

    /// The nearest pixels with straight alpha. A transparent one is all zeros.
    #[inline(always)]
    pub(super) fn to_pixels(self) -> u32x8<S> {
        let (alpha, [red, green, blue]) = (nearest_bytes(self.alpha * 255.0), self.color);
        let scale = f32x8::splat(alpha.token(), 255.0) / self.alpha.max(1e-6);
        let color =
            nearest_bytes(red * scale) | (nearest_bytes(green * scale) << 8) | (nearest_bytes(blue * scale) << 16);
        alpha.simd_eq(0).select(alpha, color | (alpha << 24))
    }

    #[inline(always)]
    pub(super) fn scaled(self, factor: f32x8<S>) -> Self {
        let [red, green, blue] = self.color;
        Self { color: [red * factor, green * factor, blue * factor], alpha: self.alpha * factor }
    }

    #[inline(always)]
    pub(super) fn plus(self, other: Self) -> Self {
        let ([r, g, b], [red, green, blue]) = (self.color, other.color);
        Self { color: [r + red, g + green, b + blue], alpha: self.alpha + other.alpha }
    }
}
