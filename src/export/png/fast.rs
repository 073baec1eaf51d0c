//! The quick way to deflate a surface.
//!
//! Under the Up filter everything but the edges of the ink is zero, whatever the background. So a row is a
//! list of the pixels that differ from those above, found a block at a time, with runs of zeros between them.
//! Each is written with no branch, in a code fitted to a sample of the rows.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32, u32x8};

use super::adler::Adler;
use super::bits::{BitBuffer, BitWriter, Bits};
use super::deflate::{Codes, Histogram};
use super::encoder::Filter;
use crate::raster::{BLOCK, Pixel, Surface};

/// One row in this many is counted to fit the codes. A prime, so as not to keep step with lines of text.
const SAMPLE_STEP: usize = 13;
/// Gaps of fewer pixels than this have their codes looked up.
const SHORT_GAP: usize = 256;

/// Appends the deflate stream of `surface`'s filtered rows to `out`, and returns their checksum.
pub(super) fn compress(level: Level, surface: &Surface, row: &mut SparseRow, out: &mut BitBuffer) -> Adler {
    dispatch!(level, simd => compress_with(simd, surface, row, out))
}

#[inline(always)]
fn compress_with<S: Simd>(simd: S, surface: &Surface, row: &mut SparseRow, out: &mut BitBuffer) -> Adler {
    let mut histogram = Histogram::new();
    histogram.allow_every_symbol();
    for y in (SAMPLE_STEP / 2..surface.height()).step_by(SAMPLE_STEP) {
        row.filter(simd, surface, y);
        row.count(&mut histogram, SAMPLE_STEP as u32);
    }
    let codes = RowCodes::new(Codes::fit(&histogram));

    let mut adler = Adler::new();
    codes.codes.open_block(true, out);
    for y in 0..surface.height() {
        row.filter(simd, surface, y);
        row.add_to(&mut adler);
        row.write(&codes, out);
    }
    codes.codes.close_block(out);
    adler
}

/// A filtered row, as its pixels that are not zero.
#[derive(Default)]
pub(super) struct SparseRow {
    filter: Filter,
    width: usize,
    len: usize,
    /// The first `len` count. Room for a block more lets a whole vector be stored.
    pixels: Vec<u32>,
    columns: Vec<u32>,
}

impl SparseRow {
    #[inline(always)]
    fn filter<S: Simd>(&mut self, simd: S, surface: &Surface, y: usize) {
        self.width = surface.width();
        self.pixels.resize(self.width + 2 * BLOCK, 0);
        self.columns.resize(self.width + 2 * BLOCK, 0);
        if y == 0 { self.subtract_left(surface.row(0)) } else { self.subtract_above(simd, surface, y) }
    }

    /// For the top row, which has nothing above it to cancel the background.
    fn subtract_left(&mut self, row: &[Pixel]) {
        (self.filter, self.len) = (Filter::Sub, 0);
        let mut left = [0; 4];
        for (column, &pixel) in row.iter().enumerate() {
            if pixel != left {
                self.pixels[self.len] = u32::from_ne_bytes(std::array::from_fn(|i| pixel[i].wrapping_sub(left[i])));
                self.columns[self.len] = column as u32;
                self.len += 1;
                left = pixel;
            }
        }
    }

    #[inline(always)]
    fn subtract_above<S: Simd>(&mut self, simd: S, surface: &Surface, y: usize) {
        let (here, above) = (surface.blocks(y), surface.blocks(y - 1));
        let (pixels, columns) = (self.pixels.as_mut_slice(), self.columns.as_mut_slice());
        let lanes = u32x8::from_fn(simd, |lane| lane as u32);
        let mut len = 0;
        for (word, (a, b)) in surface.inked_blocks(y).iter().zip(surface.inked_blocks(y - 1)).enumerate() {
            let mut inked = a | b;
            while inked != 0 {
                let block = word * 64 + inked.trailing_zeros() as usize;
                inked &= inked - 1;
                let difference = u8x32::from_slice(simd, here[block].as_flattened())
                    - u8x32::from_slice(simd, above[block].as_flattened());
                let difference: u32x8<S> = difference.bitcast();
                let differs = difference.simd_ne(0);
                difference.compress(differs).store_slice(&mut pixels[len..len + BLOCK]);
                (lanes + (block * BLOCK) as u32).compress(differs).store_slice(&mut columns[len..len + BLOCK]);
                len += differs.to_bitmask().count_ones() as usize;
            }
        }
        while len > 0 && columns[len - 1] as usize >= self.width {
            len -= 1;
        }
        (self.filter, self.len) = (Filter::Up, len);
    }

    /// Each pixel, with its column.
    #[inline(always)]
    fn entries(&self) -> impl Iterator<Item = (&Pixel, usize)> {
        let pixels: &[Pixel] = bytemuck::cast_slice(&self.pixels[..self.len]);
        pixels.iter().zip(self.columns[..self.len].iter().map(|&column| column as usize))
    }

    fn count(&self, histogram: &mut Histogram, times: u32) {
        let count_gap = |histogram: &mut Histogram, gap: usize| {
            if gap > 0 {
                histogram.count_literal(0, times);
                histogram.count_match(4 * gap - 1, 1, times);
            }
        };
        histogram.count_literal(self.filter as u8, times);
        let mut next = 0;
        for (pixel, column) in self.entries() {
            count_gap(histogram, column - next);
            pixel.iter().for_each(|&byte| histogram.count_literal(byte, times));
            next = column + 1;
        }
        count_gap(histogram, self.width - next);
    }

    #[inline(always)]
    fn add_to(&self, adler: &mut Adler) {
        let (mut sum, mut within_pixels, mut by_column) = (0u32, 0u32, 0u64);
        for (&pixel, &column) in self.pixels[..self.len].iter().zip(&self.columns[..self.len]) {
            let pixel = u32::from_le(pixel);
            let from_3 = pixel >> 24;
            let from_2 = from_3 + (pixel >> 16 & 255);
            let from_1 = from_2 + (pixel >> 8 & 255);
            let from_0 = from_1 + (pixel & 255);
            sum += from_0;
            within_pixels += from_1 + from_2 + from_3;
            by_column += u64::from(from_0 * column);
        }
        // The filter's byte is at index 0, and puts every other one place later.
        let moment = 4 * by_column + u64::from(within_pixels) + u64::from(sum);
        adler.advance(1 + 4 * self.width, u64::from(sum) + self.filter as u64, moment);
    }

    #[inline(always)]
    fn write(&self, codes: &RowCodes, out: &mut BitBuffer) {
        // No byte takes more than 15 bits, alone or in a run.
        out.append(
            2 * (1 + 4 * self.width),
            #[inline(always)]
            |out| {
                out.put(codes.codes.literal(self.filter as u8));
                let mut next = 0;
                for (pixel, column) in self.entries() {
                    codes.put_pixel(column - next, pixel, out);
                    next = column + 1;
                }
                codes.put_gap(self.width - next, out);
            },
        );
    }
}

/// A block's codes, with those of short gaps worked out.
struct RowCodes {
    codes: Codes,
    /// The last stands for every longer gap, and is too long to be used.
    gaps: [Bits; SHORT_GAP + 1],
}

impl RowCodes {
    fn new(codes: Codes) -> Self {
        let mut gaps = [Bits::default(); SHORT_GAP + 1];
        for (gap, bits) in gaps.iter_mut().enumerate().skip(1) {
            *bits = codes.literal(0);
            codes.long_match(4 * gap - 1, 1, |code| *bits = bits.then(code));
        }
        gaps[SHORT_GAP].length = Bits::MOST + 1;
        Self { codes, gaps }
    }

    /// Writes `gap` pixels of zeros, and then `pixel`.
    #[inline(always)]
    fn put_pixel(&self, gap: usize, pixel: &Pixel, out: &mut BitWriter<'_>) {
        let literal = |channel: usize| self.codes.literal(pixel[channel]);
        let all = self.gaps[gap.min(SHORT_GAP)].then(literal(0)).then(literal(1)).then(literal(2)).then(literal(3));
        if all.length <= Bits::MOST {
            out.put(all);
        } else {
            std::hint::cold_path();
            self.put_gap(gap, out);
            for &byte in pixel {
                out.put(self.codes.literal(byte));
            }
        }
    }

    #[inline(always)]
    fn put_gap(&self, gap: usize, out: &mut BitWriter<'_>) {
        if gap > 0 {
            out.put(self.codes.literal(0));
            self.codes.long_match(
                4 * gap - 1,
                1,
                #[inline(always)]
                |code| out.put(code),
            );
        }
    }
}
