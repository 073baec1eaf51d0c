//! Keeps lines from breaking inside the words of Japanese and Chinese.

use icu_properties::CodePointMapData;
use icu_properties::props::Script;

use super::cluster::{Cluster, Shaped};
use super::words;
use super::wrap::TOLERANCE;
use crate::text::style::WordBreak;
use crate::{Align, Style};

/// A paragraph of up to so many characters is a title. A longer one is body text, which breaks anywhere.
const TITLE_LENGTH: usize = 48;
/// Particles after which a word in hiragana is one of its own, and not an ending.
const PARTICLES: [&str; 6] = ["は", "が", "を", "に", "へ", "も"];
/// Polite prefixes.
const PREFIXES: [&str; 2] = ["お", "ご"];

/// Removes the breaks inside each phrase, which is a word with its endings and particles, if it fits `room` px.
/// Of a longer one, it keeps each word that fits.
pub(super) fn keep_whole(text: &str, shaped: &mut Shaped, style: &Style, spacing: f32, room: f64) {
    let join = |clusters: &mut [Cluster]| {
        let inked = clusters.iter().filter(|cluster| !cluster.is_white_space());
        let width = inked.map(|cluster| f64::from(cluster.advance + spacing)).sum::<f64>() - f64::from(spacing);
        let fits = width <= room + TOLERANCE;
        clusters[1..].iter_mut().for_each(|cluster| cluster.can_break_before &= !fits);
        fits
    };
    for paragraph in &shaped.paragraphs {
        let clusters = &mut shaped.clusters[paragraph.clusters.clone()];
        if !breaks_between_words(clusters, style) {
            continue;
        }
        let mut rest = &mut *clusters;
        for length in phrase_lengths(text, rest) {
            let Some(phrase) = rest.split_off_mut(..length) else { break };
            if !join(phrase) {
                phrase.chunk_by_mut(|_, next| !next.is_word_boundary).for_each(|word| _ = join(word));
            }
        }
    }
}

fn breaks_between_words(paragraph: &[Cluster], style: &Style) -> bool {
    let is_japanese = || match &style.lang {
        Some(lang) => lang.trim().split(['-', '_']).next().is_some_and(|it| it.eq_ignore_ascii_case("ja")),
        None => has_kana(paragraph),
    };
    match style.word_break {
        WordBreak::Auto => paragraph.len() <= TITLE_LENGTH && style.align != Align::Justify && is_japanese(),
        WordBreak::Word => true,
        WordBreak::Character => false,
    }
}

fn has_kana(paragraph: &[Cluster]) -> bool {
    paragraph.iter().any(|cluster| matches!(cluster.script, Script::Hiragana | Script::Katakana))
}

/// In clusters. They add up to the paragraph's.
fn phrase_lengths(text: &str, paragraph: &[Cluster]) -> Vec<usize> {
    let own = |word: &[Cluster]| &text[word[0].bytes.start..word[word.len() - 1].bytes.end];
    let is_katakana = |cluster: &Cluster| cluster.script == Script::Katakana || &text[cluster.bytes.clone()] == "ー";
    let has_kana = has_kana(paragraph);
    let is_before_kanji = |word: &[Cluster]| {
        text[word[word.len() - 1].bytes.end..].starts_with(|c| CodePointMapData::<Script>::new().get(c) == Script::Han)
    };
    let is_bound = |word: &[Cluster], next: &[Cluster]| {
        let (last, first) = (&word[word.len() - 1], &next[0]);
        let is_after_letter = text[last.bytes.clone()].starts_with(char::is_alphanumeric);
        match first.script {
            _ if !first.can_break_before => true,
            _ if last.is_white_space() || own(next).starts_with(words::opens) => false,
            Script::Hiragana if PREFIXES.contains(&own(next)) && is_before_kanji(next) => false,
            Script::Hiragana if is_after_letter => next.len() == 1 || !PARTICLES.contains(&own(word)),
            // A particle stays with a closing bracket too.
            Script::Hiragana => next.len() == 1 && !own(word).ends_with(['、', '。', '！', '？']),
            // A counter after its number, or in Japanese a suffix after its noun.
            Script::Han if own(word).ends_with(char::is_numeric) => true,
            Script::Han if has_kana && next.len() == 1 && (last.script == Script::Han || is_katakana(last)) => true,
            // The dictionary cuts a name that it does not know into pieces.
            Script::Katakana if is_katakana(last) => word.len().min(next.len()) < 3,
            _ => PREFIXES.contains(&own(word)),
        }
    };
    let is_inside = |before: &Cluster, next: &Cluster| {
        let is_unspaced = [before, next].iter().any(|it| words::is_unspaced(it.script) || is_katakana(it));
        !next.is_word_boundary && is_unspaced
    };
    let words: Vec<&[Cluster]> = paragraph.chunk_by(is_inside).collect();
    let phrases = words.chunk_by(|word, next| is_bound(word, next));
    phrases.map(|words| words.iter().map(|word| word.len()).sum()).collect()
}
