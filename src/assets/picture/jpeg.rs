//! A JPEG's pixels. The `image` crate would fill a short file with grey, and mix CMYK without its profile.

use std::io;

use image::error::DecodingError;
use image::{DynamicImage, ImageBuffer, ImageError, ImageFormat, RgbaImage};
use moxcms::ColorProfile;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::profile::{ToSrgb, to_srgb};

const END_MARKER: [u8; 2] = [0xff, 0xd9];

/// Decodes a file whose size has been checked.
pub(super) fn decode(bytes: &[u8], size: (u32, u32), profile: Option<&ColorProfile>) -> Result<RgbaImage, ImageError> {
    // A download that broke off may leave zeros, which would decode.
    let bytes = &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    match read(bytes, size, profile) {
        // Some cameras leave out just the end marker. If more is missing, the pixels depend on what takes its place.
        Err(cause) if cause.is_recoverable_eof() => {
            let [bare, padded] =
                [&[][..], &[0x5a; 64]].map(|padding| read(&[bytes, padding, &END_MARKER].concat(), size, profile).ok());
            bare.filter(|bare| Some(bare) == padded.as_ref())
                .ok_or(io::Error::from(io::ErrorKind::UnexpectedEof).into())
        }
        read => read.map_err(|cause| ImageError::Decoding(DecodingError::new(ImageFormat::Jpeg.into(), cause))),
    }
}

fn read(bytes: &[u8], (width, height): (u32, u32), profile: Option<&ColorProfile>) -> Result<RgbaImage, DecodeErrors> {
    let options = DecoderOptions::default().set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    // This makes an error of an early end, and of none of the small faults that browsers forgive.
    decoder.set_incremental_mode(true);
    decoder.decode_headers()?;
    let stored = decoder.input_colorspace();
    let inks =
        profile.filter(|_| matches!(stored, Some(ColorSpace::CMYK | ColorSpace::YCCK))).and_then(ToSrgb::from_cmyk);
    let space = match stored {
        Some(ColorSpace::Luma) => ColorSpace::Luma,
        _ if inks.is_some() => ColorSpace::CMYK,
        _ => ColorSpace::RGB,
    };
    decoder.set_options(options.jpeg_set_out_colorspace(space));
    let samples = decoder.decode()?;
    let picture = match (inks, space) {
        // As Adobe's programs store it, 255 is no ink.
        (Some(inks), _) => (samples.len() as u64 == 4 * u64::from(width) * u64::from(height))
            .then(|| inks.convert((width, height), &samples, |ink| 1.0 - f64::from(ink) / 255.0)),
        (None, ColorSpace::Luma) => {
            ImageBuffer::from_raw(width, height, samples).map(|gray| to_srgb(DynamicImage::ImageLuma8(gray), profile))
        }
        (None, _) => {
            ImageBuffer::from_raw(width, height, samples).map(|rgb| to_srgb(DynamicImage::ImageRgb8(rgb), profile))
        }
    };
    picture.ok_or(DecodeErrors::FormatStatic("its pixels do not fill its size"))
}
