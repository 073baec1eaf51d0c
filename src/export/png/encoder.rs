//! The PNG file around the compressed pixels.

use std::str::FromStr;

use fearless_simd::Level;

use super::adler::Adler;
use super::bands::{Bands, is_dense};
use super::chunk::{ZLIB_HEADER, write_chunk};
use super::fast;
use super::small::SmallCompressor;
use super::sparse_row::SparseRow;
use crate::export::bits::BitBuffer;
use crate::input::names;
use crate::raster::Surface;
use crate::{Error, Result};

/// How hard to work at making PNG files small. The pixels are the same either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Compression {
    /// As quick as can be.
    #[default]
    Fast,
    /// Smaller files, in several times the time.
    Small,
}

impl FromStr for Compression {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        names::choose("compression", name, [("fast", Self::Fast), ("small", Self::Small)])
    }
}

/// Encodes surfaces as 8-bit RGBA. The bytes depend on the picture alone, and the memory is reused.
#[derive(Default)]
pub(crate) struct PngEncoder {
    bits: BitBuffer,
    row: SparseRow,
    small: SmallCompressor,
    bands: Bands,
}

impl PngEncoder {
    /// Replaces the contents of `file` with a PNG of `surface`.
    pub(crate) fn encode(&mut self, surface: &Surface, compression: Compression, file: &mut Vec<u8>) {
        file.clear();
        write_head(file, surface.width() as u32, surface.height() as u32);
        if compression == Compression::Fast && is_dense(surface) {
            self.bands.write(surface, &mut self.row, &mut self.bits, file);
        } else {
            write_chunk(file, b"IDAT", |file| self.compress(surface, compression, file));
        }
        write_chunk(file, b"IEND", |_| {});
    }

    /// Appends the zlib stream of `surface`'s filtered rows.
    pub(crate) fn compress(&mut self, surface: &Surface, compression: Compression, out: &mut Vec<u8>) {
        self.compress_at(Level::new(), surface, compression, out);
    }

    fn compress_at(&mut self, level: Level, surface: &Surface, compression: Compression, out: &mut Vec<u8>) {
        self.bits.clear();
        let adler = match compression {
            Compression::Fast => {
                let (mut adler, height) = (Adler::new(), surface.height());
                adler.append(
                    height * (1 + 4 * surface.width()),
                    &fast::compress(level, surface, 0..height, &mut self.row, &mut self.bits),
                );
                adler
            }
            Compression::Small => self.small.compress(level, surface, &mut self.bits),
        };
        for part in [&ZLIB_HEADER, self.bits.bytes(), &adler.to_bytes()] {
            out.extend_from_slice(part);
        }
    }
}

/// Appends the signature, the header and the sRGB tag.
pub(crate) fn write_head(file: &mut Vec<u8>, width: u32, height: u32) {
    const RGBA8_NOT_INTERLACED: [u8; 5] = [8, 6, 0, 0, 0];
    const PERCEPTUAL_INTENT: u8 = 0;
    file.extend(b"\x89PNG\r\n\x1a\n");
    write_chunk(file, b"IHDR", |file| {
        file.extend([width, height].map(u32::to_be_bytes).as_flattened());
        file.extend(RGBA8_NOT_INTERLACED);
    });
    write_chunk(file, b"sRGB", |file| file.push(PERCEPTUAL_INTENT));
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::raster::Pixel;

    const BOTH: [Compression; 2] = [Compression::Fast, Compression::Small];

    /// Decodes with the `png` crate, which is told to check the Adler sum too.
    fn decode(file: &[u8]) -> Vec<u8> {
        let mut options = png::DecodeOptions::default();
        options.set_ignore_adler32(false);
        let mut reader = png::Decoder::new_with_options(std::io::Cursor::new(file), options).read_info().unwrap();
        assert!(reader.info().srgb.is_some());
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut bytes).unwrap();
        reader.finish().unwrap();
        bytes
    }

    fn encode(surface: &Surface, compression: Compression) -> Vec<u8> {
        let mut file = Vec::new();
        PngEncoder::default().encode(surface, compression, &mut file);
        file
    }

    fn assert_survives(surface: &Surface) {
        let pixels: Vec<Pixel> = (0..surface.height()).flat_map(|y| surface.row(y)).copied().collect();
        for compression in BOTH {
            assert!(decode(&encode(surface, compression)) == pixels.as_flattened(), "{compression:?}");
        }
    }

    /// Boxes of one colour with noise in some of their bits, on any background.
    fn pictures() -> impl Strategy<Value = Picture> {
        let noise_mask = prop_oneof![Just(0), Just(0xff00_0000), Just(0x0101_0101), any::<u32>()];
        let boxes = prop::collection::vec((any::<[u16; 4]>(), any::<u32>(), noise_mask), 0..8);
        let size = prop_oneof![(1..20usize, 1..90usize), (1..1200usize, 1..30usize)];
        (size, prop_oneof![Just([0; 4]), any::<Pixel>()], boxes).prop_map(|((width, height), background, boxes)| {
            let mut surface = Surface::new(width as u32, height as u32, background);
            for (edges, color, noise_mask) in boxes {
                let between = |a: u16, b: u16, size: usize| {
                    let (a, b) = (usize::from(a) % size, usize::from(b) % size);
                    a.min(b)..a.max(b) + 1
                };
                let mut noise = color;
                for y in between(edges[0], edges[1], height) {
                    surface.ink(y, between(edges[2], edges[3], width)).fill_with(|| {
                        noise = noise.rotate_left(13).wrapping_mul(747_796_405).wrapping_add(1);
                        (color ^ (noise & noise_mask)).to_le_bytes()
                    });
                }
            }
            Picture(surface)
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn any_picture_survives(surface in pictures()) {
            assert_survives(&surface.0);
        }

        #[test]
        fn bytes_depend_on_the_pixels_alone(Picture(earlier) in pictures(), Picture(surface) in pictures()) {
            let mut all_inked = surface.clone();
            (0..surface.height()).for_each(|y| _ = all_inked.ink(y, 0..surface.width()));
            for compression in BOTH {
                let (mut used, mut expected, mut actual) = (PngEncoder::default(), Vec::new(), Vec::new());
                PngEncoder::default().compress(&surface, compression, &mut expected);
                used.compress(&earlier, compression, &mut Vec::new());
                used.compress_at(Level::baseline(), &all_inked, compression, &mut actual);
                prop_assert!(actual == expected);
            }
        }
    }

    /// Keeps a failure's report from listing every pixel.
    struct Picture(Surface);

    impl std::fmt::Debug for Picture {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            write!(f, "{}x{} on {:?}", self.0.width(), self.0.height(), self.0.background())
        }
    }

    /// A matte beside its fill is twice as wide as the widest canvas.
    #[test]
    fn the_widest_rows_and_long_empty_bands_survive() {
        for background in [[0; 4], [255; 4]] {
            let mut surface = Surface::new(32_768, 24, background);
            surface.ink(7, 0..32_768).fill([255, 254, 255, 255]);
            surface.ink(14, 32_767..32_768).fill([1, 2, 3, 4]);
            assert_survives(&surface);
        }
    }

    #[test]
    fn a_background_colour_costs_no_more_than_transparency() {
        // Deflate needs 2 bits for 258 bytes, and a few bytes more for each row.
        let bound = 1920 * 4 * 1080 / 258 / 4 + 3 * 1080;
        for (background, compression) in [[0; 4], [30, 60, 90, 255]].into_iter().flat_map(|b| BOTH.map(|c| (b, c))) {
            let size = encode(&Surface::new(1920, 1080, background), compression).len();
            assert!(size < bound, "{size} bytes on {background:?}, {compression:?}");
        }
    }
}
