//! The JSON of speech recognisers: Whisper and its kin, Deepgram, AssemblyAI, and Remotion's captions.
//!
//! These files are large and full of fields that we do not need, so they are read without building a tree.

mod dialects;
mod lenient;
mod passage;

use std::borrow::Cow;
use std::cell::LazyCell;

use super::source::Source;
use crate::input::json::{Document, check_size};
use crate::jobs::captions::language;
use crate::{Error, Place, Result, limits};
use dialects::{Entry, Root, Speech};
use lenient::Any;

const EXAMPLE: &str = "write a word like { \"word\": \"Hello\", \"start\": 0.5, \"end\": 0.9 }";

pub(super) fn read(source: &mut Source) -> Result<&'static str> {
    let (name, text) = (source.name, &*without_nan(source.text));
    check_size(name, text, limits::JSON_DATA_VALUES)?;
    let tidy;
    let root: Any<Vec<Entry>, Box<Root>> = match serde_json::from_str(text) {
        Ok(root) => root,
        Err(cause) if cause.is_data() => return Err(misshapen(&cause).at(place_of(&cause, name, text))),
        // The lenient reader either takes a file that was edited by hand, or explains its fault.
        Err(_) => {
            tidy = Document::parse(name, text)?.value().to_string();
            serde_json::from_str(&tidy).map_err(|cause| misshapen(&cause).at(Place::new(name, text, 0..0)))?
        }
    };
    let speech = match &root {
        Any::Object(root) => Speech::in_object(root),
        Any::List(entries) => Speech::in_list(entries),
        _ => Speech::in_list(&[]),
    };
    source.language = speech.language.as_deref().and_then(language::tag);
    let document = LazyCell::new(|| Document::parse(name, text));
    let locate = |error| match &*document {
        Ok(document) => document.locate(error),
        Err(_) => error,
    };
    let is_in_ms = speech.is_in_ms();
    for track in &speech.tracks {
        let mut skip = |error| source.skip_with(|| locate(error).at(Place::new(name, text, 0..0)));
        passage::cues(track, if is_in_ms { 1000.0 } else { 1.0 }, &mut skip)
            .into_iter()
            .for_each(|cue| source.push(cue));
    }
    Ok(if is_in_ms && speech.format != dialects::ASSEMBLY_AI {
        "JSON, with times in milliseconds"
    } else {
        speech.format
    })
}

/// whisper.cpp writes tokens that are parts of a character, which would pass for a legacy encoding.
pub(in crate::jobs::captions) fn with_whole_characters(bytes: &[u8]) -> Cow<'_, [u8]> {
    let is_whisper_cpp = bytes[..bytes.len().min(64)].array_windows().any(|key| key == b"\"systeminfo\"");
    match is_whisper_cpp.then(|| String::from_utf8_lossy(bytes)) {
        Some(Cow::Owned(text)) => text.into_bytes().into(),
        _ => bytes.into(),
    }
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
    Error::input(message).with_help(EXAMPLE)
}

fn place_of(cause: &serde_json::Error, name: &str, text: &str) -> Place {
    let line_start: usize = text.split_inclusive('\n').take(cause.line().saturating_sub(1)).map(str::len).sum();
    let end = line_start + cause.column();
    Place::new(name, text, end.saturating_sub(1)..end)
}

#[cfg(test)]
mod tests {
    use super::passage::LINGER;
    use super::*;
    use crate::jobs::captions::read::file;
    use crate::jobs::{Cue, Transcript};

    fn cues(name: &str, json: &str) -> Result<Vec<Cue>> {
        file(name, json).map(|file| file.cues)
    }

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
r#"{"chunks": [{"text": " Hi,", "timestamp": [1, 1.5]}, {"text": " you.", "timestamp": [2.0, 3]}]}"#.to_owned(),
r#"[{"text": "Hi,", "startMs": 1000, "endMs": 1500}, {"text": " you.", "startMs": 2000, "endMs": 3000}]"#.to_owned(),
r#"[{"text": "Hi,", "start": 1000, "end": 1500}, {"text": "you.", "start": "2000", "end": 3000}]"#.to_owned(),
format!(r#"{{"results": {{"channels": [{{"alternatives": [{{"words": {}}}]}}]}}}}"#, aligned.replace("{\"word", "{\"word\": \"x\", \"punctuated_word")),
r#"{"transcription": [{"text": " Hi, you.", "offsets": {"from": 0, "to": 9000}, "tokens": [
                {"text": "[_BEG_]", "offsets": {"from": 0, "to": 0}}, {"text": " Hi,", "offsets": {"from": 1000, "to": 1500}},
                {"text": " you.", "offsets": {"from": 2000, "to": 3000}}, {"text": "[_TT_150]"}]}]}"#.to_owned(),
format!(r#"{{"transcription": "Hi, you.", "speakers": ["A"], "results": 1, "segments": [{{"tokens": [50, 9], "words": {aligned}}}]}}"#),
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
    fn a_long_segment_is_not_taken_for_milliseconds_and_one_without_an_end_is_shown() {
        assert_eq!(read(r#"[{"start": 0, "end": 60, "text": "Title"}]"#)[0].2, 60.0);
        assert_eq!(read(r#"{"segments": [{"start": 0, "end": 2000, "text": "Good day to you"}]}"#)[0].2, 2.0);
        assert!(read(r#"{"chunks": [{"timestamp": [7.0, null], "text": " So we left"}]}"#)[0].2 > 8.0);
    }

    #[test]
    fn a_new_speaker_starts_a_cue_and_the_language_is_kept() {
        let json = r#"{"audio_duration": 2, "language_code": "en_us", "words": [{"text": "a", "start": 0, "end": 300, "speaker": "A"},
            {"text": "b", "start": 300, "end": 600, "speaker": "A"}, {"text": "c", "start": 600, "end": 900, "speaker": "B"}]}"#;
        let cues = cues("a.json", json).unwrap();
        let read: Vec<_> =
            cues.iter().map(|cue| (cue.text(), cue.start, cue.speakers().next(), cue.language.as_deref())).collect();
        assert_eq!(read, [("a b", 0.0, Some("A"), Some("en-US")), ("c", 0.6, Some("B"), Some("en-US"))]);
    }

    #[test]
    fn tokens_that_split_a_character_spoil_nothing() {
        let token = |text: &[u8], from: u32| {
            [b"{\"text\": \"", text, format!(r#"", "offsets": {{"from": {from}, "to": 900}}}}"#).as_bytes()].concat()
        };
        let tokens =
            [token("你".as_bytes(), 0), token(b"\xe5\xa5", 300), token(b"\xbd", 400), token("吗".as_bytes(), 600)]
                .join(&b',');
        let head =
            r#"{"systeminfo": "", "transcription": [{"text": "你好吗", "offsets": {"from": 0, "to": 900}, "tokens": ["#;
        let transcript = Transcript::from_bytes("a.json", &[head.as_bytes(), &tokens, b"]}]}"].concat(), None).unwrap();
        assert_eq!((transcript.cues[0].text(), &transcript.cues[0].stamps[..]), ("你好吗", &[(0, 0.0), (6, 0.6)][..]));
    }

    #[test]
    fn a_word_with_broken_times_is_kept_with_a_warning() {
        let json = "[{\"word\": \"a\", \"start\": 0, \"end\": 1},\n{\"word\": \"b\", \"start\": 2, \"end\": 1},\n{\"word\": \"c\", \"start\": 2, \"end\": 3}]";
        let read = file("a.json", json).unwrap();
        assert!(read.cues[0].text == "a b c" && read.warnings[0].to_string().starts_with("a.json:2:"));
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
            r#"{"start": "soon", "end": 4, "text": "a"}"#,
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
