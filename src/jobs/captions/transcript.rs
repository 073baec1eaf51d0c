//! A caption file, read.

use std::path::Path;

use super::cue::Cue;
use super::read;
use crate::Result;
use crate::input::{check_range, read_text};
use crate::limits::SECONDS;

/// What is said, and when: the cues of an SRT file, a WebVTT file or Whisper's JSON.
#[derive(Clone, Debug, PartialEq)]
pub struct Transcript {
    /// In the order of their starts. There is at least one.
    pub(super) cues: Vec<Cue>,
}

impl Transcript {
    /// Reads a file, however it was saved. Its contents tell its format.
    ///
    /// # Errors
    /// If it cannot be read, has no cue, or has a broken one.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::parse(&path.as_ref().display().to_string(), &read_text(path.as_ref())?)
    }

    /// Reads the text of a file, which errors call `name`.
    ///
    /// # Errors
    /// If it has no cue, or has a broken one.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        read::cues(name, text).map(|cues| Self { cues })
    }

    /// Makes everything `seconds` later, or earlier if they are negative.
    ///
    /// # Errors
    /// If `seconds` is out of range.
    pub fn delayed(mut self, seconds: f64) -> Result<Self> {
        check_range("start", seconds, -SECONDS..=SECONDS)?;
        for cue in &mut self.cues {
            let stamps = cue.stamps.iter_mut().map(|stamp| &mut stamp.1);
            stamps.chain([&mut cue.start, &mut cue.end]).for_each(|time| *time += seconds);
        }
        Ok(self)
    }
}
