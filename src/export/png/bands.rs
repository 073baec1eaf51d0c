//! A picture with ink all over, as bands of rows that are deflated apart, so that only those that change are done again.

use fearless_simd::Level;

use super::adler::Adler;
use super::chunk::{ZLIB_HEADER, write_chunk};
use super::fast;
use super::sparse_row::SparseRow;
use crate::export::bits::BitBuffer;
use crate::export::region::Region;
use crate::raster::{Revision, Surface};

/// The rows in a band. Each band costs about 150 bytes for its codes.
const ROWS: usize = 32;

/// The bands of the last picture.
#[derive(Default)]
pub(super) struct Bands {
    /// Each is a whole `IDAT` chunk, with the checksum of its rows.
    bands: Vec<(Vec<u8>, Adler)>,
    seen: Revision,
}

/// Whether a photograph or a gradient covers `surface`. The pixels alone decide, so equal pictures give equal bytes.
pub(in crate::export) fn is_dense(surface: &Surface) -> bool {
    let most = surface.width() * 3 / 4;
    let is_inked = |y: usize| {
        surface.spans(y).map(|span| span.len()).sum::<usize>() > most
            && surface.row(y).iter().filter(|&&pixel| pixel != surface.background()).count() > most
    };
    surface.height() > 2 * ROWS
        && [1, 3, 5, 7].into_iter().filter(|eighth| is_inked(surface.height() * eighth / 8)).count() >= 2
}

impl Bands {
    /// Appends the `IDAT` chunks of `surface` to `file`.
    pub(super) fn write(&mut self, surface: &Surface, row: &mut SparseRow, bits: &mut BitBuffer, file: &mut Vec<u8>) {
        let (changed, height) = (Region::changed(surface, &mut self.seen), surface.height());
        self.bands.resize_with(height.div_ceil(ROWS), || (Vec::new(), Adler::ZERO));
        let mut adler = Adler::new();
        write_chunk(file, b"IDAT", |file| file.extend(ZLIB_HEADER));
        for (top, (chunk, checksum)) in (0..height).step_by(ROWS).zip(&mut self.bands) {
            let rows = top..height.min(top + ROWS);
            // The filter reads the row above.
            if changed.meets(0..surface.width(), top.saturating_sub(1)..rows.end) {
                bits.clear();
                *checksum = fast::compress(Level::new(), surface, rows.clone(), row, bits);
                chunk.clear();
                write_chunk(chunk, b"IDAT", |chunk| put_whole_bytes(bits, rows.end == height, chunk));
            }
            adler.append(rows.len() * (1 + 4 * surface.width()), checksum);
            file.extend_from_slice(chunk);
        }
        write_chunk(file, b"IDAT", |file| file.extend(adler.to_bytes()));
    }
}

/// An empty stored block brings the stream to a whole byte.
fn put_whole_bytes(bits: &mut BitBuffer, is_last: bool, out: &mut Vec<u8>) {
    bits.put(0, if is_last { 0 } else { 3 });
    out.extend_from_slice(bits.bytes());
    out.extend(if is_last { &[][..] } else { &[0, 0, 0xff, 0xff] });
}
