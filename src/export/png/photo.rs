//! The slow way to deflate a photograph, for a picture that a file holds only once.

use std::io::Write;

use flate2::write::ZlibEncoder;

use crate::raster::Surface;

/// The zlib stream of the rows of `surface`, under the Paeth filter.
pub(in crate::export) fn compress_photo(surface: &Surface) -> Vec<u8> {
    const PAETH: u8 = 4;
    let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    let (blank, mut filtered) = (vec![0; 4 * surface.width()], Vec::new());
    for y in 0..surface.height() {
        let (row, above) =
            (surface.row(y).as_flattened(), y.checked_sub(1).map_or(&blank[..], |y| surface.row(y).as_flattened()));
        let left = |bytes: &[u8], index: usize| index.checked_sub(4).map_or(0, |index| bytes[index]);
        filtered.clear();
        filtered.push(PAETH);
        filtered.extend((0..row.len()).map(|i| row[i].wrapping_sub(paeth(left(row, i), above[i], left(above, i)))));
        encoder.write_all(&filtered).expect("a vector takes all");
    }
    encoder.finish().expect("a vector takes all")
}

/// The neighbour that is nearest to the plane through all three.
fn paeth(left: u8, above: u8, corner: u8) -> u8 {
    let plane = i16::from(left) + i16::from(above) - i16::from(corner);
    [left, above, corner].into_iter().min_by_key(|&it| plane.abs_diff(it.into())).unwrap_or(left)
}
