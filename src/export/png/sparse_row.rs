//! A filtered row, as its pixels that are not zero.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u32x8};

use super::adler::Adler;
use super::filter::Filter;
use crate::raster::{BLOCK, Pixel, Surface, prefetch};

/// Ink is usually under ink, so the pixels this far below those being read are fetched.
const ROWS_AHEAD: usize = 2;

#[derive(Default)]
pub(super) struct SparseRow {
    filter: Filter,
    width: usize,
    len: usize,
    /// The first `len` count. Room for a block more lets a whole vector be stored.
    pixels: Vec<u32>,
    /// A 0, and then one past each pixel's column.
    ends: Vec<u32>,
    /// The zero pixels before each, held at 255.
    short_gaps: Vec<u32>,
}

impl SparseRow {
    /// Makes this row `y` of `surface`.
    #[inline(always)]
    pub(super) fn read<S: Simd>(&mut self, simd: S, surface: &Surface, y: usize) {
        if self.width != surface.width() {
            self.width = surface.width();
            for list in [&mut self.pixels, &mut self.ends, &mut self.short_gaps] {
                list.resize(self.width + 3 * BLOCK, 0);
            }
        }
        if y == 0 { self.subtract_left(surface.row(0)) } else { self.subtract_above(simd, surface, y) }
    }

    /// For the top row, which has nothing above it to cancel the background.
    fn subtract_left(&mut self, row: &[Pixel]) {
        (self.filter, self.len) = (Filter::Sub, 0);
        let mut left = [0; 4];
        for (column, &pixel) in row.iter().enumerate() {
            if pixel != left {
                self.pixels[self.len] = u32::from_ne_bytes(std::array::from_fn(|i| pixel[i].wrapping_sub(left[i])));
                self.len += 1;
                self.ends[self.len] = column as u32 + 1;
                left = pixel;
            }
        }
    }

    #[inline(always)]
    fn subtract_above<S: Simd>(&mut self, simd: S, surface: &Surface, y: usize) {
        let here = surface.blocks(y);
        let (above, pixels) = (&surface.blocks(y - 1)[..here.len()], self.pixels.as_mut_slice());
        let ends = &mut self.ends[1..][..pixels.len() - 1];
        let lane_ends = u32x8::from_fn(simd, |lane| lane as u32 + 1);
        let mut len = 0;
        for (word, (a, b)) in surface.inked_blocks(y).iter().zip(surface.inked_blocks(y - 1)).enumerate() {
            let mut inked = a | b;
            while inked != 0 {
                let block = word * 64 + inked.trailing_zeros() as usize;
                inked &= inked - 1;
                prefetch(simd, &here[block], ROWS_AHEAD * here.len());
                let difference = u8x32::from_slice(simd, here[block].as_flattened())
                    - u8x32::from_slice(simd, above[block].as_flattened());
                let difference: u32x8<S> = difference.bitcast();
                let differs = difference.simd_ne(0);
                let differing_ends = lane_ends.compress(differs) + (block * BLOCK) as u32;
                differing_ends.store_slice(&mut ends[len..len + BLOCK]);
                difference.compress(differs).store_slice(&mut pixels[len..len + BLOCK]);
                len += differs.to_bitmask().count_ones() as usize;
            }
        }
        while len > 0 && ends[len - 1] as usize > self.width {
            len -= 1;
        }
        (self.filter, self.len) = (Filter::Up, len);
    }

    #[inline(always)]
    pub(super) fn filter(&self) -> Filter {
        self.filter
    }

    /// In bytes, with the filter's.
    #[inline(always)]
    pub(super) fn length(&self) -> usize {
        1 + 4 * self.width
    }

    #[inline(always)]
    pub(super) fn pixels(&self) -> &[Pixel] {
        bytemuck::cast_slice(&self.pixels[..self.len])
    }

    /// The zero pixels before the one at `index`.
    #[inline(always)]
    pub(super) fn gap(&self, index: usize) -> usize {
        (self.ends[index + 1] - self.ends[index] - 1) as usize
    }

    /// The zero pixels at the end.
    #[inline(always)]
    pub(super) fn last_gap(&self) -> usize {
        self.width - self.ends[self.len] as usize
    }

    /// Each [`gap`](Self::gap), held at 255, once the row is [summed](Self::sum).
    #[inline(always)]
    pub(super) fn short_gaps(&self) -> &[u32] {
        &self.short_gaps[..self.len]
    }

    /// Advances `adler` over the row, and works out the short gaps on the way.
    #[inline(always)]
    pub(super) fn sum<S: Simd>(&mut self, simd: S, adler: &mut Adler) {
        // So many vectors of a pixel's sum times its column fit in 32 bits.
        let stretch = (u32::MAX / (4 * 255) / self.width as u32) as usize;
        self.pixels[self.len..][..BLOCK].fill(0);
        let padded = self.len.next_multiple_of(BLOCK);
        let [pixels, starts, ends] =
            [&self.pixels[..], &self.ends, &self.ends[1..]].map(|it| it[..padded].as_chunks().0);
        let gaps = &mut self.short_gaps.as_chunks_mut::<BLOCK>().0[..pixels.len()];
        let total = |lanes: u32x8<S>| lanes.to_array().into_iter().map(u64::from).sum::<u64>();
        let (mut sum, mut moment) = (0, 0);
        for first in (0..pixels.len()).step_by(stretch) {
            let [mut sums, mut within_pixels, mut by_ends] = [u32x8::splat(simd, 0); 3];
            for index in first..pixels.len().min(first + stretch) {
                let [pixels, starts, ends] = [pixels, starts, ends].map(|list| u32x8::load_array(simd, list[index]));
                (ends - starts - 1).min(255).store_array(&mut gaps[index]);
                // Bytes 1 and 3, and then the sums of bytes 0 and 1 and of bytes 2 and 3.
                let odd = (pixels >> 8) & 0x00ff_00ff;
                let pairs = odd + (pixels & 0x00ff_00ff);
                let all = (pairs & 0xffff) + (pairs >> 16);
                sums += all;
                within_pixels += (odd & 0xffff) + (odd >> 16) + ((pairs >> 16) << 1);
                by_ends += all * ends;
            }
            // After the filter's byte, a pixel that ends at column n starts at byte 4n − 3.
            sum += total(sums);
            moment += 4 * total(by_ends) + total(within_pixels) - 3 * total(sums);
        }
        adler.advance(self.length(), sum + self.filter as u64, moment);
    }
}
