//! A frame: its headers, and slices that are coded again only where the picture has changed.

use fearless_simd::Level;

use super::slice::{MACROBLOCK, MOST_MACROBLOCKS, Place, SliceEncoder};
use super::transform::MATRIX;
use crate::export::region::Region;
use crate::raster::{BLOCK, Revision, Surface};

/// Encodes surfaces of one size and one background.
#[derive(Default)]
pub(in crate::export) struct ProResEncoder {
    encoder: Box<SliceEncoder>,
    /// Those of the last frame, in order.
    slices: Vec<(Place, Vec<u8>)>,
    /// A slice of the background alone, by its number of macroblocks.
    blanks: [Vec<u8>; MOST_MACROBLOCKS + 1],
    seen: Revision,
}

impl ProResEncoder {
    /// Replaces the contents of `frame`.
    pub(in crate::export) fn encode(&mut self, surface: &Surface, has_alpha: bool, frame: &mut Vec<u8>) {
        if self.slices.is_empty() {
            self.slices.extend(places(surface).map(|place| (place, Vec::new())));
        }
        let (level, changed) = (Level::new(), Region::changed(surface, &mut self.seen));
        for (place, bytes) in &mut self.slices {
            if !changed.meets(place.columns.clone(), place.top..place.top + MACROBLOCK) {
                continue;
            }
            bytes.clear();
            if has_ink(surface, place) {
                bytes.extend_from_slice(self.encoder.encode(level, surface, place, has_alpha));
                continue;
            }
            let blank = &mut self.blanks[place.columns.len() / MACROBLOCK];
            if blank.is_empty() {
                blank.extend_from_slice(self.encoder.encode(level, surface, place, has_alpha));
            }
            bytes.extend_from_slice(blank);
        }
        self.assemble(surface, has_alpha, frame);
    }

    fn assemble(&self, surface: &Surface, has_alpha: bool, frame: &mut Vec<u8>) {
        const FRAME_HEADER_BYTES: u16 = 20 + 2 * 64;
        const PICTURE_HEADER_BYTES: u8 = 8;
        /// 4:4:4 and alpha need it.
        const VERSION: [u8; 2] = [0, 1];
        const PROGRESSIVE_444: u8 = 3 << 6;
        const SQUARE_PIXELS_AT_ANY_RATE: u8 = 1 << 4;
        const BT709: [u8; 3] = [1; 3];
        const BOTH_MATRICES: [u8; 2] = [0, 3];

        let slices: usize = self.slices.iter().map(|(_, bytes)| 2 + bytes.len()).sum();
        let picture = u32::from(PICTURE_HEADER_BYTES) + slices as u32;
        frame.clear();
        frame.extend((8 + u32::from(FRAME_HEADER_BYTES) + picture).to_be_bytes());
        frame.extend(b"icpf");
        frame.extend(FRAME_HEADER_BYTES.to_be_bytes());
        frame.extend(VERSION);
        frame.extend(b"apl0");
        frame.extend([surface.width(), surface.height()].map(|side| (side as u16).to_be_bytes()).as_flattened());
        frame.extend([PROGRESSIVE_444, SQUARE_PIXELS_AT_ANY_RATE]);
        frame.extend(BT709);
        // Type 1 is alpha of 8 bits.
        frame.push(has_alpha.into());
        frame.extend(BOTH_MATRICES);
        frame.extend([MATRIX; 2].as_flattened());

        frame.push(PICTURE_HEADER_BYTES << 3);
        frame.extend(picture.to_be_bytes());
        frame.extend(u16::try_from(self.slices.len()).unwrap_or(0).to_be_bytes());
        frame.push((MOST_MACROBLOCKS.ilog2() as u8) << 4);
        frame.extend(self.slices.iter().flat_map(|(_, bytes)| (bytes.len() as u16).to_be_bytes()));
        self.slices.iter().for_each(|(_, bytes)| frame.extend_from_slice(bytes));
    }
}

/// Each row of macroblocks has whole slices, and then ever smaller powers of two.
fn places(surface: &Surface) -> impl Iterator<Item = Place> {
    let count = surface.width().div_ceil(MACROBLOCK);
    let from = move |first: usize| {
        (first < count).then(|| first..first + (1 << (count - first).min(MOST_MACROBLOCKS).ilog2()))
    };
    (0..surface.height()).step_by(MACROBLOCK).flat_map(move |top| {
        let slices = std::iter::successors(from(0), move |slice| from(slice.end));
        slices.map(move |slice| Place { columns: slice.start * MACROBLOCK..slice.end * MACROBLOCK, top })
    })
}

/// A slice's blocks never lie in two words of a row's bits.
fn has_ink(surface: &Surface, Place { columns, top }: &Place) -> bool {
    let (first, bits) = (columns.start / BLOCK, (1 << (columns.len() / BLOCK)) - 1);
    (*top..surface.height().min(top + MACROBLOCK))
        .any(|y| surface.inked_blocks(y)[first / 64] >> (first % 64) & bits != 0)
}
