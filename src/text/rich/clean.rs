//! Makes texts that read the same into the same string: line ends, stray controls, accents and case.

use icu_normalizer::ComposingNormalizerBorrowed;
use icu_segmenter::GraphemeClusterSegmenter;

use crate::{Error, Result, limits};

/// The text of a text file, without what editors leave unseen: spaces at the ends of lines, and the line
/// end and blank lines at the end of the file.
pub(crate) fn trim_text_file(text: &str) -> String {
    let is_unseen = |c: char| c.is_whitespace() || is_stray(c);
    let lines = text.trim_end_matches(is_unseen).split('\n');
    lines.flat_map(|line| ["\n", line.trim_end_matches(is_unseen)]).skip(1).collect()
}

/// A text in NFC whose only control characters are `\n` and `\t`.
pub(in crate::text) struct CleanText {
    pub(in crate::text) text: String,
    /// For each byte, where its grapheme cluster starts in the original text. It never falls.
    pub(in crate::text) sources: Vec<u32>,
}

impl CleanText {
    /// `capitals` is the language by whose rules the text is put in capitals, if it is.
    pub(in crate::text) fn new(original: &str, capitals: Option<&str>) -> Result<Self> {
        if original.len() as u64 > limits::TEXT_FILE_BYTES {
            return Err(too_long());
        }
        let plain = Self::without_controls(original);
        check_isolates(&plain.text)?;
        let mut clean = Self { text: String::with_capacity(plain.text.len()), sources: Vec::new() };
        let mut start = 0;
        for (count, end) in GraphemeClusterSegmenter::new().segment_str(&plain.text).skip(1).enumerate() {
            let cluster = &plain.text[start..end];
            if count == limits::CHARACTERS {
                return Err(too_long());
            }
            if cluster.chars().count() > limits::CHARACTER_CODE_POINTS {
                let most = limits::CHARACTER_CODE_POINTS;
                return Err(Error::input(format!("character {} is made of more than {most} code points", count + 1))
                    .with_help("remove some of the marks that are piled on it"));
            }
            match capitals {
                Some(language) => push_composed(&mut clean.text, &in_capitals(cluster, language)),
                None => push_composed(&mut clean.text, cluster),
            }
            clean.sources.resize(clean.text.len(), plain.sources[start]);
            start = end;
        }
        Ok(clean)
    }

    fn without_controls(original: &str) -> Self {
        let mut plain = Self { text: String::with_capacity(original.len()), sources: Vec::new() };
        let mut skipped_to = 0;
        for (at, c) in original.char_indices() {
            match c {
                _ if at < skipped_to => {}
                '\u{1b}' => skipped_to = at + terminal_code_length(&original[at..]).unwrap_or(0),
                '\r' if original[at + 1..].starts_with('\n') || original[at + 1..].starts_with("\r\n") => {}
                '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => plain.text.push('\n'),
                _ if is_stray(c) => {}
                _ => plain.text.push(c),
            }
            plain.sources.resize(plain.text.len(), at as u32);
        }
        plain
    }
}

/// The bidi algorithm looks ahead from each isolate to its end, so unclosed ones cost the square of their number.
fn check_isolates(text: &str) -> Result<()> {
    let mut depth = 0usize;
    for c in text.chars() {
        depth = match c {
            '\u{2066}'..='\u{2068}' => depth + 1,
            '\u{2069}' => depth.saturating_sub(1),
            '\n' => 0,
            _ => continue,
        };
        if depth > limits::ISOLATE_DEPTH {
            return Err(Error::input(format!(
                "more than {} direction isolates are open at once",
                limits::ISOLATE_DEPTH
            ))
            .with_help("close each U+2066, U+2067 and U+2068 with U+2069"));
        }
    }
    Ok(())
}

fn too_long() -> Error {
    Error::input(format!("the text has more than {} characters", limits::CHARACTERS)).with_help("split it into parts")
}

/// The bytes of the colour code at the start of `text`, which a program's output brings along.
fn terminal_code_length(text: &str) -> Option<usize> {
    let after_numbers = text.strip_prefix("\u{1b}[")?.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
    Some(text.len() - after_numbers.strip_prefix(['m', 'K'])?.len())
}

/// Control characters, byte-order marks, and what word processors leave in place of a picture.
fn is_stray(c: char) -> bool {
    (c.is_control() && c != '\t') || matches!(c, '\u{feff}' | '\u{fff9}'..='\u{fffc}' | '\u{fffe}' | '\u{ffff}')
}

fn push_composed(text: &mut String, cluster: &str) {
    // NFC would replace the compatibility ideographs, which are the very shapes of some people's names.
    if cluster.is_ascii() || cluster.starts_with(|c| matches!(c, '\u{f900}'..='\u{faff}' | '\u{2f800}'..='\u{2fa1f}')) {
        text.push_str(cluster);
    } else {
        text.push_str(&ComposingNormalizerBorrowed::new_nfc().normalize(cluster));
    }
}

fn in_capitals(cluster: &str, language: &str) -> String {
    let letters = icu_normalizer::DecomposingNormalizerBorrowed::new_nfd().normalize(cluster);
    match letters.chars().next() {
        Some('i') if letters.len() == 1 && matches!(language, "tr" | "az") => "İ".to_owned(),
        // Greek in capitals drops its stress marks.
        Some('Α'..='ω') => letters.replace('\u{301}', "").to_uppercase(),
        // Georgian has no capitals in running text, and few fonts have Unicode's.
        Some('ა'..='ჿ') => cluster.to_owned(),
        _ => cluster.to_uppercase(),
    }
}
