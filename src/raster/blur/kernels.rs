//! The inner loops of a blur.

use std::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::raster::{Pixel, Surface};

/// The values that a kernel may read or write beyond the end of a row.
pub(super) const SLACK: usize = 32;

/// Adds the `values` of each column's ink in `rows` to its sum, and tells whether there was any.
#[inline(always)]
pub(super) fn add_rows<const CHANNELS: usize>(
    surface: &Surface,
    rows: Range<usize>,
    values: impl Fn(Pixel) -> [f32; CHANNELS],
    sums: &mut [[f32; CHANNELS]],
) -> bool {
    let mut has_ink = false;
    for y in rows {
        for span in surface.spans(y) {
            has_ink = true;
            for (sum, &pixel) in sums[span.clone()].iter_mut().zip(&surface.row(y)[span]) {
                sum.iter_mut().zip(values(pixel)).for_each(|(sum, value)| *sum += value);
            }
        }
    }
    has_ink
}

/// Makes each of `out` the weighted sum of the values at its own index and every `step` after.
#[inline(always)]
pub(super) fn weighted_sum<S: Simd>(simd: S, values: &[f32], step: usize, weights: &[f32], out: &mut [f32]) {
    for (index, out) in out.as_chunks_mut::<SLACK>().0.iter_mut().enumerate() {
        let mut sums = [f32x8::splat(simd, 0.0); SLACK / 8];
        for (tap, &weight) in weights.iter().enumerate() {
            let (values, _) = values[index * SLACK + tap * step..][..SLACK].as_chunks::<8>();
            for (sum, values) in sums.iter_mut().zip(values) {
                *sum += f32x8::load_array_ref(simd, values) * weight;
            }
        }
        for (out, sum) in out.as_chunks_mut().0.iter_mut().zip(sums) {
            sum.store_array(out);
        }
    }
}

/// Gives each of `out` the value at its place in `columns`: a cell, and how far it is to the next.
#[inline(always)]
pub(super) fn enlarge_across<const CHANNELS: usize>(cells: &[f32], columns: &[(usize, f32)], out: &mut [f32]) {
    let (cells, _) = cells.as_chunks::<CHANNELS>();
    for (out, &(before, fraction)) in out.as_chunks_mut::<CHANNELS>().0.iter_mut().zip(columns) {
        let (left, right) = (cells[before], cells[before + 1]);
        *out = std::array::from_fn(|channel| left[channel] + (right[channel] - left[channel]) * fraction);
    }
}
