//! A slice's alpha: runs of equal 8-bit values, each coded by its difference from the one before.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::bits::BitWriter;

/// Codes `alphas`, a multiple of 32 in raster order with one more before them, and returns the number of bytes.
#[inline(always)]
pub(super) fn encode<S: Simd>(simd: S, alphas: &[u8], out: &mut [u8]) -> usize {
    let (mut writer, values) = (BitWriter::new(out), &alphas[1..]);
    let (mut start, mut previous) = (0, u8::MAX);
    for (index, (here, left)) in values.as_chunks::<32>().0.iter().zip(alphas.as_chunks::<32>().0).enumerate() {
        let differs = u8x32::load_array_ref(simd, here).simd_ne(u8x32::load_array_ref(simd, left));
        let mut starts = differs.to_bitmask() & !u64::from(index == 0);
        while starts != 0 {
            let end = 32 * index + starts.trailing_zeros() as usize;
            put_run(&mut writer, values[start], previous, end - start);
            (starts, previous, start) = (starts & (starts - 1), values[start], end);
        }
    }
    put_run(&mut writer, values[start], previous, values.len() - start);
    writer.finish()
}

/// A run has at most 2,048 values, as a slice does.
#[inline(always)]
fn put_run(writer: &mut BitWriter<'_>, value: u8, previous: u8, length: usize) {
    let difference = value.wrapping_sub(previous);
    let (magnitude, is_negative) = (difference.cast_signed().unsigned_abs(), difference.cast_signed() < 0);
    let (code, bits) = match magnitude {
        1..=8 => (u64::from(magnitude - 1) << 1 | u64::from(is_negative), 5),
        _ => (0x100 | u64::from(difference), 9),
    };
    let (run, run_bits) = match length {
        1 => (1, 1),
        2..=16 => (length as u64 - 1, 5),
        _ => (length as u64 - 1, 16),
    };
    writer.put(code << run_bits | run, bits + run_bits);
}
