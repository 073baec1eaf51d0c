//! Reading what users bring: encodings, names and JSON.

mod decode;
mod encoding;
mod file;
pub(crate) mod json;
pub(crate) mod names;
pub(crate) mod path_data;
mod range;
pub(crate) mod xml;

#[cfg(any(feature = "studio", test, fuzzing))]
pub(crate) use decode::decode_text;
pub(crate) use decode::{decode_file, unfenced};
pub use encoding::Encoding;
pub(crate) use encoding::decode_as;
#[cfg(any(test, fuzzing))]
pub use file::confine_reading;
pub(crate) use file::{absolute, open_file, read_bytes, read_opened, read_text};
pub(crate) use range::check_range;
