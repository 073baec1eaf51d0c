//! One slice: up to eight macroblocks of a row.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use super::alpha;
use super::coefficients::Coefficients;
use super::transform::{Pair, QUANTIZER, transform};
use crate::raster::{BLOCK, Surface};

/// A macroblock's side in px.
pub(super) const MACROBLOCK: usize = 16;
pub(super) const MOST_MACROBLOCKS: usize = 8;
/// No coefficient takes more than 4 bytes, and no alpha more than 2.
const MOST_BYTES: usize = MOST_MACROBLOCKS * MACROBLOCK * MACROBLOCK * (3 * 4 + 2) + 64;

/// Where a slice is, in px. It may reach beyond the picture.
#[derive(Clone)]
pub(super) struct Place {
    pub(super) columns: Range<usize>,
    pub(super) top: usize,
}

/// The working storage for slices.
pub(super) struct SliceEncoder {
    components: [Coefficients; 3],
    alphas: [u8; 1 + MOST_MACROBLOCKS * MACROBLOCK * MACROBLOCK],
    bytes: [u8; MOST_BYTES],
}

impl Default for SliceEncoder {
    fn default() -> Self {
        Self { components: [Coefficients::ZERO; 3], alphas: [0; _], bytes: [0; _] }
    }
}

impl SliceEncoder {
    pub(super) fn encode(&mut self, level: Level, surface: &Surface, place: &Place, has_alpha: bool) -> &[u8] {
        let length = dispatch!(level, simd => self.encode_with(simd, surface, place, has_alpha));
        &self.bytes[..length]
    }

    #[inline(always)]
    fn encode_with<S: Simd>(&mut self, simd: S, surface: &Surface, place: &Place, has_alpha: bool) -> usize {
        let width = place.columns.len();
        self.components.iter_mut().for_each(|component| component.nonzero = [0; 64]);
        let mut pair: Pair = Default::default();
        for (index, left) in (0..width).step_by(2 * MACROBLOCK).enumerate() {
            for (y, row) in pair.iter_mut().enumerate() {
                *row = surface.padded_blocks((place.columns.start + left) / BLOCK, place.top + y);
                let alphas = &mut self.alphas[1 + y * width..][left..width];
                alphas
                    .iter_mut()
                    .zip(row.as_flattened())
                    .for_each(|(alpha, pixel)| *alpha = (u32::from_le_bytes(*pixel) >> 24) as u8);
            }
            transform(simd, &pair, 8 * index, &mut self.components);
        }

        // The header has the size of each part but the last.
        let mut length = if has_alpha { 8 } else { 6 };
        self.bytes[..2].copy_from_slice(&[(length as u8) << 3, QUANTIZER]);
        for (index, component) in self.components.iter().enumerate() {
            let size = component.encode(width / 4, &mut self.bytes[length..]);
            if index < 2 || has_alpha {
                self.bytes[2 + 2 * index..][..2].copy_from_slice(&(size as u16).to_be_bytes());
            }
            length += size;
        }
        if has_alpha {
            length += alpha::encode(simd, &self.alphas[..=width * MACROBLOCK], &mut self.bytes[length..]);
        }
        length
    }
}
