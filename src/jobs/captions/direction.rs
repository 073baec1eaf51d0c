//! Each cue's direction, which all of its pages keep, and punctuation that was typed for players without bidi.

use std::ops::Range;

use icu_properties::CodePointMapData;
use icu_properties::props::BidiClass;

use super::cue::Cue;
use crate::text::style::Direction;

const RIGHT_TO_LEFT_MARK: char = '\u{200f}';
/// What ends a sentence or a clause, and so never starts a line but for an ellipsis.
const STOPS: [char; 9] = ['.', ',', '?', '!', ':', ';', '…', '؟', '،'];
/// A line of so many words in the other direction is a translation, and not a name.
const TRANSLATION_WORDS: usize = 3;

pub(super) fn is_rtl(cue: &Cue) -> bool {
    cue.direction == Some(Direction::Rtl)
}

/// The direction of the first letter that has one.
fn first_strong(text: &str) -> Option<Direction> {
    text.chars().find_map(|c| match CodePointMapData::<BidiClass>::new().get(c) {
        BidiClass::LeftToRight => Some(Direction::Ltr),
        BidiClass::RightToLeft | BidiClass::ArabicLetter => Some(Direction::Rtl),
        _ => None,
    })
}

/// The words that run from left to right, and those that run from right to left. Letters would be a worse measure,
/// since Hebrew and Arabic leave out their vowels.
fn count_words(text: &str) -> [usize; 2] {
    let directions = || text.split_whitespace().filter_map(first_strong);
    [Direction::Ltr, Direction::Rtl].map(|direction| directions().filter(|it| *it == direction).count())
}

/// Gives each cue that has right-to-left text the direction of most of its words. In a close count, that of most of
/// the file's words wins.
pub(super) fn resolve(cues: &mut [Cue]) {
    let total = |side: usize| cues.iter().map(|cue| count_words(&cue.text)[side]).sum::<usize>();
    let file_is_rtl = total(1) >= total(0);
    for cue in cues.iter_mut().filter(|cue| cue.direction.is_none()) {
        let [ltr, rtl] = count_words(&cue.text);
        let has_line_of = |side: usize| {
            cue.text.lines().map(count_words).any(|words| words[side] >= TRANSLATION_WORDS && words[1 - side] == 0)
        };
        cue.direction = match cue.text.chars().next() {
            Some(RIGHT_TO_LEFT_MARK | '\u{202b}' | '\u{2067}') => Some(Direction::Rtl),
            _ if rtl == 0 || has_line_of(0) && cue.text.lines().any(|line| count_words(line)[0] == 0) => None,
            _ if rtl > ltr || file_is_rtl && rtl + 1 >= ltr => Some(Direction::Rtl),
            _ => Some(Direction::Ltr),
        };
    }
}

/// Players that set every line from left to right needed a sentence's last stop typed first, and a speaker's dash
/// last. In a file that was written for them, this moves both back.
pub(super) fn mend_legacy_punctuation(cues: &mut [Cue]) -> Option<&'static str> {
    let lines = || cues.iter().flat_map(|cue| cue.text.lines()).filter(|line| is_rtl_line(line));
    let is_ellipsis = |line: &str| line.starts_with("..") || line.starts_with('…');
    let leading = lines().filter(|line| line.starts_with(STOPS) && !is_ellipsis(line)).count();
    let trailing = lines().filter(|line| line.ends_with(STOPS) && !line.ends_with("..")).count();
    if leading <= trailing {
        return None;
    }
    for cue in cues.iter_mut().filter(|cue| cue.stamps.is_empty()) {
        let (mut mended, mut start) = (cue.slice(0..0), 0);
        for line in cue.text.split('\n') {
            mended.push_text("\n");
            mend_line(cue, start..start + line.len(), &mut mended);
            start += line.len() + 1;
        }
        let pauses = cue.pauses.iter().map(|pause| (mended.text.len(), pause.1)).collect();
        *cue = Cue { pauses, ..mended }.finished();
    }
    Some("punctuation that was typed first, for old right-to-left players, is moved to the end")
}

fn is_rtl_line(line: &str) -> bool {
    let [ltr, rtl] = count_words(line);
    rtl > 0 && rtl >= ltr
}

/// Appends the line at these `bytes` of `cue` to `mended`.
fn mend_line(cue: &Cue, bytes: Range<usize>, mended: &mut Cue) {
    let mut copy = |part: Range<usize>, after: &str| {
        for (offset, c) in cue.text[part.clone()].char_indices() {
            mended.push_style(cue.style_at(part.start + offset));
            mended.push_text(c.encode_utf8(&mut [0; 4]));
        }
        mended.push_text(if part.is_empty() { "" } else { after });
    };
    let line = &cue.text[bytes.clone()];
    if !is_rtl_line(line) {
        return copy(bytes, "");
    }
    let stops_end = bytes.end - line.trim_start_matches(STOPS).len();
    let rest = &cue.text[stops_end..bytes.end];
    let opening = rest.strip_suffix('-').or(rest.strip_suffix("...")).unwrap_or(rest);
    let opener = stops_end + opening.len();
    copy(opener..bytes.end, if opening.ends_with(' ') { " " } else { "" });
    copy(stops_end..stops_end + opening.trim_end().len(), "");
    // The mark keeps the stop with its sentence where the direction is set to left to right.
    copy(bytes.start..stops_end, RIGHT_TO_LEFT_MARK.encode_utf8(&mut [0; 4]));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cues(texts: &[&str]) -> Vec<Cue> {
        texts.iter().map(|text| Cue::new(0.0..1.0, text)).collect()
    }

    #[test]
    fn most_of_a_cues_words_give_its_direction() {
        let (ltr, rtl) = (Some(Direction::Ltr), Some(Direction::Rtl));
        for (text, direction) in [
            ("Photoshop זה טוב.", rtl),
            ("Firefox רץ", rtl),
            ("שלום means peace, too", ltr),
            ("Hello there", None),
            ("בוקר טוב לכולם\nGood morning, all.", None),
            ("אני משתמש רק\nFirefox!", rtl),
        ] {
            let mut cues = cues(&[text]);
            resolve(&mut cues);
            assert_eq!(cues[0].direction, direction, "{text}");
        }
    }

    #[test]
    fn stops_are_moved_only_in_a_file_that_has_them_first() {
        let mut legacy = cues(&[".הרכבת יצאה", "?!מתי -\n.NET rocks"]);
        assert!(mend_legacy_punctuation(&mut legacy).is_some());
        assert_eq!([legacy[0].text(), legacy[1].text()], ["הרכבת יצאה.\u{200f}", "- מתי?!\u{200f}\n.NET rocks"]);
        assert_eq!(mend_legacy_punctuation(&mut cues(&["...ואז הלכנו", "...וזהו", "מתי?"])), None);
    }
}
