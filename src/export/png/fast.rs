//! The quick way to deflate a surface.
//!
//! Under the Up filter everything but the edges of the ink is zero, whatever the background. So a row is a
//! list of the pixels that differ from those above, found a block at a time, with runs of zeros between them.
//! Each is written with no branch, in a code fitted to a sample of the rows.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::adler::Adler;
use super::deflate::{Codes, Histogram, MAX_MATCH};
use super::filter::Filter;
use super::sparse_row::SparseRow;
use crate::export::bits::{BitBuffer, BitWriter, Packed};
use crate::raster::{Pixel, Surface};

/// One row in this many is counted to fit the codes. A prime, so as not to keep step with lines of text.
const SAMPLE_STEP: usize = 13;

/// Appends a deflate block of these filtered `rows` of `surface` to `out`, and returns their part of the checksum.
pub(super) fn compress(
    level: Level,
    surface: &Surface,
    rows: Range<usize>,
    row: &mut SparseRow,
    out: &mut BitBuffer,
) -> Adler {
    dispatch!(level, simd => compress_with(simd, surface, rows, row, out))
}

#[inline(always)]
fn compress_with<S: Simd>(
    simd: S,
    surface: &Surface,
    rows: Range<usize>,
    row: &mut SparseRow,
    out: &mut BitBuffer,
) -> Adler {
    let mut sample = Sample::new();
    for y in rows.clone().skip(SAMPLE_STEP / 2).step_by(SAMPLE_STEP) {
        row.read(simd, surface, y);
        sample.count(row);
    }
    let codes = RowCodes::new(Codes::fit(&sample.into_histogram()));

    let mut adler = Adler::ZERO;
    codes.codes.open_block(rows.end == surface.height(), out);
    let mut repeats = 0;
    for y in rows {
        row.read(simd, surface, y);
        if row.filter() == Filter::Up && row.pixels().is_empty() {
            repeats += 1;
            continue;
        }
        codes.put_repeats(std::mem::take(&mut repeats), row, &mut adler, out);
        row.sum(simd, &mut adler);
        // No byte takes more than 15 bits, alone or in a run.
        out.append(
            2 * row.length(),
            #[inline(always)]
            |out| codes.put_row(simd, row, out),
        );
    }
    codes.put_repeats(repeats, row, &mut adler, out);
    codes.codes.close_block(out);
    adler
}

/// What the sampled rows hold.
struct Sample {
    histogram: Histogram,
    /// Counted apart, so that a run of zeros does not wait on one counter, and a gap needs no branch.
    channels: [[u32; 256]; 4],
    short_gaps: [u32; 256],
}

impl Sample {
    fn new() -> Self {
        Self { histogram: Histogram::new(), channels: [[0; 256]; 4], short_gaps: [0; 256] }
    }

    #[inline(always)]
    fn count(&mut self, row: &SparseRow) {
        self.channels[0][row.filter() as usize] += 1;
        for (index, pixel) in row.pixels().iter().enumerate() {
            match self.short_gaps.get_mut(row.gap(index)) {
                Some(count) => *count += 1,
                None => self.count_gaps(row.gap(index), 1),
            }
            self.channels.iter_mut().zip(pixel).for_each(|(counts, &byte)| counts[usize::from(byte)] += 1);
        }
        self.count_gaps(row.last_gap(), 1);
    }

    fn count_gaps(&mut self, gap: usize, count: u32) {
        if gap > 0 && count > 0 {
            self.channels[0][0] += count;
            self.histogram.count_match(4 * gap - 1, 1, count * SAMPLE_STEP as u32);
        }
    }

    /// The counts that the whole picture may be expected to have.
    fn into_histogram(mut self) -> Histogram {
        for gap in 0..self.short_gaps.len() {
            self.count_gaps(gap, self.short_gaps[gap]);
        }
        for byte in 0..=u8::MAX {
            let count: u32 = self.channels.iter().map(|counts| counts[usize::from(byte)]).sum();
            self.histogram.count_literal(byte, count * SAMPLE_STEP as u32);
        }
        self.histogram.allow_every_symbol();
        self.histogram
    }
}

/// A block's codes, with those of bytes and short gaps ready to be joined.
struct RowCodes {
    codes: Codes,
    literals: [Packed; 256],
    /// The last stands for every longer gap.
    gaps: [Packed; 256],
}

impl RowCodes {
    fn new(codes: Codes) -> Self {
        let (mut literals, mut gaps) = ([Packed::EMPTY; 256], [Packed::EMPTY; 256]);
        for (byte, packed) in literals.iter_mut().enumerate() {
            *packed = codes.literal(byte as u8).into();
        }
        for (gap, packed) in gaps.iter_mut().enumerate().skip(1) {
            let mut bits = codes.literal(0);
            codes.long_match(4 * gap - 1, 1, |code| bits = bits.then(code));
            *packed = bits.into();
        }
        gaps[255] = Packed::TOO_LONG;
        Self { codes, literals, gaps }
    }

    #[inline(always)]
    fn put_row<S: Simd>(&self, simd: S, row: &SparseRow, out: &mut BitWriter<'_>) {
        out.put(self.codes.literal(row.filter() as u8));
        let (pixels, mut done) = (row.pixels(), 0);
        while done < pixels.len() {
            done += self.put_common(simd, &pixels[done..], &row.short_gaps()[done..], out);
            if let Some(pixel) = pixels.get(done) {
                self.put_gap(row.gap(done), out);
                pixel.iter().for_each(|&byte| out.put(self.codes.literal(byte)));
                done += 1;
            }
        }
        self.put_gap(row.last_gap(), out);
    }

    /// Writes `count` rows as wide as `row` that equal the one above. Most of a title's are such.
    #[inline(always)]
    fn put_repeats(&self, count: usize, row: &SparseRow, adler: &mut Adler, out: &mut BitBuffer) {
        // A match takes at most 5 bytes. Two literals and up to two matches come beside the longest ones.
        out.append(
            count * 5 * (row.length() / MAX_MATCH + 4),
            #[inline(always)]
            |out| {
                for _ in 0..count {
                    adler.advance(row.length(), Filter::Up as u64, 0);
                    out.put(self.codes.literal(Filter::Up as u8));
                    self.put_gap(row.length() / size_of::<Pixel>(), out);
                }
            },
        );
    }

    /// Writes pixels, each after its gap, for as long as the two fit in a word, and returns how many.
    ///
    /// Not inlined, so that the loop has all the registers.
    #[inline(never)]
    fn put_common<S: Simd>(&self, simd: S, pixels: &[Pixel], gaps: &[u32], out: &mut BitWriter<'_>) -> usize {
        simd.vectorize(
            #[inline(always)]
            move || {
                let gaps = &gaps[..pixels.len()];
                out.put_packed(
                    pixels.len(),
                    #[inline(always)]
                    |index| {
                        let literal = |channel: usize| self.literals[usize::from(pixels[index][channel])];
                        [self.gaps[usize::from(gaps[index] as u8)], literal(0), literal(1), literal(2), literal(3)]
                    },
                )
            },
        )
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
