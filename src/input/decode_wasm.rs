//! Text files in WebAssembly, which has no room for the tables of legacy encodings.

use std::convert::Infallible;

use super::tidy::tidy;
use crate::{Error, Result, Warning};

/// A file's text, in which every line ends in `\n`.
pub(crate) struct Decoded {
    pub(crate) text: String,
    /// There is none, since nothing is guessed.
    pub(crate) warning: Option<Warning>,
}

pub(crate) fn decode_as(name: &str, bytes: &[u8], _: Option<Infallible>) -> Result<Decoded> {
    decode_file(name, bytes).map(|text| Decoded { text, warning: None })
}

/// Decodes the file called `name` as UTF-8, or as UTF-16 if it has a byte-order mark.
pub(crate) fn decode_file(name: &str, bytes: &[u8]) -> Result<String> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit)).collect::<Result<String, _>>().ok()
    };
    let text = match bytes {
        [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8(bytes.to_vec()).ok(),
    };
    // Zeros mean wider units than were assumed.
    let text = text.map(|text| tidy(&text)).filter(|text| text.matches('\0').nth(1).is_none());
    text.ok_or_else(|| Error::input(format!("{name} is not in UTF-8")).with_help("save it as UTF-8"))
}
