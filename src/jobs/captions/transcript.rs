//! A caption file, read.

use std::path::Path;

use super::cue::Cue;
use super::read;
use crate::assets::Origin;
use crate::input::{check_range, read_text};
use crate::limits::SECONDS;
use crate::{Error, Result};

/// What is said, and when: the cues of an SRT file, a WebVTT file or Whisper's JSON.
#[derive(Clone, Debug, PartialEq)]
pub struct Transcript {
    /// In the order of their starts. There is at least one.
    pub(super) cues: Vec<Cue>,
    pub(super) origin: Origin,
}

impl Transcript {
    /// Takes cues that were made in code, in any order. Those with no text or no length are left out.
    ///
    /// # Errors
    /// If none is left, or one has a time or a position out of range.
    pub fn new(cues: impl IntoIterator<Item = Cue>) -> Result<Self> {
        let check = |(index, cue): (usize, Cue)| cue.checked().map_err(|error| error.within(index).within("cues"));
        let mut cues: Vec<Cue> = cues.into_iter().enumerate().map(check).collect::<Result<_>>()?;
        read::check_count("the transcript", cues.len())?;
        cues.retain(|cue| cue.end > cue.start && !cue.text.is_empty());
        if cues.is_empty() {
            return Err(Error::input("the transcript holds no cues").with_help("give one with some text and a length"));
        }
        cues.sort_by(|a, b| a.start.total_cmp(&b.start));
        Ok(Self { cues, origin: Origin::default() })
    }

    /// Its cues, in the order of their starts.
    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    /// Reads a file, however it was saved. Its contents tell its format.
    ///
    /// # Errors
    /// If it cannot be read, has no cue, or has a broken one.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let mut transcript = Self::parse(&path.as_ref().display().to_string(), &read_text(path.as_ref())?)?;
        transcript.origin.set_file(path.as_ref());
        Ok(transcript)
    }

    /// Reads the text of a file, which errors call `name`.
    ///
    /// # Errors
    /// If it has no cue, or has a broken one.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        read::cues(name, text).map(|cues| Self { cues, origin: Origin::default() })
    }

    /// Makes everything `seconds` later, or earlier if they are negative.
    ///
    /// # Errors
    /// If `seconds` is out of range.
    pub fn delayed(mut self, seconds: f64) -> Result<Self> {
        check_range("start", seconds, -SECONDS..=SECONDS)?;
        for cue in &mut self.cues {
            cue.timed_offsets().for_each(|(_, time)| *time += seconds);
            (cue.start, cue.end) = (cue.start + seconds, cue.end + seconds);
        }
        Ok(self)
    }
}
