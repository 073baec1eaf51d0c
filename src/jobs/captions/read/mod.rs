//! Caption files become cues.

mod subtitles;
mod tags;
mod timestamp;
mod whisper;

use super::cue::Cue;
use crate::input::unfenced;
use crate::{Error, Result, limits};

pub(super) use timestamp::Timestamp;

/// Reads SRT, WebVTT or Whisper's JSON, whichever `text` is. The cues are in order, and each has something to show.
pub(super) fn cues(name: &str, text: &str) -> Result<Vec<Cue>> {
    let text = unfenced(text.trim_start_matches('\u{feff}'));
    if text.trim_start().starts_with("[Script Info]") {
        return Err(Error::input(format!("{name} is an ASS file, which is not read"))
            .with_help("save it as SRT, or convert it: ffmpeg -i talk.ass talk.srt"));
    }
    let is_json = text.trim_start().starts_with(['{', '[', '/']) && !text.lines().any(timestamp::is_timing);
    let mut cues = if is_json { whisper::cues(name, text)? } else { subtitles::cues(name, text)? };
    check_count(name, cues.len())?;
    cues.retain(|cue| cue.end > cue.start && !cue.text.is_empty());
    if cues.is_empty() {
        return Err(Error::input(format!("{name} holds no cues"))
            .with_help("give an SRT file, a WebVTT file or Whisper's JSON, with some timed text in it"));
    }
    cues.sort_by(|a, b| a.start.total_cmp(&b.start));
    Ok(cues)
}

pub(super) fn check_count(name: &str, cues: usize) -> Result<()> {
    if cues <= limits::CUES {
        return Ok(());
    }
    Err(Error::input(format!("{name} has more than {} cues", limits::CUES)).with_help("split it into parts"))
}
