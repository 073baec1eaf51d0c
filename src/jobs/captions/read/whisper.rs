//! The JSON of Whisper and its kin: `segments` with or without `words`, or one list of `words`.
//!
//! These files are large and full of fields that we do not need, so they are read without building a tree.

use std::borrow::Cow;
use std::ops::Range;

use serde::Deserialize;

use super::timestamp::check_order;
use crate::input::check_range;
use crate::input::json::{Document, check_size};
use crate::jobs::captions::cue::{Cue, RunStyle, is_unspaced};
use crate::{Error, Place, Result, limits};

/// Seconds of silence that end a cue.
const PAUSE: f64 = 0.8;
/// Seconds for which a cue stays after its last word, unless the next is due.
const LINGER: f64 = 0.3;
/// Unbroken speech is cut at the first full stop after so many words, and at the latest after so many.
const WORDS: Range<usize> = 40..200;

/// A whole transcript, or one of its segments.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object with \"start\", \"end\" and \"text\" or \"words\"")]
struct Passage<'a> {
    start: Option<f64>,
    end: Option<f64>,
    text: Option<String>,
    speaker: Option<String>,
    #[serde(borrow)]
    words: Option<Vec<Word<'a>>>,
    #[serde(borrow)]
    segments: Option<Vec<Passage<'a>>>,
}

/// WhisperX leaves out the times of the words that it cannot align, such as numbers.
#[derive(Deserialize)]
#[serde(expecting = "an object with \"word\", \"start\" and \"end\"")]
struct Word<'a> {
    #[serde(borrow, alias = "text")]
    word: Cow<'a, str>,
    speaker: Option<String>,
    start: Option<f64>,
    end: Option<f64>,
}

pub(super) fn cues(name: &str, text: &str) -> Result<Vec<Cue>> {
    let text = &*without_nan(text);
    check_size(name, text, limits::JSON_DATA_VALUES)?;
    let tidy;
    let root = match parse(text) {
        Ok(root) => root,
        Err(cause) if cause.is_data() => return Err(misshapen(&cause).at(place_of(&cause, name, text))),
        // The lenient reader either takes a file that was edited by hand, or explains its fault.
        Err(_) => {
            tidy = Document::parse(name, text)?.value().to_string();
            parse(&tidy).map_err(|cause| misshapen(&cause).at(Place::new(name, text, 0..0)))?
        }
    };
    let mut cues = root.cues(is_list(text)).map_err(|error| match Document::parse(name, text) {
        Ok(document) => document.locate(error),
        Err(_) => error.at(Place::new(name, text, 0..0)),
    })?;
    for index in 0..cues.len() {
        let next = cues.get(index + 1).map_or(f64::INFINITY, |next| next.start);
        let cue = &mut cues[index];
        if !cue.stamps.is_empty() && next > cue.end {
            cue.push_pause(cue.speech_end());
            cue.pauses.dedup();
            cue.end = next.min(cue.end + LINGER);
        }
    }
    Ok(cues)
}

fn is_list(text: &str) -> bool {
    text.trim_start().starts_with('[')
}

/// A bare list holds segments, or words.
fn parse(text: &str) -> serde_json::Result<Passage<'_>> {
    if !is_list(text) {
        return serde_json::from_str(text);
    }
    let segments: Vec<Passage> = serde_json::from_str(text)?;
    if segments.iter().all(|segment| segment.text.is_none() && segment.words.is_none()) {
        return serde_json::from_str(text).map(|words| Passage { words, ..Passage::default() });
    }
    Ok(Passage { segments: Some(segments), ..Passage::default() })
}

/// Python writes a score that it lacks as `NaN` or `-Infinity`, which are not JSON.
fn without_nan<'a>(text: &'a str) -> Cow<'a, str> {
    let without =
        |text: Cow<'a, str>, number| if text.contains(number) { text.replace(number, "\":null").into() } else { text };
    ["\": NaN", "\": Infinity", "\": -Infinity"].into_iter().fold(text.into(), without)
}

fn misshapen(cause: &serde_json::Error) -> Error {
    let message = cause.to_string();
    let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
    Error::input(message.replace("f64", "a number of seconds"))
        .with_help("write a word like { \"word\": \"Hello\", \"start\": 0.5, \"end\": 0.9 }")
}

fn place_of(cause: &serde_json::Error, name: &str, text: &str) -> Place {
    let line_start: usize = text.split_inclusive('\n').take(cause.line().saturating_sub(1)).map(str::len).sum();
    let end = line_start + cause.column();
    Place::new(name, text, end.saturating_sub(1)..end)
}

fn check_times(start: Option<f64>, end: Option<f64>) -> Result<()> {
    start.map_or(Ok(()), |start| check_range("start", start, 0.0..=limits::SECONDS))?;
    end.map_or(Ok(()), |end| check_range("end", end, 0.0..=limits::SECONDS))?;
    start.zip(end).map_or(Ok(()), |(start, end)| check_order(start, end).map_err(|error| error.within("end")))
}

impl Passage<'_> {
    fn words(&self) -> &[Word<'_>] {
        self.words.as_deref().unwrap_or_default()
    }

    /// The cues of a whole transcript. In a bare list, errors have no field to lie under.
    fn cues(&self, is_list: bool) -> Result<Vec<Cue>> {
        let under = |field: &str, error: Error| if is_list { error } else { error.within(field) };
        let segments = self.segments.as_deref().unwrap_or_default();
        let mut cues = Vec::new();
        if !self.words().is_empty() && segments.iter().all(|segment| segment.words().is_empty()) {
            self.check_words().map_err(|error| under("words", error))?;
            return self.push_cues(&mut cues).map(|()| cues);
        }
        for (index, segment) in segments.iter().enumerate() {
            (segment.check_words().map_err(|error| error.within("words")))
                .and_then(|()| segment.push_cues(&mut cues))
                .map_err(|error| under("segments", error.within(index)))?;
        }
        Ok(cues)
    }

    fn check_words(&self) -> Result<()> {
        let check = |(index, word): (usize, &Word)| check_times(word.start, word.end).map_err(|e| e.within(index));
        self.words().iter().enumerate().try_for_each(check)
    }

    fn push_cues(&self, cues: &mut Vec<Cue>) -> Result<()> {
        check_times(self.start, self.end)?;
        let (words, text) = (self.words(), self.text.as_deref().unwrap_or_default());
        let texts = spelled_as_in(text, words).unwrap_or_else(|| spaced(words));
        for run in runs(words, &texts) {
            let (words, texts) = (&words[run.clone()], &texts[run.clone()]);
            let first = words.first().and_then(|word| word.start).or(self.start.filter(|_| run.start == 0));
            let last = words.last().and_then(|word| word.end).or(self.end);
            let (start, end) = (first.or_else(|| words.iter().find_map(|word| word.start)))
                .zip(last.or_else(|| words.iter().rev().find_map(|word| word.end.or(word.start))))
                .ok_or_else(|| {
                    Error::input("this has no times").with_help("give it \"start\" and \"end\", in seconds")
                })?;
            let mut cue = Cue { start, end: end.max(start), ..Cue::default() };
            let spoken_by =
                |speaker: Option<&str>| RunStyle { speaker: speaker.map(Into::into), ..RunStyle::default() };
            cue.push_style(&spoken_by(self.speaker.as_deref()));
            cue.push_text(if words.is_empty() { text } else { "" });
            for (word, text) in words.iter().zip(texts) {
                word.start.into_iter().for_each(|start| cue.push_stamp(start));
                cue.push_style(&spoken_by(self.speaker.as_deref().or(word.speaker.as_deref())));
                cue.push_text(text);
                word.end.into_iter().for_each(|end| cue.push_pause(end));
            }
            cue.check_length()?;
            cues.push(cue.finished());
        }
        Ok(())
    }
}

/// The stretches of `words` that make one cue each. With no words, that is one empty stretch.
fn runs(words: &[Word], texts: &[Cow<str>]) -> Vec<Range<usize>> {
    let (mut runs, mut first) = (Vec::new(), 0);
    for next in 1..words.len() {
        let Some(start) = words[next].start else { continue };
        let is_pause = words[next - 1].end.is_some_and(|end| start - end > PAUSE);
        let is_stop = texts[next - 1].trim_end().ends_with(['.', '?', '!', '。', '？', '！']);
        if is_pause || next - first >= if is_stop { WORDS.start } else { WORDS.end } {
            runs.push(first..next);
            first = next;
        }
    }
    runs.push(first..words.len());
    runs
}

/// Each word with the punctuation and spaces that `text` gives it, which some lists leave out.
/// There is none if the words are not those of the text, as after a correction.
fn spelled_as_in<'a>(text: &'a str, words: &[Word]) -> Option<Vec<Cow<'a, str>>> {
    let (mut cuts, mut end) = (Vec::with_capacity(words.len() + 1), 0);
    for word in words.iter().map(|word| word.word.trim()) {
        let gap = &text[end..end + text[end..].find(word)?];
        if gap.contains(char::is_alphanumeric) {
            return None;
        }
        // What follows the gap's last space, such as an opening quote, goes with this word.
        let opening = gap.rsplit_once(' ').map_or(0, |(_, opening)| opening.len());
        cuts.push(if cuts.is_empty() { 0 } else { end + gap.len() - opening });
        end += gap.len() + word.len();
    }
    cuts.push(text.len());
    let is_whole = !text[end..].contains(char::is_alphanumeric);
    is_whole.then(|| cuts.array_windows().map(|&[start, end]| text[start..end].into()).collect())
}

/// Each word, with a space before it where the list has none of its own and the script wants one.
fn spaced<'a>(words: &'a [Word]) -> Vec<Cow<'a, str>> {
    let has_spaces = words.iter().any(|word| word.word.contains(' '));
    let with_space = |word: &'a Word| match has_spaces || word.word.starts_with(is_unspaced) {
        true => Cow::from(&*word.word),
        false => format!(" {}", word.word).into(),
    };
    words.iter().map(with_space).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(json: &str) -> Vec<(String, f64, f64, Vec<f64>)> {
        let summary = |cue: Cue| (cue.text, cue.start, cue.end, cue.stamps.iter().map(|stamp| stamp.1).collect());
        cues("a.json", json).unwrap().into_iter().map(summary).collect()
    }

    #[test]
    fn every_dialect_gives_the_same_cue() {
        let words = |a: &str, b: &str| {
            format!(
                r#"[{{"word": "{a}", "start": 1, "end": 1.5, "score": NaN}}, {{"word": "{b}", "start": 2, "end": 3}}]"#
            )
        };
        let (openai, aligned, bare) = (words(" Hi,", " you."), words("Hi,", "you."), words("Hi", "you"));
        for json in [
            format!(r#"{{"segments": [{{"id": 0, "start": 0, "end": 9, "text": " Hi, you.", "words": {openai}}}]}}"#),
            format!(r#"{{"segments": [{{"text": "Hi, uncorrected.", "words": {aligned}}}], "word_segments": []}}"#),
            format!(r#"{{"text": "Hi, you.", "words": {bare}, "segments": [{{"start": 0, "end": 9, "text": "x"}}]}}"#),
            format!(r#"[{{"start": 0, "end": 9, "text": null, "avg_logprob": -Infinity, "words": {openai}}}]"#),
            format!("// checked\n{{words: {aligned},}}"),
            aligned.clone(),
        ] {
            assert_eq!(read(&json), [("Hi, you.".into(), 1.0, 3.0 + LINGER, vec![1.0, 2.0])], "{json}");
        }
    }

    #[test]
    fn untimed_words_at_the_ends_take_the_segments_times() {
        let json = r#"[{"start": 1, "end": 4, "words": [{"word": "2"}, {"word": "by", "start": 2, "end": 3}, {"word": "4"}]}]"#;
        assert_eq!(read(json), [("2 by 4".into(), 1.0, 4.0 + LINGER, vec![2.0])]);
    }

    #[test]
    fn a_segment_without_words_is_a_plain_cue() {
        let json = r#"{"segments": [{"start": 1, "end": 2, "text": " <b>Hi", "words": null}]}"#;
        assert_eq!(read(json), [("<b>Hi".into(), 1.0, 2.0, vec![])]);
    }

    #[test]
    fn a_pause_ends_a_cue_and_chinese_gets_no_spaces() {
        let json = r#"[{"word": "你", "start": 0, "end": 1}, {"word": "好", "start": 1, "end": 2}, {"word": "吗", "start": 5, "end": 6}]"#;
        let texts: Vec<_> = read(json).into_iter().map(|cue| (cue.0, cue.1)).collect();
        assert_eq!(texts, [("你好".into(), 0.0), ("吗".into(), 5.0)]);
    }

    #[test]
    fn a_fault_that_cannot_be_placed_still_names_the_file() {
        let error = cues("a.json", r#"[{"text": "a", "score": 1e999}]"#).unwrap_err();
        assert_eq!((error.place().map(Place::name), error.message()), (Some("a.json"), "this has no times"));
    }

    #[test]
    fn a_broken_entry_is_refused_with_its_line() {
        for entry in [
            r#"{"start": 3, "end": 2, "text": "a"}"#,
            r#"{"start": "3", "end": 4, "text": "a"}"#,
            r#"{"text": "a"}"#,
            r#"{"words": [{"word": "a", "start": -1, "end": 2}]}"#,
            r#"{"words": [{"start": 1, "end": 2}]}"#,
            r#"{"start": 1e999}"#,
        ] {
            let error = cues("a.json", &format!("{{\"segments\": [\n\n{entry}\n]}}")).unwrap_err();
            assert_eq!(error.place().map(Place::line), Some(3), "{error}");
        }
    }
}
