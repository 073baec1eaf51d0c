//! Splits a long cue into pages: few, alike in length, and ending where the speaker breathes.

use std::ops::{Range, RangeInclusive};

// What a split is charged for.
const PAGE: f32 = 10.0;
/// Times the square of how full a page is, which is least in sum when pages are alike.
const FULLNESS: f32 = 8.0;
const SENTENCE_END_INSIDE: f32 = 16.0;

/// English words that lean on the next one.
const LEANING_WORDS: [&str; 8] = ["a", "an", "the", "of", "to", "my", "your", "our"];
/// After a word, these are mostly its ending or its particle.
const HIRAGANA: RangeInclusive<char> = 'ぁ'..='ゖ';

/// What follows a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gap {
    /// Within a phrase: after an article, or before a Japanese particle.
    Tie,
    Space,
    /// A line break of the file's, which was chosen for another width.
    Line,
    Clause,
    Sentence,
    /// Another speaker's dash, which has to start a line.
    Speaker,
}

impl Gap {
    /// The gap after `word`, which has its white space, and before the `rest` of the text.
    pub(super) fn after(word: &str, rest: &str) -> Self {
        let bare = word.trim_end().trim_end_matches(['"', '\'', '”', '’', '»', ')', '」', '』', '\u{200f}']);
        // Such as Dr. and Mrs.
        let is_title = bare.len() <= 4 && bare.ends_with('.') && bare.starts_with(char::is_uppercase);
        match bare.chars().next_back() {
            _ if word.ends_with('\n') && rest.starts_with(['-', '–', '—', '>']) => Self::Speaker,
            Some('.' | '?' | '!' | '。' | '？' | '！' | '؟' | '।' | '۔' | '།') if !is_title => Self::Sentence,
            Some(',' | ';' | ':' | '…' | '—' | '–' | '、' | '，' | '；' | '：' | '،') => Self::Clause,
            _ if LEANING_WORDS.iter().any(|leaning| bare.eq_ignore_ascii_case(leaning)) => Self::Tie,
            _ if word.ends_with('\n') => Self::Line,
            _ if !word.ends_with(' ') && rest.starts_with(|c| HIRAGANA.contains(&c)) => Self::Tie,
            _ => Self::Space,
        }
    }

    /// The charge for ending a page here.
    fn cost(self) -> f32 {
        match self {
            Self::Tie => 6.0,
            Self::Space => 3.0,
            Self::Line => 2.0,
            Self::Clause => 0.5,
            Self::Sentence | Self::Speaker => 0.0,
        }
    }
}

/// A word's measures, in px.
#[derive(Clone, Copy, Debug)]
pub(super) struct Measure {
    pub(super) width: f32,
    /// Between it and the next word, if they share a line.
    pub(super) space: f32,
    pub(super) gap: Gap,
}

/// What a page holds at most.
#[derive(Clone, Copy, Debug)]
pub(super) struct Capacity {
    pub(super) words: usize,
    pub(super) lines: usize,
    /// Of a line, in px.
    pub(super) width: f32,
}

impl Capacity {
    /// How full a page is, from 0 to 1, with one word, with two, and so on while they fit. The first always does.
    fn fullness(self, words: &[Measure]) -> impl Iterator<Item = f32> {
        let (mut lines, mut x, mut total) = (1, 0.0, 0.0);
        words.iter().take(self.words).enumerate().map_while(move |(index, word)| {
            if index > 0 && (x + word.width > self.width || words[index - 1].gap == Gap::Speaker) {
                (lines, x) = (lines + 1, 0.0);
            }
            x += word.width + word.space;
            total += word.width + word.space;
            let by_width = total / (self.width * self.lines as f32);
            (lines <= self.lines).then_some(by_width.max((index + 1) as f32 / self.words as f32).min(1.0))
        })
    }

    /// The words of one page that start its second and later lines.
    pub(super) fn line_starts(self, words: &[Measure]) -> Vec<usize> {
        let line = Self { words: words.len(), lines: 1, ..self };
        let phrases = line.split(words);
        if phrases.len() <= self.lines {
            return phrases.iter().skip(1).map(|phrase| phrase.start).collect();
        }
        let next = |&first: &usize| Some(first + line.fullness(&words[first..]).count()).filter(|&it| it < words.len());
        std::iter::successors(next(&0), next).collect()
    }

    /// The words of each page.
    pub(super) fn split(self, words: &[Measure]) -> Vec<Range<usize>> {
        if self.fullness(words).count() == words.len() {
            return std::iter::once(0..words.len()).collect();
        }
        // For each word: the least cost of the pages from it on, and where the first of them ends.
        let mut best = vec![(0.0, words.len()); words.len() + 1];
        for first in (0..words.len()).rev() {
            let (mut cheapest, mut inside) = ((f32::INFINITY, first + 1), 0.0);
            for (last, fullness) in (first..).zip(self.fullness(&words[first..])) {
                let cost = PAGE + FULLNESS * fullness * fullness + inside + words[last].gap.cost() + best[last + 1].0;
                if cost <= cheapest.0 {
                    cheapest = (cost, last + 1);
                }
                inside +=
                    if matches!(words[last].gap, Gap::Sentence | Gap::Speaker) { SENTENCE_END_INSIDE } else { 0.0 };
            }
            best[first] = cheapest;
        }
        let page_from = |first: usize| (first < words.len()).then(|| first..best[first].1);
        std::iter::successors(page_from(0), |page| page_from(page.end)).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Each letter and each space is 1 px wide.
    fn pages(text: &str, words: usize, lines: usize, width: f32) -> Vec<String> {
        let texts: Vec<&str> = text.split_inclusive([' ', '\n']).collect();
        let measure = |(index, word): (usize, &&str)| Measure {
            width: word.trim_end().len() as f32,
            space: 1.0,
            gap: Gap::after(word, texts.get(index + 1).unwrap_or(&"")),
        };
        let measures: Vec<Measure> = texts.iter().enumerate().map(measure).collect();
        let pages = Capacity { words, lines, width }.split(&measures);
        pages.into_iter().map(|page| texts[page].concat().trim_end().to_owned()).collect()
    }

    #[test]
    fn no_word_is_left_alone_on_the_last_page() {
        assert_eq!(pages("aa bb cc dd ee ff", 5, 1, 99.0), ["aa bb cc", "dd ee ff"]);
    }

    #[test]
    fn pages_end_at_punctuation_but_not_after_a_title() {
        assert_eq!(pages("we won. Ask Dr. Lee why", 4, 1, 99.0), ["we won.", "Ask Dr. Lee why"]);
        assert_eq!(pages("aa bb, cc dd ee ff", 5, 1, 99.0), ["aa bb,", "cc dd ee ff"]);
    }

    #[test]
    fn what_fits_stays_whole_and_a_speaker_starts_a_line() {
        assert_eq!(pages("- Yes.\n- No.", 9, 2, 99.0), ["- Yes.\n- No."]);
        assert_eq!(pages("- Yes.\n- No.", 9, 1, 99.0), ["- Yes.", "- No."]);
    }

    #[test]
    fn a_page_does_not_end_on_an_article() {
        assert!(pages("aa bb the cc dd ee", 4, 1, 99.0).iter().all(|page| !page.ends_with("the")));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::with_cases(64) })]

        #[test]
        fn every_word_is_kept_and_no_page_overflows(text in "([a-z]{1,12}[.,]? ){1,40}", words in 1..9usize, width in 5..40u8) {
            let pages = pages(&text, words, 1, width.into());
            prop_assert_eq!(pages.join(" "), text.trim_end());
            for page in pages {
                let count = page.split(' ').count();
                prop_assert!(count <= words && (count == 1 || page.len() <= width.into()), "{}", page);
            }
        }
    }
}
