//! Caption files become cues.

mod ass;
mod css;
mod format;
mod json;
mod lrc;
mod overrides;
mod position;
mod source;
mod subtitles;
mod tags;
mod timestamp;
mod ttml;
mod xml;

use super::cue::Cue;
use crate::input::unfenced;
use crate::{Error, Result, Warning, limits};
use format::Format;
use source::Source;

#[cfg(feature = "cli")]
pub(crate) use format::has_caption_extension;
pub(super) use json::with_whole_characters;
pub(super) use timestamp::Timestamp;

/// Seconds that a word is taken to last where a file gives no end.
const USUAL_WORD: f64 = 0.45;

/// A caption file, read.
pub(super) struct File {
    /// In order. There is at least one, and each has something to show.
    pub(super) cues: Vec<Cue>,
    pub(super) format: &'static str,
    pub(super) warnings: Vec<Warning>,
}

/// Reads `text` in whichever format it is.
pub(super) fn file(name: &str, text: &str) -> Result<File> {
    let mut source = Source::new(name, unfenced(text.trim_start_matches('\u{feff}')));
    let format = (Format::of(source.text).read)(&mut source)?;
    source.finish(format, &Format::list())
}

/// The `cues` that have something to show, by their starts.
pub(super) fn in_order(mut cues: Vec<Cue>) -> Vec<Cue> {
    cues.retain(|cue| cue.end > cue.start && !cue.text.is_empty());
    cues.sort_by(|a, b| a.start.total_cmp(&b.start));
    cues
}

pub(super) fn check_count(name: &str, cues: usize) -> Result<()> {
    if cues <= limits::CUES {
        return Ok(());
    }
    Err(Error::input(format!("{name} has more than {} cues", limits::CUES)).with_help("split it into parts"))
}

/// About how many seconds `text` takes to say.
fn usual_length(text: &str) -> f64 {
    let unspaced = text.chars().filter(|&c| super::cue::is_unspaced(c)).count();
    USUAL_WORD * (text.split_whitespace().count() + unspaced / 2).max(1) as f64
}

/// White is what a style has when its author chose no colour, so it leaves the look's.
fn unless_white(color: [u8; 4]) -> Option<[u8; 4]> {
    (color != [255; 4]).then_some(color)
}
