//! Reading what users bring: encodings, names and JSON.

mod decode;
pub(crate) mod json;
pub(crate) mod names;
mod range;

#[cfg(any(test, fuzzing))]
pub use decode::confine_reading;
pub(crate) use decode::{decode_file, decode_text, read_bytes, read_text, unfenced};
pub(crate) use range::check_range;
