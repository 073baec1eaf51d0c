//! Pauses at punctuation, in any script.

use icu_properties::props::{GeneralCategory, SentenceTerminal, TerminalPunctuation};
use icu_properties::{CodePointMapData, CodePointSetData};

use crate::Character;

/// The pause after a sentence, in the time that a character takes.
const SENTENCE_PAUSE: f64 = 8.0;
/// The pause after a clause, likewise.
const CLAUSE_PAUSE: f64 = 4.0;

/// The pause between each character and the next, in the time that a character takes.
///
/// A run of marks, with the quotes and brackets that close it, has one pause, at its end.
pub(super) fn pauses(characters: &[Character]) -> impl Iterator<Item = f64> {
    characters.array_windows().scan(0.0, |pending: &mut f64, [character, next]| {
        let (mark, next_mark) = (first_char(character), first_char(next));
        *pending = pending.max(pause_of(mark));
        if pause_of(next_mark) > 0.0 || is_closing(next_mark) {
            return Some(0.0);
        }
        // As in 3.14 or example.com. The marks of other scripts need no space after them.
        let is_inside_word = mark.is_ascii() && !next.is_white_space && next.is_in_word_of(character);
        let pause = std::mem::take(pending);
        Some(if is_inside_word { 0.0 } else { pause })
    })
}

fn first_char(character: &Character) -> char {
    character.text.chars().next().unwrap_or(' ')
}

fn pause_of(mark: char) -> f64 {
    if mark == '…' || CodePointSetData::new::<SentenceTerminal>().contains(mark) {
        SENTENCE_PAUSE
    } else if mark == '—' || CodePointSetData::new::<TerminalPunctuation>().contains(mark) {
        CLAUSE_PAUSE
    } else {
        0.0
    }
}

fn is_closing(mark: char) -> bool {
    let category = CodePointMapData::<GeneralCategory>::new().get(mark);
    matches!(mark, '"' | '\'')
        || matches!(category, GeneralCategory::ClosePunctuation | GeneralCategory::FinalPunctuation)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::playback::fixtures::characters;

    /// `text`, with `|` at each short pause and `‖` at each long one.
    fn marked(text: &str) -> String {
        let characters = characters(text);
        let marks = pauses(&characters).chain([0.0]).map(|pause| ["", "|", "‖"][(pause / CLAUSE_PAUSE) as usize]);
        characters.iter().zip(marks).flat_map(|(character, mark)| [character.text(), mark]).collect()
    }

    #[test]
    fn sentences_and_clauses_pause_in_any_script() {
        for expected in [
            "Well,| no.‖ Go!",
            "What?!‖ \"Run...\"‖ he said",
            "はい、|そう。」‖次",
            "نعم،| لماذا؟‖ لا",
            "हाँ।‖ नहीं",
            "Pi is 3.14 at example.com or 1,000",
        ] {
            assert_eq!(marked(&expected.replace(['|', '‖'], "")), expected);
        }
    }
}
