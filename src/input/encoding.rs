//! The character encoding of a caption file, a table or a text: given, or detected.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, UTF_8, WINDOWS_1252};

use super::decode::{decode_text, guess_encoding};
use super::tidy::tidy;
use crate::message::{Term, message};
use crate::{Error, Place, Result, Warning, WarningKind};

/// A character encoding, by any name that browsers or Python know: `"windows-1250".parse()`, `"shift_jis".parse()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Web(&'static encoding_rs::Encoding),
    Utf32Le,
    Utf32Be,
}

impl Encoding {
    /// UTF-8.
    pub const UTF_8: Self = Self(Kind::Web(UTF_8));

    /// What the byte-order mark says, or for UTF-32 the zeros of a first character in Latin-1.
    fn marked_in(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0xff, 0xfe, 0, 0, ..] | [1..=0xff, 0, 0, 0, _, _, _, 0, ..] => Some(Self(Kind::Utf32Le)),
            [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=0xff, ..] => Some(Self(Kind::Utf32Be)),
            _ => encoding_rs::Encoding::for_bom(bytes).map(|(marked, _)| Self(Kind::Web(marked))),
        }
    }

    /// The text, or as the error the text before the first bytes that are not valid.
    fn decode(self, bytes: &[u8]) -> Result<String, String> {
        let unit = match self.0 {
            Kind::Utf32Le => u32::from_le_bytes,
            Kind::Utf32Be => u32::from_be_bytes,
            Kind::Web(encoding) => {
                let mut decoder = encoding.new_decoder_without_bom_handling();
                let most = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
                let mut text = String::with_capacity(most.unwrap_or_default());
                let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
                return if result == DecoderResult::InputEmpty { Ok(text) } else { Err(text) };
            }
        };
        let text: String = bytes.as_chunks().0.iter().map_while(|&bytes| char::from_u32(unit(bytes))).collect();
        if text.chars().count() * 4 == bytes.len() { Ok(text) } else { Err(text) }
    }
}

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let label = name.trim().to_ascii_lowercase().replace('_', "-");
        let label = match label.replace('-', "").as_str() {
            "utf32" | "utf32le" => return Ok(Self(Kind::Utf32Le)),
            "utf32be" => return Ok(Self(Kind::Utf32Be)),
            "utf8sig" => "utf-8",
            "utf16" | "utf16le" => "utf-16le",
            "utf16be" => "utf-16be",
            "cp874" => "windows-874",
            "cp932" => "shift-jis",
            "cp936" => "gbk",
            "cp949" => "euc-kr",
            "cp950" => "big5",
            "macroman" => "macintosh",
            "maccyrillic" => "x-mac-cyrillic",
            _ => &label,
        };
        let known = |label: &str| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        let encoding = known(name).or_else(|| known(label)).or_else(|| known(&label.replace('-', "")));
        encoding.map(|encoding| Self(Kind::Web(encoding))).ok_or_else(|| {
            Error::input(format!("unknown encoding `{name}`"))
                .with_help("use a name such as utf-8, windows-1250, windows-1251, gbk or shift_jis")
        })
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Kind::Web(encoding) => encoding.name(),
            Kind::Utf32Le => "UTF-32LE",
            Kind::Utf32Be => "UTF-32BE",
        })
    }
}

/// A file's text, in which every line ends in `\n`.
pub(crate) struct Decoded {
    pub(crate) text: String,
    pub(crate) encoding: Encoding,
    /// Says which legacy encoding was guessed.
    pub(crate) warning: Option<Warning>,
}

/// Decodes the file called `name` by its byte-order mark, or else as `given`, or else as it seems to be.
pub(crate) fn decode_as(name: &str, bytes: &[u8], given: Option<Encoding>) -> Result<Decoded> {
    let marked = Encoding::marked_in(bytes);
    if let Some(encoding) =
        marked.filter(|marked| !matches!(marked.0, Kind::Web(_))).or(given.filter(|_| marked.is_none()))
    {
        let text = encoding.decode(bytes).map_err(|before| {
            let text = tidy(&before) + "\u{fffd}";
            Error::input(format!("this is not valid {encoding}"))
                .with_help("name the encoding that the file was saved in, or save it as UTF-8")
                .at(Place::new(name, &*text, text.len() - 1..text.len()))
        })?;
        return Ok(Decoded { text: tidy(&text), encoding, warning: None });
    }
    let unicode = guess_encoding(bytes);
    if unicode != WINDOWS_1252 {
        return Ok(Decoded { text: decode_text(bytes), encoding: Encoding(Kind::Web(unicode)), warning: None });
    }
    let legacy = detect_legacy(bytes);
    let (text, encoding) = (tidy(&legacy.decode_without_bom_handling(bytes).0), Encoding(Kind::Web(legacy)));
    let sample = text.split([' ', '\n', '\t', ',', ';']).find(|word| !word.is_ascii()).unwrap_or_default();
    let sample = &sample[..sample.floor_char_boundary(60)];
    let guess = format!("{name} is not in Unicode, and was read as {encoding}, which gives \"{sample}\"");
    let message = message![guess, "; if that is wrong, set ", Term::Field("encoding")];
    Ok(Decoded { text, encoding, warning: Some(Warning::new(WarningKind::LikelyMistake, message)) })
}

/// The detector's guess, unless it rests on so little that Windows-1252 is likelier: it takes a lone `£` for `Ł`.
fn detect_legacy(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A Western top-level domain makes the detector favour Windows-1252 too much for short texts in Czech or Turkish.
    let [guess, western] = [None, Some(&b"fr"[..])].map(|domain| detector.guess(domain, Utf8Detection::Deny));
    if western != WINDOWS_1252 {
        return if guess.is_single_byte() && !western.is_single_byte() { western } else { guess };
    }
    let text = guess.decode_without_bom_handling(bytes).0;
    let words: HashSet<&str> =
        text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_ascii() && word.chars().count() > 1).collect();
    let differs = |c: &char| {
        let mut buffer = [0; 4];
        let c = &*c.encode_utf8(&mut buffer);
        guess.encode(c).0 != WINDOWS_1252.encode(c).0
    };
    let letters = words.iter().flat_map(|word| word.chars()).filter(|c| !c.is_ascii());
    if letters.filter(differs).nth(1).is_some() { guess } else { WINDOWS_1252 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn saved(label: &str, text: &str) -> Vec<u8> {
        encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(text).0.into_owned()
    }

    #[test]
    fn legacy_encodings_are_detected_and_named() {
        let western =
            ["It costs £5", "£5, £10 or ¥100 ©2020", "5 m³ at 20°C ±2", "It’s naïve, so naïve", "Søren\nHélène\nNiño"];
        let others = [
            ("windows-1250", "Řeka teče přes město."),
            ("windows-1250", "Zażółć gęślą jaźń"),
            ("windows-1254", "Tren istasyondan ayrıldı."),
            ("windows-1251", "Поезд уже ушёл со станции."),
            ("windows-1253", "Καλημέρα σας"),
            ("windows-1255", "הרכבת כבר יצאה"),
            ("windows-1256", "صباح الخير"),
            ("GBK", "早上好，世界"),
            ("Shift_JIS", "こんにちは、世界"),
            ("Shift_JIS", "東京"),
            ("EUC-KR", "안녕하세요"),
        ];
        for (label, text) in western.map(|text| ("windows-1252", text)).into_iter().chain(others) {
            let text = format!("00:00:00,000 --> 00:00:02,000\n{text}\n");
            let decoded = decode_as("a.srt", &saved(label, &text), None).unwrap();
            assert_eq!(decoded.text, text);
            assert!(decoded.warning.unwrap().to_string().contains(label), "{text}");
        }
    }

    #[test]
    fn unicode_needs_no_warning_and_its_mark_wins() {
        let utf32 = |text: &str, bytes: fn(u32) -> [u8; 4]| text.chars().flat_map(|c| bytes(c.into())).collect();
        for bytes in [
            utf32("\u{feff}Café\r\n😀", u32::to_le_bytes),
            utf32("\u{feff}Café\n😀", u32::to_be_bytes),
            utf32("Café\n😀", u32::to_le_bytes),
            utf32("Café\n😀", u32::to_be_bytes),
            Vec::from("\u{feff}Café\n😀"),
        ] {
            for given in [None, "cp1251".parse().ok()] {
                let decoded = decode_as("a", &bytes, given).unwrap();
                assert_eq!((&*decoded.text, decoded.warning), ("Café\n😀", None));
            }
        }
    }

    #[test]
    fn a_given_encoding_is_obeyed_or_refused_at_the_line_that_breaks_it() {
        let bytes = saved("windows-1250", "1\r\n2\r\nDzień");
        assert_eq!(decode_as("a", &bytes, "cp1250".parse().ok()).unwrap().text, "1\n2\nDzień");
        let error = decode_as("a", &bytes, Some(Encoding::UTF_8)).err().unwrap();
        assert!(error.to_string().starts_with("a:3:5: this is not valid UTF-8"), "{error}");
    }

    #[test]
    fn pythons_names_are_known() {
        let names = ["latin-1", "iso8859_2", "cp932", "utf_16_be", "euc_kr", "UTF-8-SIG"];
        let known = names.map(|name| name.parse::<Encoding>().unwrap().to_string());
        assert_eq!(known, ["windows-1252", "ISO-8859-2", "Shift_JIS", "UTF-16BE", "EUC-KR", "UTF-8"]);
        assert!("klingon".parse::<Encoding>().is_err());
    }
}
