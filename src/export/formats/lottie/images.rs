//! Pictures, inside the file.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::buffer::ConvertBuffer;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{RgbImage, RgbaImage};

use crate::{Error, Result};

/// An opaque picture whose PNG is larger than this is a photograph, and a tenth of the size as a JPEG.
const LARGEST_PNG: usize = 256 << 10;
const JPEG_QUALITY: u8 = 92;

pub(super) fn data_address(picture: &RgbaImage) -> Result<String> {
    let (mut bytes, failure) = (Vec::new(), |cause| Error::failure(format!("cannot encode a picture: {cause}")));
    picture.write_with_encoder(PngEncoder::new(&mut bytes)).map_err(failure)?;
    let is_photo = bytes.len() > LARGEST_PNG && picture.pixels().all(|pixel| pixel[3] == u8::MAX);
    if is_photo {
        let opaque: RgbImage = picture.convert();
        bytes.clear();
        opaque.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY)).map_err(failure)?;
    }
    Ok(format!("data:image/{};base64,{}", if is_photo { "jpeg" } else { "png" }, STANDARD.encode(bytes)))
}
