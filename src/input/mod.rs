//! Reading what users bring: encodings, names and JSON.

mod decode;
mod file;
pub(crate) mod json;
pub(crate) mod names;
mod range;

#[cfg(any(feature = "studio", test, fuzzing))]
pub(crate) use decode::decode_text;
pub(crate) use decode::{decode_file, unfenced};
#[cfg(any(test, fuzzing))]
pub use file::confine_reading;
pub(crate) use file::{absolute, open_file, read_bytes, read_opened, read_text};
pub(crate) use range::check_range;
