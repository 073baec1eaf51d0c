//! Where each speech recogniser keeps its segments, its words and their times.

use std::borrow::Cow;

use serde::Deserialize;

use super::lenient::{Any, List, Object};
use super::passage::{Passage, Timed};
use crate::error::Step;
use crate::jobs::captions::cue::is_unspaced;
use crate::jobs::captions::read::timestamp;

pub(super) const ASSEMBLY_AI: &str = "AssemblyAI's JSON";

/// A segment or a word, in any dialect. It is cut down as soon as it is read, since an hour has ten thousand.
#[derive(Deserialize)]
#[serde(from = "Object<'a, Fields<'a>>", bound = "'de: 'a")]
pub(super) struct Entry<'a> {
    timed: Timed<'a>,
    /// Its text was under `word`.
    is_word: bool,
    /// Its times were under names that mean milliseconds.
    is_in_ms: bool,
    words: Vec<Entry<'a>>,
    /// whisper.cpp's, which are parts of words and even of characters.
    tokens: Vec<Entry<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a")]
struct Fields<'a> {
    text: Any<'a>,
    word: Any<'a>,
    punctuated_word: Any<'a>,
    #[serde(alias = "speaker_id")]
    speaker: Any<'a>,
    start: Any<'a>,
    end: Any<'a>,
    duration: Any<'a>,
    /// The start and the end, in transformers.
    timestamp: List<'a, Any<'a>>,
    offsets: Object<'a, Offsets<'a>>,
    #[serde(rename = "startMs", alias = "start_ms", alias = "fromMs")]
    start_ms: Any<'a>,
    #[serde(rename = "endMs", alias = "end_ms", alias = "toMs")]
    end_ms: Any<'a>,
    words: List<'a, Entry<'a>>,
    tokens: List<'a, Entry<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a")]
struct Offsets<'a> {
    from: Any<'a>,
    to: Any<'a>,
}

/// A time as a number, which is NaN if it is none.
fn number(value: &Any) -> Option<f64> {
    match value {
        Any::Null => None,
        Any::Number(number) => Some(*number),
        Any::Text(text) => Some(text.trim().parse().ok().or_else(|| timestamp::parse(text.trim())).unwrap_or(f64::NAN)),
        _ => Some(f64::NAN),
    }
}

impl<'a> From<Object<'a, Fields<'a>>> for Entry<'a> {
    fn from(entry: Object<'a, Fields<'a>>) -> Self {
        let fields = if let Any::Object(fields) = entry { *fields } else { Fields::default() };
        let in_ms = match fields.offsets.fields() {
            Some(offsets) => [&offsets.from, &offsets.to],
            None => [&fields.start_ms, &fields.end_ms],
        };
        let is_in_ms = in_ms[0].is_given();
        let [start, end] = match fields.timestamp.items() {
            _ if is_in_ms => in_ms.map(|time| number(time).map(|ms| ms / 1000.0)),
            [start, end] => [start, end].map(number),
            _ => [&fields.start, &fields.end].map(number),
        };
        let end = end.or_else(|| Some(start? + number(&fields.duration)?));
        let is_word = fields.word.is_given();
        let text = |value: Any<'a>| match value {
            Any::Text(text) => Some(text),
            other => other.text().map(|text| Cow::Owned(text.into_owned())),
        };
        let items = |list: List<'a, Self>| if let Any::List(items) = list { items } else { Vec::new() };
        let mut tokens = items(fields.tokens);
        // Whisper's own tokens are numbers, and whisper.cpp's include marks such as [_BEG_].
        tokens.retain(|token| {
            token.timed.text.as_ref().is_some_and(|text| !text.starts_with("[_") && !text.starts_with("<|"))
        });
        tokens.shrink_to_fit();
        let timed = Timed {
            text: [fields.punctuated_word, fields.word, fields.text].into_iter().find_map(text),
            speaker: text(fields.speaker).filter(|name| !["", "?"].contains(&&**name)),
            start,
            end,
        };
        Self { timed, is_word, is_in_ms, words: items(fields.words), tokens }
    }
}

/// The top level of a file, or a level of Deepgram's below it.
#[derive(Default, Deserialize)]
#[serde(default, bound = "'de: 'a")]
pub(super) struct Root<'a> {
    text: Any<'a>,
    words: List<'a, Entry<'a>>,
    segments: List<'a, Entry<'a>>,
    language: Any<'a>,
    task: Any<'a>,
    // whisper.cpp
    transcription: List<'a, Entry<'a>>,
    result: Object<'a, Root<'a>>,
    params: Object<'a, Root<'a>>,
    translate: Any<'a>,
    // transformers
    chunks: List<'a, Entry<'a>>,
    speakers: List<'a, Entry<'a>>,
    // Deepgram
    results: Object<'a, Root<'a>>,
    channels: List<'a, Object<'a, Root<'a>>>,
    alternatives: List<'a, Object<'a, Root<'a>>>,
    detected_language: Any<'a>,
    // AssemblyAI
    audio_duration: Any<'a>,
    audio_url: Any<'a>,
    language_code: Any<'a>,
    utterances: List<'a, Entry<'a>>,
    sentences: List<'a, Entry<'a>>,
    paragraphs: List<'a, Entry<'a>>,
    // Remotion
    captions: List<'a, Entry<'a>>,
}

/// What a file holds, whatever its dialect.
pub(super) struct Speech<'a> {
    pub(super) format: &'static str,
    pub(super) language: Option<Cow<'a, str>>,
    /// Each is one channel's, in order.
    pub(super) tracks: Vec<Vec<Passage<'a>>>,
}

/// The passages of a list of segments or of words, which lies at `path`.
fn passages<'a>(
    entries: &'a [Entry<'a>],
    path: &[Step],
    are_words: bool,
    text: Option<Cow<'a, str>>,
) -> Vec<Passage<'a>> {
    let timed = |entries: &'a [Entry<'a>]| entries.iter().map(|entry| &entry.timed).collect();
    if are_words {
        return vec![Passage {
            whole: Timed { text, ..Timed::default() },
            words: timed(entries),
            path: path.to_vec(),
            words_field: None,
        }];
    }
    let segment = |(index, entry): (usize, &'a Entry<'a>)| {
        let (field, words) = if entry.words.is_empty() { ("tokens", &entry.tokens) } else { ("words", &entry.words) };
        Passage {
            whole: entry.timed.clone(),
            words: timed(words),
            path: [path, &[index.into()]].concat(),
            words_field: Some(field),
        }
    };
    entries.iter().enumerate().map(segment).collect()
}

/// Whether a list has an entry for each word, as several programs can be asked to write in place of segments.
fn are_words(entries: &[Entry]) -> bool {
    let is_short = |entry: &&Entry| {
        let text = entry.timed.text.as_deref().unwrap_or_default().trim();
        // Scripts without spaces are told by their length.
        !text.contains(' ') && (text.is_ascii() || text.chars().filter(|c| is_unspaced(*c)).count() < 7)
    };
    entries.iter().any(|entry| entry.is_word)
        || entries.len() > 1
            && entries.iter().all(|entry| entry.words.is_empty())
            && entries.iter().filter(is_short).count() * 10 >= entries.len() * 9
}

impl<'a> Speech<'a> {
    pub(super) fn in_list(entries: &'a [Entry<'a>]) -> Self {
        let format = if entries.iter().any(|entry| entry.is_in_ms) { "Remotion's JSON" } else { "JSON" };
        Self { format, language: None, tracks: vec![passages(entries, &[], are_words(entries), None)] }
    }

    pub(super) fn in_object(root: &'a Root<'a>) -> Self {
        if let Some(results) = root.results.fields().filter(|results| results.channels.is_given()) {
            return Self::of_deepgram(results.channels.items());
        }
        let is_assembly = root.audio_duration.is_given() || root.audio_url.is_given();
        let has_own_words = |list: &List<Entry>| list.items().iter().any(|segment| !segment.words.is_empty());
        let top_words = if has_own_words(&root.segments) { &[] } else { root.words.items() };
        let whisper = if is_assembly { ASSEMBLY_AI } else { "Whisper's JSON" };
        let lists = [
            ("words", top_words, whisper),
            ("segments", root.segments.items(), whisper),
            ("transcription", root.transcription.items(), "whisper.cpp's JSON"),
            ("speakers", root.speakers.items(), "transformers' JSON"),
            ("chunks", root.chunks.items(), "transformers' JSON"),
            ("utterances", root.utterances.items(), whisper),
            ("sentences", root.sentences.items(), whisper),
            ("paragraphs", root.paragraphs.items(), whisper),
            ("captions", root.captions.items(), "Remotion's JSON"),
        ];
        let has_text = |entry: &Entry| entry.timed.text.is_some() || !entry.words.is_empty();
        let found =
            lists.iter().find(|list| list.1.iter().any(has_text)).or(lists.iter().find(|list| !list.1.is_empty()));
        let (field, entries, format) = *found.unwrap_or(&lists[0]);
        let are_words = field == "words" || field != "segments" && are_words(entries);

        let is_translated = root.task.text().is_some_and(|task| task == "translate")
            || root.params.fields().is_some_and(|params| matches!(params.translate, Any::Bool(true)));
        let language =
            Any::first(&[&root.result.fields().unwrap_or(root).language, &root.language, &root.language_code]);
        Self {
            format,
            language: if is_translated { Some("en".into()) } else { language.text() },
            tracks: vec![passages(entries, &[field.into()], are_words, root.text.text())],
        }
    }

    fn of_deepgram(channels: &'a [Object<'a, Root<'a>>]) -> Self {
        let track = |(index, channel): (usize, &'a Object<'a, Root<'a>>)| {
            let words = channel.fields()?.alternatives.items().first()?.fields()?.words.items();
            let path =
                ["results".into(), "channels".into(), index.into(), "alternatives".into(), 0.into(), "words".into()];
            let mut track = passages(words, &path, true, None);
            // Each channel of a call is one speaker.
            track[0].whole.speaker = (channels.len() > 1).then(|| index.to_string().into());
            (!words.is_empty()).then_some(track)
        };
        Self {
            format: "Deepgram's JSON",
            language: channels.iter().find_map(|channel| channel.fields()?.detected_language.text()),
            tracks: channels.iter().enumerate().filter_map(track).collect(),
        }
    }

    /// Whether the times count milliseconds, though their names do not say so. Nobody takes 20 s over each word, and
    /// no segment lasts 100 s for each of its words.
    pub(super) fn is_in_ms(&self) -> bool {
        let passages = || self.tracks.iter().flatten();
        let all = || passages().flat_map(|passage| passage.words.iter().copied().chain([&passage.whole]));
        let is_whole =
            all().flat_map(|timed| [timed.start, timed.end]).flatten().all(|time| time.fract() == 0.0 || time.is_nan());
        let mut paces: Vec<f64> = Vec::new();
        for Passage { whole, words, .. } in passages() {
            let ends = words.iter().skip(1).map(|next| next.start).chain([None]);
            paces.extend(
                words.iter().zip(ends).filter_map(|(word, next)| Some((word.end.or(next)? - word.start?) / 20.0)),
            );
            let count =
                whole.text.as_deref().filter(|_| words.is_empty()).map(|text| text.split_whitespace().count().max(1));
            paces.extend(
                whole.start.zip(whole.end).zip(count).map(|((start, end), count)| (end - start) / count as f64 / 100.0),
            );
        }
        paces.retain(|pace| *pace > 0.0);
        let slow = paces.iter().filter(|pace| **pace >= 1.0).count();
        2 * slow > paces.len() || self.format == ASSEMBLY_AI && is_whole && paces.iter().all(|pace| *pace > 0.1)
    }
}
