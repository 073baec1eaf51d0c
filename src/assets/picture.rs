//! Decodes picture files.

use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits, RgbaImage};

use crate::{Error, Result, limits, memory};

/// Decodes a PNG, JPEG or WebP file, whatever its name, and turns it upright as a camera asks.
pub(crate) fn decode_picture(path: &Path, bytes: &[u8]) -> Result<RgbaImage> {
    let name = path.display();
    let too_large = || {
        let (side, megapixels) = (limits::CANVAS_SIDE, limits::PICTURE_PIXELS / 1_000_000);
        Error::input(format!("the picture {name} is too large"))
            .with_help(format!("scale it down to at most {side} px a side and {megapixels} megapixels"))
    };
    let explain = |cause| match cause {
        ImageError::Limits(_) => too_large(),
        ImageError::Unsupported(_) => Error::input(format!("{name} is not a PNG, JPEG or WebP picture"))
            .with_help("save it in one of those formats"),
        cause => Error::input(format!("the picture {name} is damaged: {}", cause.to_string().trim_end()))
            .with_help("save it again"),
    };
    let decoder = read_header(bytes).map_err(explain)?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    if pixels > limits::PICTURE_PIXELS {
        return Err(too_large());
    }
    // As it is stored, turned upright, and then as RGBA with its smaller copies.
    memory::check_room(2 * decoder.total_bytes() + 6 * pixels, || format!("reading the picture {name}"))
        .map_err(|error| error.with_help("scale it down"))?;
    decode(decoder).map_err(explain)
}

fn read_header(bytes: &[u8]) -> Result<impl ImageDecoder, ImageError> {
    let mut bounds = Limits::default();
    (bounds.max_image_width, bounds.max_image_height) = (Some(limits::CANVAS_SIDE), Some(limits::CANVAS_SIDE));
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(bounds);
    reader.into_decoder()
}

fn decode(mut decoder: impl ImageDecoder) -> Result<RgbaImage, ImageError> {
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}
