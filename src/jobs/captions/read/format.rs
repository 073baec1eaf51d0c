//! The caption formats, and how each is recognised. A new one is an entry in [`FORMATS`].

use super::source::Source;
use super::{ass, json, lrc, subtitles, timestamp, ttml, xml};
use crate::Result;

pub(super) struct Format {
    /// For messages.
    names: &'static str,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    extensions: &'static [&'static str],
    /// Whether a text starts as only this format does.
    has_header: fn(&str) -> bool,
    /// Whether a text that has no format's header holds this one's cues.
    has_cues: fn(&str) -> bool,
    /// Adds the cues to the source, and names the format.
    pub(super) read: fn(&mut Source) -> Result<&'static str>,
}

/// The first that fits is taken, and the very first if none does.
const FORMATS: &[Format] = &[
    Format {
        names: "SRT, WebVTT, SBV",
        extensions: &["srt", "vtt", "sbv"],
        has_header: |text| text.starts_with("WEBVTT"),
        has_cues: |text| {
            has_line(text, |line| line.contains("-->") && !line.contains('"') && timestamp::is_timing(line))
        },
        read: subtitles::read,
    },
    Format {
        names: "ASS",
        extensions: &["ass", "ssa"],
        has_header: ass::is_header,
        has_cues: |text| has_line(text, ass::is_event),
        read: ass::read,
    },
    Format {
        names: "TTML",
        extensions: &["ttml", "dfxp", "itt", "xml"],
        has_header: |text| text.starts_with('<') && xml::is_document(text),
        has_cues: |_| false,
        read: ttml::read,
    },
    Format {
        names: "LRC",
        extensions: &["lrc"],
        has_header: |_| false,
        has_cues: |text| has_line(text, lrc::is_timed),
        read: lrc::read,
    },
    Format {
        names: "a speech recogniser's JSON",
        extensions: &[],
        has_header: |_| false,
        has_cues: |text| text.starts_with(['{', '[', '/']) && !has_line(text, timestamp::is_timing),
        read: json::read,
    },
];

impl Format {
    pub(super) fn of(text: &str) -> &'static Self {
        let text = text.trim_start();
        let by_header = FORMATS.iter().find(|format| (format.has_header)(text));
        by_header.or_else(|| FORMATS.iter().find(|format| (format.has_cues)(text))).unwrap_or(&FORMATS[0])
    }

    /// The names of all, for a message.
    pub(super) fn list() -> String {
        let names: Vec<_> = FORMATS.iter().map(|format| format.names).collect();
        format!("{} or {}", names[..names.len() - 1].join(", "), names[names.len() - 1])
    }
}

#[cfg(feature = "cli")]
pub(crate) fn has_caption_extension(path: &std::path::Path) -> bool {
    let mut known = FORMATS.iter().flat_map(|format| format.extensions);
    path.extension().is_some_and(|extension| known.any(|known| extension.eq_ignore_ascii_case(known)))
}

fn has_line(text: &str, is_such: fn(&str) -> bool) -> bool {
    text.lines().any(|line| is_such(line.trim()))
}
