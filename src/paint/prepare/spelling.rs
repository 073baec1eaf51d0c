//! Keeps a scramble from spelling words.
//!
//! Substitutes are not vowels, so they make no words among themselves. Beside letters that are already right they
//! still could, as could abbreviations and small sets, so each is also checked against a blocklist.

use std::collections::HashMap;
use std::sync::LazyLock;

use icu_normalizer::DecomposingNormalizerBorrowed;

/// Of Latin, Greek and Cyrillic, in lower case and without accents.
const VOWELS: &str = "aeiouyæøœıəαεηιουωаеиоуыэюяієѣ";
/// How many characters on either side of a substitute can be in a word with it, spaces included.
const REACH: usize = 12;

/// The folded words, by their first letters.
static BLOCKLIST: LazyLock<HashMap<char, Vec<Vec<char>>>> = LazyLock::new(|| {
    let lines = include_str!("blocklist.txt").lines().filter(|line| !line.starts_with('#'));
    let mut words: HashMap<_, Vec<_>> = HashMap::new();
    for word in lines.flat_map(str::split_whitespace).map(|word| word.chars().map(fold).collect::<Vec<_>>()) {
        words.entry(word[0]).or_default().push(word);
    }
    words
});

/// In lower case, and without its accents.
fn base_letter(c: char) -> char {
    // A Hangul syllable would decompose to its first consonant.
    let has_accents = ('\u{c0}'..'\u{2000}').contains(&c);
    let base = has_accents.then(|| DecomposingNormalizerBorrowed::new_nfd().normalize_iter([c].into_iter()).next());
    base.flatten().unwrap_or(c).to_lowercase().next().unwrap_or(c)
}

/// The one letter that stands for all that look or sound like `c`. Any other mark is a `*`.
fn fold(c: char) -> char {
    match base_letter(c) {
        '4' | '@' => 'a',
        '8' => 'b',
        '3' | '€' => 'e',
        '6' | '9' => 'g',
        '1' | '!' | '|' | 'l' | 'y' | 'ı' => 'i',
        'c' | 'q' | '¢' => 'k',
        '0' | 'ø' => 'o',
        '5' | '$' | 'z' | 'ß' => 's',
        '7' | '+' => 't',
        'v' => 'u',
        other if other.is_alphanumeric() => other,
        _ => '*',
    }
}

/// A small `l` counts, since it is the image of an `I` in many fonts.
pub(super) fn is_vowel(c: char) -> bool {
    c == 'l' || VOWELS.contains(base_letter(c))
}

/// Takes the vowels out of a user's `set` if `enough` others are left, and the digits and marks that read as vowels
/// if `enough` letters are. A set of digits, or a small one, is thus kept as it is.
pub(super) fn drop_vowels<T>(set: &mut Vec<T>, enough: usize, character: impl Fn(&T) -> char) {
    let others = || set.iter().map(&character).filter(|&c| !is_vowel(c));
    let drops_letters = others().count() >= enough;
    let drops_marks = others().filter(|c| c.is_lowercase() || c.is_uppercase()).count() >= enough;
    set.retain(|item| match character(item) {
        c if c.is_alphabetic() => !(drops_letters && is_vowel(c)),
        c => !(drops_marks && is_vowel(fold(c))),
    });
}

/// What a character shows in one frame.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shown {
    Letter(char),
    /// White space, which a reader skips.
    Nothing,
    /// A substitute that has not been chosen. It is checked when it is.
    Undecided,
}

/// A text, as one frame shows it. Its letters are folded.
#[derive(Default)]
pub(crate) struct Spelling(Vec<Shown>);

impl Spelling {
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// Fills it, unless that has been done since it was cleared.
    pub(crate) fn begin(&mut self, text: impl Iterator<Item = Shown>) {
        if self.0.is_empty() {
            self.0.extend(text.map(|shown| if let Shown::Letter(c) = shown { Shown::Letter(fold(c)) } else { shown }));
        }
    }

    /// Shows at `index` the first of the `candidates` that completes no blocked word, or else the very first.
    pub(super) fn choose<T>(
        &mut self,
        index: usize,
        mut candidates: impl Iterator<Item = (char, T)> + Clone,
    ) -> Option<T> {
        let first = candidates.clone().next();
        let allowed = candidates.find(|(c, _)| {
            self.0[index] = Shown::Letter(fold(*c));
            !self.is_blocked_at(index)
        });
        let (c, chosen) = allowed.or(first)?;
        self.0[index] = Shown::Letter(fold(c));
        Some(chosen)
    }

    fn is_blocked_at(&self, index: usize) -> bool {
        (index.saturating_sub(REACH)..=index).any(|start| {
            let Shown::Letter(first) = self.0[start] else { return false };
            let text = (start..).zip(&self.0[start..]).take(2 * REACH).filter(|(_, shown)| **shown != Shown::Nothing);
            BLOCKLIST.get(&first).into_iter().flatten().any(|word| {
                let mut text = text.clone();
                // In a longer word, a mark reads as the vowel that it replaces.
                let reads_as = |shown: Shown, letter: char| {
                    shown == Shown::Letter(letter) || shown == Shown::Letter('*') && word.len() > 3 && is_vowel(letter)
                };
                let end = word.iter().try_fold(start, |_, &letter| {
                    text.next().filter(|(_, shown)| reads_as(**shown, letter)).map(|(at, _)| at)
                });
                end.is_some_and(|end| end >= index)
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The candidate that takes the place of the `?` in `text`. A `_` is undecided.
    fn chosen(text: &str, candidates: &str) -> char {
        let mut spelling = Spelling::default();
        spelling.begin(text.chars().map(|c| match c {
            '?' | '_' => Shown::Undecided,
            ' ' => Shown::Nothing,
            c => Shown::Letter(c),
        }));
        spelling.choose(text.chars().position(|c| c == '?').unwrap(), candidates.chars().map(|c| (c, c))).unwrap()
    }

    #[test]
    fn a_substitute_completes_no_blocked_word_however_it_is_written() {
        for (text, candidates) in [
            ("Gfu?", "kx"),
            ("?HÍT", "5X"),
            ("F V ?", "CX"),
            ("sh?t", "1*x"),
            ("8 0 0 ?", "82"),
            ("бл?", "яж"),
            ("K?K", "KX"),
        ] {
            assert_eq!(Some(chosen(text, candidates)), candidates.chars().last(), "{text}");
        }
    }

    #[test]
    fn the_texts_own_words_and_a_set_with_no_other_choice_are_left_alone() {
        assert_eq!([chosen("Essex?", "bc"), chosen("f?_k", "bc"), chosen("xx?", "x")], ['b', 'b', 'x']);
    }

    #[test]
    fn only_a_large_set_loses_its_vowels() {
        for (set, kept) in [
            ("01", "01"),
            ("abc", "abc"),
            ("0123456789", "0123456789"),
            ("0123456789ABCDEF", "0123456789BCDF"),
            ("ÀbcdéfghIjkl0123@#", "bcdfghjk2#"),
        ] {
            let mut set: Vec<char> = set.chars().collect();
            drop_vowels(&mut set, 7, |c| *c);
            assert_eq!(String::from_iter(set), kept);
        }
    }
}
