//! Reads picture files.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Cursor;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits, RgbaImage};

use crate::input::read_bytes;
use crate::raster::Image;
use crate::{Error, Result, limits};

/// Reads a PNG, JPEG or WebP file, whatever its name, and turns it upright as a camera asks.
///
/// A picture that is still in use is not decoded again, so the rows of a batch share their logo.
pub(crate) fn load_picture(path: &Path) -> Result<Arc<Image>> {
    static IN_USE: Mutex<Vec<(u64, Weak<Image>)>> = Mutex::new(Vec::new());
    let in_use = || IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
    let bytes = read_bytes(path, limits::BINARY_FILE_BYTES)?;
    let key = BuildHasherDefault::<DefaultHasher>::default().hash_one(&bytes);
    if let Some(known) = in_use().iter().filter(|(known, _)| *known == key).find_map(|(_, picture)| picture.upgrade()) {
        return Ok(known);
    }
    let picture = decode_picture(path, &bytes)?;
    let mut in_use = in_use();
    in_use.retain(|(_, picture)| picture.strong_count() > 0);
    in_use.push((key, Arc::downgrade(&picture)));
    Ok(picture)
}

fn decode_picture(path: &Path, bytes: &[u8]) -> Result<Arc<Image>> {
    let pixels = decode(bytes).map_err(|cause| {
        let name = path.display();
        match cause {
            ImageError::Limits(_) => Error::input(format!("the picture {name} is too large"))
                .with_help(format!("scale it down to at most {} px a side", limits::CANVAS_SIDE)),
            ImageError::Unsupported(_) => Error::input(format!("{name} is not a PNG, JPEG or WebP picture"))
                .with_help("save it in one of those formats"),
            cause => Error::input(format!("the picture {name} is damaged: {cause}")).with_help("save it again"),
        }
    })?;
    Ok(Arc::new(Image::new(pixels)))
}

fn decode(bytes: &[u8]) -> Result<RgbaImage, ImageError> {
    let mut bounds = Limits::default();
    (bounds.max_image_width, bounds.max_image_height) = (Some(limits::CANVAS_SIDE), Some(limits::CANVAS_SIDE));
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(bounds.clone());
    let mut decoder = reader.into_decoder()?;
    bounds.reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}
