//! Decodes picture files.

use std::io::{self, Cursor};
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbaImage};
use moxcms::ColorProfile;

use super::{jpeg, profile};
use crate::{Error, Result, limits, memory};

/// Decodes a PNG, JPEG or WebP file, whatever its name, into sRGB, and turns it upright as a camera asks.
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
        ImageError::IoError(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
            Error::input(format!("the picture {name} is damaged: it is cut short"))
                .with_help("download or copy it again")
        }
        cause => Error::input(format!("the picture {name} is damaged: {}", cause.to_string().trim_end()))
            .with_help("save it again"),
    };
    let mut decoder = read_header(bytes).map_err(explain)?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    if pixels > limits::PICTURE_PIXELS {
        return Err(too_large());
    }
    // As it is stored, turned upright, and then as RGBA with its smaller copies.
    memory::check_room(2 * decoder.total_bytes() + 6 * pixels, || format!("reading the picture {name}"))
        .map_err(|error| error.with_help("scale it down"))?;
    let profile = profile::read(bytes, decoder.icc_profile().ok().flatten());
    if profile.as_ref().is_some_and(profile::is_hdr) {
        return Err(
            Error::input(format!("the picture {name} is HDR")).with_help("export it as SDR, in sRGB or Display P3")
        );
    }
    decode(bytes, decoder, profile.as_ref()).map_err(explain)
}

/// A font's bitmap, if it is whole and within the limit.
pub(crate) fn decode_glyph(file: &[u8]) -> Option<RgbaImage> {
    let mut most = Limits::default();
    most.max_image_width = Some(limits::BITMAP_GLYPH_SIDE);
    most.max_image_height = Some(limits::BITMAP_GLYPH_SIDE);
    let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format().ok()?;
    reader.limits(most);
    Some(reader.decode().ok()?.into_rgba8())
}

fn read_header(bytes: &[u8]) -> Result<impl ImageDecoder, ImageError> {
    if is_short_webp(bytes) {
        return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
    }
    let mut bounds = Limits::default();
    (bounds.max_image_width, bounds.max_image_height) = (Some(limits::CANVAS_SIDE), Some(limits::CANVAS_SIDE));
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(bounds);
    reader.into_decoder()
}

/// Its header states its length, but for a byte of padding that some writers leave out.
fn is_short_webp(bytes: &[u8]) -> bool {
    matches!(*bytes, [b'R', b'I', b'F', b'F', a, b, c, d, b'W', b'E', b'B', b'P', ..]
    if u64::from(u32::from_le_bytes([a, b, c, d])) + 7 > bytes.len() as u64)
}

fn decode(
    bytes: &[u8],
    mut decoder: impl ImageDecoder,
    profile: Option<&ColorProfile>,
) -> Result<RgbaImage, ImageError> {
    let orientation = decoder.orientation()?;
    let pixels = match image::guess_format(bytes)? {
        ImageFormat::Jpeg => jpeg::decode(bytes, decoder.dimensions(), profile)?,
        _ => profile::to_srgb(DynamicImage::from_decoder(decoder)?, profile),
    };
    let mut picture = DynamicImage::from(pixels);
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}
