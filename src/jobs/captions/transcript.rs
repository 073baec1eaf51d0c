//! The cues of a caption file, or cues that were made in code.

use std::collections::HashSet;
use std::fmt;
use std::path::Path;

use super::cue::Cue;
use super::read::{self, Timestamp};
use super::{direction, language, shapes};
use crate::assets::Origin;
use crate::input::{check_range, decode_as, read_bytes};
use crate::limits::{SECONDS, TEXT_FILE_BYTES};
use crate::{Encoding, Error, Result, Warning};

/// The most speakers that a summary names.
const NAMED_SPEAKERS: usize = 8;

/// What is said, and when: the cues of SRT, WebVTT, ASS, SSA, LRC, SBV, TTML or a speech recogniser's JSON.
///
/// It displays as a summary of how it was understood. Two are equal if their cues are.
#[derive(Clone, Debug)]
pub struct Transcript {
    /// In the order of their starts. There is at least one.
    pub(super) cues: Vec<Cue>,
    format: Option<&'static str>,
    encoding: Option<Encoding>,
    /// What was done to the file's cues, such as joining those of one sentence.
    changes: Vec<&'static str>,
    warnings: Vec<Warning>,
    pub(super) origin: Origin,
}

impl Transcript {
    /// Takes cues that were made in code, in any order. Those with no text or no length are left out.
    ///
    /// # Errors
    /// If none is left, or one has a time or a position out of range, or a language that is not a tag.
    pub fn new(cues: impl IntoIterator<Item = Cue>) -> Result<Self> {
        let check = |(index, cue): (usize, Cue)| cue.checked().map_err(|error| error.within(index).within("cues"));
        let cues: Vec<Cue> = cues.into_iter().enumerate().map(check).collect::<Result<_>>()?;
        read::check_count("the transcript", cues.len())?;
        let mut cues = read::in_order(cues);
        if cues.is_empty() {
            return Err(Error::input("the transcript holds no cues").with_help("give one with some text and a length"));
        }
        direction::resolve(&mut cues);
        Ok(Self {
            cues,
            format: None,
            encoding: None,
            changes: Vec::new(),
            warnings: Vec::new(),
            origin: Origin::default(),
        })
    }

    /// Reads a file, however it was saved. Its contents tell its format and its encoding.
    ///
    /// # Errors
    /// If it cannot be read, or has no sound cue. A broken cue among others is a [warning](Self::warnings).
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_as(path, None)
    }

    /// As [`load`](Self::load), in this `encoding` if one is given and the file has no byte-order mark.
    ///
    /// # Errors
    /// Also if the file is not valid in that encoding.
    pub fn load_as(path: impl AsRef<Path>, encoding: Option<Encoding>) -> Result<Self> {
        let path = path.as_ref();
        let mut transcript =
            Self::from_bytes(&path.display().to_string(), &read_bytes(path, TEXT_FILE_BYTES)?, encoding)?;
        transcript.origin.set_file(path);
        Ok(transcript)
    }

    /// As [`load_as`](Self::load_as), for the contents of a file that errors call `name`.
    ///
    /// # Errors
    /// If they are not valid in the `encoding`, or have no sound cue.
    pub fn from_bytes(name: &str, bytes: &[u8], encoding: Option<Encoding>) -> Result<Self> {
        let decoded = decode_as(name, &read::with_whole_characters(bytes), encoding)?;
        let mut transcript = Self::parse(name, &decoded.text)?;
        transcript.warnings.splice(..0, decoded.warning);
        Ok(Self { encoding: Some(decoded.encoding), ..transcript })
    }

    /// Reads the text of a file, which errors call `name`.
    ///
    /// # Errors
    /// If it has no sound cue.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let read::File { mut cues, format, warnings } = read::file(name, text)?;
        let mut changes = shapes::normalize(&mut cues);
        changes.extend(direction::mend_legacy_punctuation(&mut cues));
        direction::resolve(&mut cues);
        let named = language::in_file_name(name);
        cues.iter_mut().filter(|cue| cue.language.is_none()).for_each(|cue| cue.language = named.clone());
        Ok(Self { cues, format: Some(format), encoding: None, changes, warnings, origin: Origin::default() })
    }

    /// Its cues, in the order of their starts. A file's are as they will be shown: roll-up has each line once.
    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    /// What the user should be told of its file: a guessed encoding, broken cues, and tags that are left out.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Makes everything `seconds` later, or earlier if they are negative.
    ///
    /// # Errors
    /// If `seconds` is out of range.
    pub fn delayed(mut self, seconds: f64) -> Result<Self> {
        check_range("start", seconds, -SECONDS..=SECONDS)?;
        self.cues.iter_mut().for_each(|cue| cue.retime(|time| time + seconds));
        Ok(self)
    }
}

impl PartialEq for Transcript {
    fn eq(&self, other: &Self) -> bool {
        self.cues == other.cues
    }
}

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, first) = (self.cues.len(), &self.cues[0]);
        let end = self.cues.iter().map(|cue| cue.end).fold(first.end, f64::max);
        let plural = if count == 1 { "" } else { "s" };
        write!(f, "{count} cue{plural} from {} to {}", Timestamp(first.start), Timestamp(end))?;
        let word_times = match self.cues.iter().filter(|cue| !cue.stamps.is_empty()).count() {
            0 => "estimated from the words' lengths".to_owned(),
            timed if timed == count => "given".to_owned(),
            timed => format!("given in {timed} of the cues, and estimated in the rest"),
        };
        let right_to_left = self.cues.iter().filter(|cue| direction::is_rtl(cue)).count();
        for (label, value) in [
            ("format", self.format.unwrap_or_default().to_owned()),
            ("encoding", self.encoding.map(|encoding| encoding.to_string()).unwrap_or_default()),
            ("word times", word_times),
            ("language", listed(self.cues.iter().filter_map(|cue| cue.language.as_deref()))),
            ("direction", if 2 * right_to_left > count { "right to left" } else { "" }.to_owned()),
            ("speakers", listed(self.cues.iter().flat_map(Cue::speakers))),
            ("changes", self.changes.join("; ")),
            ("first cue", first.text[..first.text.floor_char_boundary(200)].replace('\n', " / ")),
        ] {
            if !value.is_empty() {
                write!(f, "\n  {label}: {value}")?;
            }
        }
        Ok(())
    }
}

/// Each of the `names` once, in the order in which they come.
fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut seen = HashSet::new();
    let names: Vec<&str> = names.filter(|name| seen.insert(*name)).collect();
    match names.split_at_checked(NAMED_SPEAKERS) {
        Some((named, rest)) if !rest.is_empty() => format!("{} and {} more", named.join(", "), rest.len()),
        _ => names.join(", "),
    }
}
