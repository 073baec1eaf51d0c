//! Counts words: runs between white space, and dictionary words in scripts that have no spaces.

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, Script};

use super::cluster::{Kind, Shaped};

/// The tsheg, which ends each syllable of Tibetan, and the shad, which ends a phrase.
const TIBETAN_STOPS: [char; 3] = ['་', '།', '༎'];

/// Whether the script is written without spaces between its words.
pub(super) fn is_unspaced(script: Script) -> bool {
    matches!(
        script,
        Script::Han
            | Script::Hiragana
            | Script::Katakana
            | Script::Thai
            | Script::Lao
            | Script::Khmer
            | Script::Myanmar
    )
}

/// The word of each cluster. White space and closing punctuation go with the word before them.
pub(super) fn number(text: &str, shaped: &Shaped) -> Vec<u32> {
    let mut words = Vec::with_capacity(shaped.clusters.len());
    let mut count = 0u32;
    for paragraph in &shaped.paragraphs {
        let mut is_after_space = true;
        // Whether the word's last letter is of an unspaced script, once it has a letter.
        let mut last_letter: Option<bool> = None;
        for cluster in &shaped.clusters[paragraph.clusters.clone()] {
            is_after_space |= cluster.is_white_space();
            if cluster.kind == Kind::Visible && !cluster.follows {
                let own = &text[cluster.bytes.clone()];
                let is_letter = own.starts_with(char::is_alphanumeric);
                // The mark that lengthens a kana belongs to no script.
                let unspaced = is_unspaced(cluster.script) || own == "ー";
                let is_dictionary_break = cluster.is_word_boundary
                    && last_letter.is_some_and(|before| before || unspaced)
                    && (is_letter || own.starts_with(opens));
                let is_after_syllable = is_letter && text[..cluster.bytes.start].ends_with(TIBETAN_STOPS);
                if is_after_space || is_dictionary_break || is_after_syllable {
                    (count, last_letter, is_after_space) = (count + 1, None, false);
                }
                if is_letter {
                    last_letter = Some(unspaced);
                }
            }
            words.push(count.saturating_sub(1));
        }
    }
    words
}

/// Whether `c` is an opening bracket or quote.
pub(crate) fn opens(c: char) -> bool {
    let category = CodePointMapData::<GeneralCategory>::new().get(c);
    matches!(category, GeneralCategory::OpenPunctuation | GeneralCategory::InitialPunctuation)
}
