//! The one way in which a user's file becomes bytes, and bytes become text.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{Error, Result, limits};

#[cfg(any(test, fuzzing))]
static IS_CONFINED: std::sync::Once = std::sync::Once::new();

/// From now on, only files within the current folder are read: a fuzzer's input may name any path.
#[cfg(any(test, fuzzing))]
pub fn confine_reading() {
    IS_CONFINED.call_once(|| {});
}

/// Reads a file of at most `limit` bytes. A missing file is the user's mistake, not a failure.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    #[cfg(any(test, fuzzing))]
    if IS_CONFINED.is_completed() && !path.components().all(|step| matches!(step, std::path::Component::Normal(_))) {
        return Err(Error::input(format!("{} is outside the current folder", path.display())));
    }
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).map_err(|cause| {
        match cause.kind() {
            ErrorKind::NotFound => Error::input(format!("there is no file {}", path.display()))
                .with_help("check the spelling and the folder"),
            ErrorKind::IsADirectory => {
                Error::input(format!("{} is a folder", path.display())).with_help("name a file in it")
            }
            _ => Error::io("read", path, &cause),
        }
    })?;
    if bytes.len() as u64 > limit {
        return Err(Error::input(format!("{} is larger than {} MB", path.display(), limit >> 20))
            .with_help("check that it is the right file"));
    }
    Ok(bytes)
}

/// Reads a text file, however it was saved.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    read_bytes(path, limits::TEXT_FILE_BYTES).map(|bytes| decode_text(&bytes))
}

/// Decodes text as people save it: UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark.
///
/// Every line ends in `\n` afterwards, whether it ended in CRLF or in CR.
pub fn decode_text(bytes: &[u8]) -> String {
    let (text, _, _) = guess_encoding(bytes).decode(bytes);
    // Some tools add a second byte-order mark, and DOS ends a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// A byte-order mark, where there is one, overrides this guess.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let zeros_from = |first: usize| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros_from(0), zeros_from(1));
    // Spaces, digits and line ends put a zero in one half of their UTF-16 unit in any script, while
    // the stray zeros of an 8-bit file are few.
    let is_utf16 =
        |high: usize, low: usize| bytes.len().is_multiple_of(2) && high > 1 + 4 * low && high * 20 > bytes.len();
    if is_utf16(odd, even) {
        UTF_16LE
    } else if is_utf16(even, odd) {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        for saved in [
            b"Caf\xc3\xa9\nopens".to_vec(),
            b"\xef\xbb\xbfCaf\xc3\xa9\r\nopens".to_vec(),
            b"Caf\xe9\ropens\x1a".to_vec(),
            utf16("\u{feff}Café\r\nopens", u16::to_le_bytes),
            utf16("\u{feff}Café\nopens", u16::to_be_bytes),
            utf16("Café\nopens", u16::to_le_bytes),
            utf16("Café\nopens", u16::to_be_bytes),
        ] {
            assert_eq!(decode_text(&saved), "Café\nopens", "{saved:?}");
        }
    }

    #[test]
    fn a_stray_zero_is_not_taken_for_utf16() {
        assert_eq!(decode_text(b"Hel\0lo"), "Hel\0lo");
    }
}
