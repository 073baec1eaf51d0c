//! One pixel, and its premultiplied form.

use glam::Vec4;

/// A pixel: 8-bit sRGB red, green and blue, and straight alpha, in that order in memory.
pub(crate) type Pixel = [u8; 4];

/// Premultiplied sRGB and alpha, within 0 … 1.
#[inline]
pub(crate) fn premultiplied(pixel: Pixel) -> Vec4 {
    let straight = Vec4::from_array(pixel.map(f32::from)) * (1.0 / 255.0);
    straight.with_w(1.0) * straight.w
}

/// The pixel nearest to a premultiplied colour. A transparent one is all zeros.
#[inline]
pub(crate) fn straight(color: Vec4) -> Pixel {
    if color.w < 0.5 / 255.0 {
        return [0; 4];
    }
    // Adding this leaves the nearest whole number in the lowest bits, in all four lanes at once.
    const ROUNDER: f32 = (1 << 23) as f32;
    let levels = ((color / color.w).with_w(color.w) * 255.0).max(Vec4::ZERO).min(Vec4::splat(255.0));
    (levels + ROUNDER).to_array().map(|channel| channel.to_bits() as u8)
}
