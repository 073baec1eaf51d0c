//! Reading what users bring: encodings, names and JSON.

#[cfg_attr(target_family = "wasm", path = "decode_wasm.rs")]
mod decode;
#[cfg(not(target_family = "wasm"))]
mod encoding;
mod file;
pub(crate) mod json;
pub(crate) mod names;
pub(crate) mod path_data;
mod range;
mod tidy;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod xml;

#[cfg(target_family = "wasm")]
pub(crate) use decode::decode_as;
pub(crate) use decode::decode_file;
#[cfg(any(feature = "studio", test, fuzzing))]
pub(crate) use decode::decode_text;
#[cfg(not(target_family = "wasm"))]
pub use encoding::Encoding;
#[cfg(not(target_family = "wasm"))]
pub(crate) use encoding::decode_as;
#[cfg(any(test, fuzzing))]
pub use file::confine_reading;
pub(crate) use file::{absolute, open_file, read_bytes, read_opened, read_text};
pub(crate) use range::check_range;
pub(crate) use tidy::unfenced;
