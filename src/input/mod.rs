//! Reading what users bring: encodings, names and JSON.

mod decode;
pub(crate) mod json;
pub(crate) mod names;
mod range;

#[cfg(any(test, fuzzing))]
pub use decode::confine_reading;
#[cfg(any(feature = "studio", test, fuzzing))]
pub(crate) use decode::decode_text;
pub(crate) use decode::{decode_file, read_bytes, read_text, unfenced};
pub(crate) use range::check_range;
