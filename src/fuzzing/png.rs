//! Our PNG encoder against the `png` crate's decoder.

use std::io::{Cursor, Read};

use super::choices::Choices;
use crate::Compression;
use crate::export::png::PngEncoder;
use crate::raster::{Pixel, Surface};

/// The picture that `bytes` describe survives both compressions.
pub fn check_png(bytes: &[u8]) {
    let surface = picture(&mut Choices(bytes));
    let pixels: Vec<Pixel> = (0..surface.height()).flat_map(|y| surface.row(y)).copied().collect();
    let (mut encoder, mut file) = (PngEncoder::default(), Vec::new());
    for compression in [Compression::Fast, Compression::Small] {
        encoder.encode(&surface, compression, &mut file);
        let mut reader = png::Decoder::new(Cursor::new(&file)).read_info().unwrap();
        let mut decoded = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut decoded).unwrap();
        reader.finish().unwrap();
        assert!(decoded == pixels.as_flattened(), "{compression:?}");
        assert_eq!(inflate(&file).len(), decoded.len() + surface.height());
    }
}

/// The filtered rows, with every checksum checked: the `png` crate skips those when it is built for fuzzing.
fn inflate(file: &[u8]) -> Vec<u8> {
    let (mut rest, mut stream, mut rows) = (&file[8..], Vec::new(), Vec::new());
    while let Some((length, after)) = rest.split_first_chunk() {
        let (chunk, after) = after.split_at(4 + u32::from_be_bytes(*length) as usize);
        rest = after.strip_prefix(&crc32fast::hash(chunk).to_be_bytes()).expect("the CRC is right");
        stream.extend(chunk.strip_prefix(b"IDAT").unwrap_or_default());
    }
    flate2::read::ZlibDecoder::new(&stream[..]).read_to_end(&mut rows).unwrap();
    rows
}

/// Boxes on a background. Each has a ramp of colours with noise in some bits, which repeats after a while.
fn picture(choices: &mut Choices<'_>) -> Surface {
    let (widest, tallest) = choices.one_of(&[(24, 24), (140, 70), (8, 600), (1_200, 12), (16_384, 3)]);
    let (width, height) = (1 + choices.below(widest), 1 + choices.below(tallest));
    let mut surface = Surface::new(width as u32, height as u32, choices.rarely(Choices::bytes).unwrap_or_default());
    let mut budget = 100_000usize;
    while !choices.is_spent() && budget > 0 {
        let [columns, rows] = [width, height].map(|side| {
            let start = choices.below(side);
            start..start + 1 + choices.below(side - start)
        });
        let color = u32::from_le_bytes(choices.bytes());
        let [step, noisy_bits] =
            [(); 2].map(|()| u32::from_le_bytes(choices.rarely(Choices::bytes).unwrap_or_default()));
        let mut places = (0..=choices.below(20_000) as u32).cycle();
        budget = budget.saturating_sub(columns.len() * rows.len());
        for y in rows {
            for (pixel, place) in surface.ink(y, columns.clone()).iter_mut().zip(&mut places) {
                let noise = place.wrapping_mul(747_796_405).rotate_left(13).wrapping_mul(277_803_737);
                *pixel = (color.wrapping_add(place.wrapping_mul(step)) ^ (noise & noisy_bits)).to_le_bytes();
            }
        }
    }
    surface
}
