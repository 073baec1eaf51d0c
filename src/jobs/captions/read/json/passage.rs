//! Segments and words become cues.

use std::borrow::Cow;
use std::ops::Range;

use crate::error::Step;
use crate::input::check_range;
use crate::jobs::captions::cue::{Cue, RunStyle, is_unspaced};
use crate::jobs::captions::read::timestamp::check_order;
use crate::jobs::captions::read::usual_length;
use crate::{Error, Result, limits};

/// Seconds of silence that end a cue.
const PAUSE: f64 = 0.8;
/// Seconds for which a cue stays after its last word, unless the next is due.
pub(super) const LINGER: f64 = 0.3;
/// Unbroken speech is cut at the first full stop after so many words, and at the latest after so many.
const WORDS: Range<usize> = 40..200;

/// A segment or a word. WhisperX leaves out the times of the words that it cannot align, such as numbers.
#[derive(Clone, Default)]
pub(super) struct Timed<'a> {
    pub(super) text: Option<Cow<'a, str>>,
    pub(super) speaker: Option<Cow<'a, str>>,
    pub(super) start: Option<f64>,
    pub(super) end: Option<f64>,
}

/// A segment with its words, or a whole list of words.
pub(super) struct Passage<'a> {
    pub(super) whole: Timed<'a>,
    pub(super) words: Vec<&'a Timed<'a>>,
    /// The way to it from the file's root.
    pub(super) path: Vec<Step>,
    /// Where a segment has its words.
    pub(super) words_field: Option<&'static str>,
}

/// A word whose times have been checked, in seconds.
struct Word<'a> {
    text: &'a str,
    speaker: Option<&'a str>,
    start: Option<f64>,
    end: Option<f64>,
}

impl Timed<'_> {
    /// Its start and its end in seconds, from a file that counts so many `units` a second.
    fn times(&self, units: f64) -> Result<[Option<f64>; 2]> {
        let [start, end] = [self.start, self.end].map(|time| time.map(|time| time / units));
        for (field, time) in [("start", start), ("end", end)] {
            match time {
                Some(time) if time.is_nan() => {
                    let error = Error::input(format!("this `{field}` is not a time")).within(field);
                    return Err(error.with_help("write a number of seconds, such as 62.5"));
                }
                Some(time) => check_range(field, time, 0.0..=limits::SECONDS)?,
                None => {}
            }
        }
        start.zip(end).map_or(Ok(()), |(start, end)| check_order(start, end).map_err(|error| error.within("end")))?;
        Ok([start, end])
    }
}

/// The cues of one channel's `passages`. What is broken goes to `skip`, with the way to it.
pub(super) fn cues(passages: &[Passage], units: f64, skip: &mut dyn FnMut(Error)) -> Vec<Cue> {
    let mut cues = Vec::new();
    for (index, passage) in passages.iter().enumerate() {
        let mut skip = |error| skip(passage.path.iter().rfold(error, |error: Error, step| error.within(step.clone())));
        let next = passages.get(index + 1).and_then(|next| next.whole.times(units).ok()?[0]);
        passage.push_cues(units, next, &mut cues, &mut skip).unwrap_or_else(&mut skip);
    }
    for index in 0..cues.len() {
        let next = cues.get(index + 1).map_or(f64::INFINITY, |next| next.start);
        let cue = &mut cues[index];
        if !cue.stamps.is_empty() {
            cue.hold_until(next.min(cue.end + LINGER));
        }
    }
    cues
}

impl Passage<'_> {
    /// A word with broken times is kept without them.
    fn checked_words(&self, units: f64, skip: &mut dyn FnMut(Error)) -> Vec<Word<'_>> {
        let check = |(index, word): (usize, &&'_ Timed)| {
            let mut skip = |error: Error| skip(self.words_field.into_iter().fold(error.within(index), Error::within));
            if word.text.is_none() {
                skip(Error::input("this word has no text").with_help(super::EXAMPLE));
            }
            word.times(units).map_err(&mut skip).unwrap_or_default()
        };
        let times: Vec<_> = self.words.iter().enumerate().map(check).collect();
        let words = self.words.iter().zip(times).filter_map(|(word, [start, end])| {
            Some(Word { text: word.text.as_deref()?, speaker: word.speaker.as_deref(), start, end })
        });
        words.collect()
    }

    /// `next` is the start of the passage after it.
    fn push_cues(&self, units: f64, next: Option<f64>, cues: &mut Vec<Cue>, skip: &mut dyn FnMut(Error)) -> Result<()> {
        let ([own_start, own_end], text) = (self.whole.times(units)?, self.whole.text.as_deref().unwrap_or_default());
        // whisper.cpp's mark for silence.
        if text.trim() == "[BLANK_AUDIO]" {
            return Ok(());
        }
        let mut words = self.checked_words(units, skip);
        let are_tokens = self.words_field == Some("tokens");
        if are_tokens {
            let is_inside =
                |time: f64| own_start.is_none_or(|start| start <= time) && own_end.is_none_or(|end| time <= end);
            words.retain(|token| {
                !token.text.contains(char::REPLACEMENT_CHARACTER) && token.start.is_some_and(is_inside)
            });
        }
        let texts = spelled_as_in(text, &words, are_tokens)
            .unwrap_or_else(|| if are_tokens { Vec::new() } else { spaced(&words) });
        words.truncate(texts.len());
        // A recogniser is surer of a segment's speaker than of each word's.
        words.iter_mut().for_each(|word| word.speaker = self.whole.speaker.as_deref().or(word.speaker));

        for run in runs(&words, &texts) {
            let (words, texts) = (&words[run.clone()], &texts[run.clone()]);
            let first = words.first().and_then(|word| word.start).or(own_start.filter(|_| run.start == 0));
            let start = first.or_else(|| words.iter().find_map(|word| word.start)).ok_or_else(|| {
                Error::input("this has no times").with_help("give it \"start\" and \"end\", in seconds")
            })?;
            // transformers gives no end where the recording stops in mid-speech.
            let end = words.last().and_then(|word| word.end).or(own_end).or(next).unwrap_or_else(|| {
                let last = words.iter().rev().find_map(|word| word.end.or(word.start));
                last.map_or(start + usual_length(text), |last| last + usual_length(""))
            });
            let mut cue = Cue { start, end: end.max(start), ..Cue::default() };
            let speaker = words.iter().find_map(|word| word.speaker).or(self.whole.speaker.as_deref());
            cue.push_style(&RunStyle { speaker: speaker.map(Into::into), ..RunStyle::default() });
            cue.push_text(if words.is_empty() { text } else { "" });
            for (word, text) in words.iter().zip(texts) {
                let is_spoken = !text.trim().is_empty();
                word.start.filter(|_| is_spoken).into_iter().for_each(|start| cue.push_stamp(start));
                cue.push_text(text);
                word.end.into_iter().for_each(|end| cue.push_pause(end));
            }
            cue.check_length().map_or_else(&mut *skip, |()| cues.push(cue.finished()));
        }
        Ok(())
    }
}

/// The stretches of `words` that make one cue each. With no words, that is one empty stretch.
fn runs(words: &[Word], texts: &[Cow<str>]) -> Vec<Range<usize>> {
    let (mut runs, mut first, mut speaker, mut last_end) = (Vec::new(), 0, None, None);
    for (next, word) in words.iter().enumerate().filter(|(_, word)| !word.text.trim().is_empty()) {
        let (before, end) =
            (next.checked_sub(1).map_or("", |before| &texts[before]), std::mem::replace(&mut last_end, word.end));
        speaker = speaker.or(word.speaker);
        let Some(start) = word.start.filter(|_| next > 0) else { continue };
        let starts_word =
            before.ends_with(' ') || texts[next].starts_with(|c| c == ' ' || is_unspaced(c) && c.is_alphanumeric());
        let is_pause = end.is_some_and(|end| start - end > PAUSE);
        let is_turn = word.speaker.is_some() && word.speaker != speaker;
        let is_stop = before.trim_end().ends_with(['.', '?', '!', '。', '？', '！']);
        let is_long = next - first >= if is_stop { WORDS.start } else { WORDS.end };
        if (starts_word || is_stop) && (is_pause || is_long) || is_turn || next - first >= 2 * WORDS.end {
            runs.push(first..next);
            (first, speaker) = (next, word.speaker);
        }
    }
    runs.push(first..words.len());
    runs
}

/// Each word with the punctuation and spaces that `text` gives it, which some lists leave out.
/// There is none if the words are not those of the text, as after a correction, unless they `may_skip` some.
fn spelled_as_in<'a>(text: &'a str, words: &[Word], may_skip: bool) -> Option<Vec<Cow<'a, str>>> {
    let (mut cuts, mut end) = (Vec::with_capacity(words.len() + 1), 0);
    for word in words.iter().map(|word| word.text.trim()) {
        let gap = &text[end..end + text[end..].find(word)?];
        if !may_skip && gap.contains(char::is_alphanumeric) {
            return None;
        }
        // What follows the gap's last space, such as an opening quote, goes with this word.
        let opening = gap.rsplit_once(' ').map_or(0, |(_, opening)| opening.len());
        cuts.push(if cuts.is_empty() { 0 } else { end + gap.len() - opening });
        end += gap.len() + word.len();
    }
    cuts.push(text.len());
    let is_whole = may_skip || !text[end..].contains(char::is_alphanumeric);
    is_whole.then(|| cuts.array_windows().map(|&[start, end]| text[start..end].into()).collect())
}

/// Each word, with a space before it where the list has none of its own and the script wants one.
fn spaced<'a>(words: &[Word<'a>]) -> Vec<Cow<'a, str>> {
    let has_spaces = words.iter().any(|word| word.text.starts_with(' ') || word.text.ends_with(' '));
    let with_space = |word: &Word<'a>| match has_spaces || word.text.starts_with(is_unspaced) {
        true => Cow::from(word.text),
        false => format!(" {}", word.text).into(),
    };
    words.iter().map(with_space).collect()
}
