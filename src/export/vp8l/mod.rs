//! The lossless bitstream of WebP (RFC 9649).
//!
//! `transforms` turns pixels into residuals, and `entropy` codes those. Pixels are `u32`s with red in the lowest byte.

mod entropy;
mod transforms;

use super::Compression;
use super::bits::BitBuffer;
use crate::raster::Pixel;
use transforms::{Effort, TILE_BITS};

/// The bitstream of a picture of this `width`. Transparent pixels are all zeros, and stay so.
pub(super) fn encode(pixels: &[Pixel], width: usize, compression: Compression) -> Vec<u8> {
    let pixels: Vec<u32> = pixels.iter().map(|&pixel| transforms::less_green(pixel)).collect();
    let predicted = |effort| encode_as(&pixels, width, Some(effort));
    // Text on a flat ground, and the scattered pixels of an overlay, do best with no prediction.
    let is_flat = pixels.array_windows().filter(|[left, right]| left == right).count() > pixels.len() / 2;
    match compression {
        Compression::Small => {
            std::cmp::min_by_key(encode_as(&pixels, width, None), predicted(Effort::Search), Vec::len)
        }
        Compression::Fast if is_flat => {
            std::cmp::min_by_key(encode_as(&pixels, width, None), predicted(Effort::Above), Vec::len)
        }
        Compression::Fast => predicted(Effort::Above),
    }
}

fn encode_as(pixels: &[u32], width: usize, prediction: Option<Effort>) -> Vec<u8> {
    const SIGNATURE: u64 = 0x2f;
    const PREDICTOR: u64 = 0;
    const COLOR: u64 = 1;
    const SUBTRACT_GREEN: u64 = 2;
    let mut out = BitBuffer::default();
    let sides = (width as u64 - 1) | ((pixels.len() / width) as u64 - 1) << 14;
    // One bit says that there is alpha, and three give the version.
    out.put(SIGNATURE | sides << 8 | 1 << 36, 40);
    out.put(1 | SUBTRACT_GREEN << 1, 3);
    let residuals = prediction.map(|effort| {
        let mut put_tiles = |kind: u64, tiles: &[u32]| {
            out.put(1 | kind << 1 | (TILE_BITS as u64 - 2) << 3, 6);
            entropy::write_image(tiles, width.div_ceil(1 << TILE_BITS), false, &mut out);
        };
        let (modes, mut residuals) = transforms::predict(pixels, width, effort);
        put_tiles(PREDICTOR, &modes);
        if effort == Effort::Search {
            put_tiles(COLOR, &vec![transforms::decorrelate(&mut residuals); modes.len()]);
        }
        residuals
    });
    out.put(0, 1);
    entropy::write_image(residuals.as_deref().unwrap_or(pixels), width, true, &mut out);
    out.bytes().to_vec()
}
