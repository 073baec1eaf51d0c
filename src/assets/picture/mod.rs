//! Picture files become upright sRGB pixels.

mod decode;
mod jpeg;
mod profile;
#[cfg(test)]
mod tests;

pub(crate) use decode::{decode_glyph, decode_picture};
