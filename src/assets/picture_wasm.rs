//! Picture files in WebAssembly. A PNG in sRGB is decoded here, exactly and on any host; the host decodes the rest.

use std::io::Cursor;
use std::path::Path;

use image::RgbaImage;
use png::{Decoder, Info, Reader, Transformations};

use crate::{Error, Result, host, limits};

pub(crate) fn decode_picture(path: &Path, bytes: &[u8]) -> Result<RgbaImage> {
    let name = path.display().to_string();
    let check = |(width, height): (u32, u32)| {
        let (side, megapixels) = (limits::CANVAS_SIDE, limits::PICTURE_PIXELS / 1_000_000);
        if width.max(height) <= side && u64::from(width) * u64::from(height) <= limits::PICTURE_PIXELS {
            return Ok(());
        }
        Err(Error::input(format!("the picture {name} is too large"))
            .with_help(format!("scale it down to at most {side} px a side and {megapixels} megapixels")))
    };
    let Some(png) = open(bytes).filter(|png| is_upright_srgb(png.info())) else {
        return host::picture(&name, bytes).and_then(|picture| check(picture.dimensions()).map(|()| picture));
    };
    check(png.info().size())?;
    pixels(png).ok_or_else(|| Error::input(format!("the picture {name} is damaged")).with_help("save it again"))
}

/// A font's bitmap, if it is a PNG within the limit.
pub(crate) fn decode_glyph(bytes: &[u8]) -> Option<RgbaImage> {
    open(bytes).filter(|png| png.info().width.max(png.info().height) <= limits::BITMAP_GLYPH_SIDE).and_then(pixels)
}

type Png<'a> = Reader<Cursor<&'a [u8]>>;

fn open(bytes: &[u8]) -> Option<Png<'_>> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND | Transformations::STRIP_16);
    decoder.set_ignore_text_chunk(true);
    decoder.read_info().ok()
}

fn is_upright_srgb(png: &Info<'_>) -> bool {
    const SRGB: &[u8] = b"sRGB IEC61966-2.1";
    // Programs write a gamma of 1/2.2 when they mean sRGB.
    let has_its_gamma = || png.gama_chunk.is_none_or(|gamma| (gamma.into_value() * 2.2 - 1.0).abs() <= 0.05);
    let has_its_primaries = || png.chrm_chunk.is_none_or(|given| (given.green.0.into_value() - 0.3).abs() < 0.002);
    let is_srgb = match &png.icc_profile {
        Some(profile) => profile.windows(SRGB.len()).any(|part| part == SRGB),
        None => png.srgb.is_some() || (has_its_gamma() && has_its_primaries()),
    };
    is_srgb && png.coding_independent_code_points.is_none() && png.exif_metadata.is_none()
}

fn pixels(mut png: Png<'_>) -> Option<RgbaImage> {
    let mut samples = vec![0; png.output_buffer_size()?];
    let frame = png.next_frame(&mut samples).ok()?;
    let rgba = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples()).flat_map(|pixel| match *pixel {
        [gray] => [gray, gray, gray, 255],
        [gray, alpha] => [gray, gray, gray, alpha],
        [red, green, blue] => [red, green, blue, 255],
        _ => [pixel[0], pixel[1], pixel[2], pixel[3]],
    });
    RgbaImage::from_raw(frame.width, frame.height, rgba.collect())
}
