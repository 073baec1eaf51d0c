//! The one way in which the bytes of a user's file become text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::tidy::tidy;
use crate::{Error, Result};

/// As [`decode_text`], but refuses the file called `name` where that would give nonsense.
pub(crate) fn decode_file(name: &str, bytes: &[u8]) -> Result<String> {
    if guess_encoding(bytes) == WINDOWS_1252 && has_words_of_another_script(bytes) {
        return Err(
            Error::input(format!("{name} is not in UTF-8, UTF-16 or Windows-1252")).with_help("save it as UTF-8")
        );
    }
    Ok(decode_text(bytes))
}

/// Windows-1252's accents stand alone or in pairs among ASCII letters. In the old encodings of Russian, Greek, Arabic,
/// Chinese or Japanese, whole words are beyond ASCII, and the bytes do not say which encoding it is.
fn has_words_of_another_script(bytes: &[u8]) -> bool {
    const FIRST_LETTER: u8 = 0xc0;
    let runs = || bytes.split(u8::is_ascii);
    let is_word = |run: &&[u8]| run.len() >= 4 && run.iter().filter(|&&byte| byte >= FIRST_LETTER).count() >= 2;
    let in_words: usize = runs().filter(is_word).map(<[u8]>::len).sum();
    in_words >= 6 && 2 * in_words > runs().map(<[u8]>::len).sum()
}

/// Decodes text as people save it: UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark.
///
/// Every line ends in `\n` afterwards, whether it ended in CRLF or in CR.
pub(crate) fn decode_text(bytes: &[u8]) -> String {
    let text = match guess_encoding(bytes) {
        encoding if encoding == UTF_8 => decode_mixed(bytes).into(),
        encoding => encoding.decode(bytes).0,
    };
    tidy(&text)
}

/// UTF-8, into which some Windows-1252 may have been pasted.
fn decode_mixed(bytes: &[u8]) -> String {
    let parts = bytes.utf8_chunks();
    parts.flat_map(|part| [part.valid().into(), WINDOWS_1252.decode_without_bom_handling(part.invalid()).0]).collect()
}

fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let strays: usize = bytes.utf8_chunks().map(|part| part.invalid().len()).sum();
    let beyond_ascii = |part: std::str::Utf8Chunk| part.valid().chars().filter(|c| !c.is_ascii()).count();
    strays == 0 || bytes.utf8_chunks().map(beyond_ascii).sum::<usize>() > strays
}

/// A form of Unicode, or else Windows-1252.
pub(super) fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return marked;
    }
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
    } else if is_mostly_utf8(bytes) {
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
    fn a_pasted_byte_does_not_spoil_the_utf8_around_it() {
        assert_eq!(decode_text(b"Zo\xc3\xab\x92s caf\xc3\xa9"), "Zoë’s café");
    }

    #[test]
    fn the_old_encodings_of_other_scripts_are_refused_and_western_text_is_not() {
        use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1253, WINDOWS_1256};
        let read = |encoding: &'static Encoding, text: &str| decode_file("a.srt", &encoding.encode(text).0);
        for (encoding, text) in [
            (WINDOWS_1251, "name,role\nДоброе утро,poet"),
            (WINDOWS_1253, "Καλημέρα σας"),
            (WINDOWS_1256, "صباح الخير"),
            (GBK, "早上好，世界"),
            (SHIFT_JIS, "こんにちは、世界"),
            (EUC_KR, "안녕하세요"),
        ] {
            assert_eq!(read(encoding, text).unwrap_err().help(), Some("save it as UTF-8"), "{text}");
        }
        for text in ["«\u{a0}Créé\u{a0}»", "“Été…” ———————— ••••", "Þýðing á ári", "jäääär, päättää", "Größe", "ação"]
        {
            assert_eq!(read(WINDOWS_1252, text).unwrap(), text);
        }
    }

    #[test]
    fn a_stray_zero_is_not_taken_for_utf16() {
        assert_eq!(decode_text(b"Hel\0lo"), "Hel\0lo");
    }
}
