//! A file as it is being read: its text, its cues so far, and its faults.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::File;
use crate::jobs::captions::cue::Cue;
use crate::{Error, Place, Result, Warning, WarningKind, limits};

/// Faults that get a warning each. The rest are counted.
const LISTED_FAULTS: usize = 10;
/// The most tags that the warning about them names.
const LISTED_TAGS: usize = 40;

pub(super) struct Source<'a> {
    pub(super) name: &'a str,
    pub(super) text: &'a str,
    /// The tags and settings that were met and are not drawn.
    pub(super) left_out: BTreeSet<String>,
    /// For the cues that name none.
    pub(super) language: Option<Arc<str>>,
    cues: Vec<Cue>,
    faults: Vec<Error>,
    fault_count: usize,
}

impl<'a> Source<'a> {
    pub(super) fn new(name: &'a str, text: &'a str) -> Self {
        let (cues, faults) = (Vec::new(), Vec::new());
        Self { name, text, left_out: BTreeSet::new(), language: None, cues, faults, fault_count: 0 }
    }

    /// Its lines, without the white space at their ends.
    pub(super) fn lines(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.text.lines().map(|line| line.trim_start_matches('\u{feff}').trim())
    }

    /// The bytes of `part`, which is a slice of the text.
    pub(super) fn span(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    /// Takes a cue, or notes that the one at these `bytes` is broken.
    pub(super) fn add(&mut self, cue: Result<Cue>, bytes: Range<usize>) {
        match cue.and_then(|cue| cue.check_length().map(|()| cue)) {
            Ok(cue) => self.push(cue),
            Err(error) => self.skip(error, bytes),
        }
    }

    pub(super) fn push(&mut self, cue: Cue) {
        // One too many is enough to refuse the file.
        if self.cues.len() <= limits::CUES {
            self.cues.push(cue);
        }
    }

    /// Notes that what stands at these `bytes` is broken, and is left out.
    pub(super) fn skip(&mut self, error: Error, bytes: Range<usize>) {
        let (name, text) = (self.name, self.text);
        self.skip_with(|| error.at(Place::new(name, text, bytes)));
    }

    /// As [`skip`](Self::skip). Finding a place is slow, so the `fault` is asked for only if it will be listed.
    pub(super) fn skip_with(&mut self, fault: impl FnOnce() -> Error) {
        self.fault_count += 1;
        if self.faults.len() < LISTED_FAULTS {
            self.faults.push(fault());
        }
    }

    /// The first fault is the error if no cue is left.
    pub(super) fn finish(self, format: &'static str, all_formats: &str) -> Result<File> {
        let Self { name, left_out, language, cues, faults, fault_count, .. } = self;
        super::check_count(name, cues.len())?;
        let mut cues = super::in_order(cues);
        if cues.is_empty() {
            return Err(faults.into_iter().next().unwrap_or_else(|| {
                Error::input(format!("{name} holds no cues"))
                    .with_help(format!("give {all_formats}, with some timed text in it"))
            }));
        }
        cues.iter_mut().filter(|cue| cue.language.is_none()).for_each(|cue| cue.language = language.clone());

        let mut messages: Vec<String> = faults.iter().map(skipped).collect();
        if fault_count > LISTED_FAULTS {
            messages.push(format!("{name} has {} more such faults", fault_count - LISTED_FAULTS));
        }
        if !left_out.is_empty() {
            let tags: Vec<String> = left_out.into_iter().take(LISTED_TAGS).collect();
            messages.push(format!("{name} has effects that are left out: {}", tags.join(", ")));
        }
        let warnings = messages.into_iter().map(|message| Warning::new(WarningKind::LikelyMistake, message)).collect();
        Ok(File { cues, format, warnings })
    }
}

fn skipped(fault: &Error) -> String {
    let place = fault.place().map(|place| format!("{place}: ")).unwrap_or_default();
    let help = fault.help().map(|help| format!("; {help}")).unwrap_or_default();
    format!("{place}{}, so it is skipped{help}", fault.message())
}
