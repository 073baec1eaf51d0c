//! Writing a sequence's files, in whatever order they are finished.

use std::collections::HashSet;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::Pattern;
use super::journal::{self, History, Journal};
use crate::checksum::checksum;
use crate::export::Report;
use crate::export::atomic::{create_folder, delete_temp_files, write_atomically};
use crate::export::job::Job;
use crate::export::png::PngEncoder;
use crate::export::worker::Worker;
use crate::{Error, Result};

/// How many of a folder's other files are looked at in search of stale frames. A batch may have put any number there.
const OTHER_FILES_LISTED: usize = 2_000;

/// All that [`write`] writes for `frames`.
pub(in crate::export) fn files(
    pattern: Pattern,
    start_number: u64,
    frames: Range<u64>,
) -> impl Iterator<Item = PathBuf> {
    let journal = journal::path_of(&pattern);
    frames.map(move |frame| pattern.path(start_number.saturating_add(frame))).chain([journal])
}

pub(in crate::export) fn write(job: &Job<'_>, pattern: &Pattern, report: &mut Report) -> Result<()> {
    let sequence = Sequence { job, pattern };
    create_folder(pattern.folder())?;
    let finished = if job.options.resume { sequence.finished_frames()? } else { HashSet::new() };
    let journal = Journal::begin(pattern, sequence.fingerprint());
    let written = job.for_each_run(|scratch: &mut Scratch, frames, worker| {
        if frames.clone().any(|frame| !finished.contains(&frame)) {
            scratch.encode(job, worker, frames.start)?;
        }
        for frame in frames {
            job.check_cancelled()?;
            if !finished.contains(&frame) {
                write_atomically(&pattern.path(sequence.number_of(frame)), &scratch.png)?;
                journal.record(sequence.number_of(frame), scratch.png.len() as u64);
                scratch.bytes_written += scratch.png.len() as u64;
            }
            job.advance();
        }
        Ok(())
    });
    let written = written.and_then(|states| match journal.first_replaced(sequence.numbers()) {
        Some(number) => Err(replaced(&pattern.path(number))),
        None => Ok(states),
    });
    // With no frame on disk there is nothing to resume.
    if written.is_ok() || !sequence.numbers().any(|number| pattern.path(number).exists()) {
        journal.delete();
    }

    report.bytes = written?.iter().map(|scratch| scratch.bytes_written).sum();
    report.paths = [sequence.numbers().start, sequence.numbers().end - 1].map(|number| pattern.path(number)).into();
    report.paths.dedup();
    (report.is_sequence, report.frames, report.skipped) = (true, job.frame_count(), finished.len() as u64);
    if let Some(number) = sequence.stale_number() {
        report.warn(format!(
            "frames of an earlier render remain, such as {}; delete them, or an editor will play them too",
            pattern.path(number).display()
        ));
    }
    Ok(())
}

#[derive(Default)]
struct Scratch {
    encoder: PngEncoder,
    png: Vec<u8>,
    bytes_written: u64,
}

impl Scratch {
    fn encode(&mut self, job: &Job<'_>, worker: &mut Worker<'_>, frame: u64) -> Result<()> {
        self.encoder.encode(worker.draw(frame)?, job.options.compression, &mut self.png);
        Ok(())
    }
}

struct Sequence<'a> {
    job: &'a Job<'a>,
    pattern: &'a Pattern,
}

impl Sequence<'_> {
    fn number_of(&self, frame: u64) -> u64 {
        self.job.options.start_number + frame
    }

    fn numbers(&self) -> Range<u64> {
        self.number_of(self.job.frames.start)..self.number_of(self.job.frames.end)
    }

    /// A checksum of all that decides the bytes of each numbered file.
    fn fingerprint(&self) -> u64 {
        let Job { options, source, rate, origin, alpha, .. } = self.job;
        let options = (rate, origin.to_bits(), alpha, options.compression, options.start_number);
        let inputs = (env!("CARGO_PKG_VERSION"), source.fingerprint(), source.size(), options);
        checksum(inputs)
    }

    /// The frames whose files are already right. Refuses if other inputs made any of the files.
    fn finished_frames(&self) -> Result<HashSet<u64>> {
        let history = History::read(self.pattern, self.fingerprint());
        let states = self.job.for_each_run(|(scratch, finished): &mut (Scratch, Vec<u64>), frames, worker| {
            let mut is_encoded = false;
            for frame in frames {
                let (number, path) = (self.number_of(frame), self.pattern.path(self.number_of(frame)));
                let Ok(metadata) = fs::metadata(&path) else { continue };
                if history.had_same_inputs == Some(false) {
                    return Err(changed_inputs(&path));
                }
                if history.lengths.get(&number) != Some(&metadata.len()) {
                    if !std::mem::replace(&mut is_encoded, true) {
                        scratch.encode(self.job, worker, frame)?;
                    }
                    match compare(&path, metadata.len(), &scratch.png) {
                        Found::Whole => {}
                        // The render that is being resumed had yet to replace it.
                        Found::Other if history.had_same_inputs == Some(true) => continue,
                        Found::Other => return Err(changed_inputs(&path)),
                        Found::CutShort => continue,
                    }
                }
                finished.push(frame);
            }
            Ok(())
        })?;
        delete_temp_files(self.numbers().map(|number| self.pattern.path(number)), self.most_listed());
        Ok(states.into_iter().flat_map(|(_, finished)| finished).collect())
    }

    fn most_listed(&self) -> usize {
        self.job.source.frame_count() as usize + OTHER_FILES_LISTED
    }

    fn listed_names(&self) -> impl Iterator<Item = String> {
        self.pattern.names_in_folder().take(self.most_listed())
    }

    /// The number of a file that fits the pattern, and that no chunk of this animation would write.
    fn stale_number(&self) -> Option<u64> {
        let all = self.number_of(0)..self.number_of(self.job.source.frame_count());
        if self.pattern.path(all.end).exists() {
            return Some(all.end);
        }
        self.listed_names()
            .filter_map(|name| self.pattern.number_in(&name))
            .filter(|number| !all.contains(number))
            .min()
    }
}

/// What a file turns out to be.
enum Found {
    Whole,
    /// As after a power cut.
    CutShort,
    Other,
}

fn compare(path: &Path, length: u64, expected: &[u8]) -> Found {
    match (length <= expected.len() as u64).then(|| fs::read(path)) {
        Some(Ok(bytes)) if bytes == expected => Found::Whole,
        Some(Ok(bytes)) if expected.starts_with(&bytes) => Found::CutShort,
        _ => Found::Other,
    }
}

fn replaced(path: &Path) -> Error {
    Error::failure(format!("another render replaced {} while this one ran, so the frames are mixed", path.display()))
        .with_help("give each render a folder or a pattern of its own, and render again")
}

fn changed_inputs(path: &Path) -> Error {
    Error::input(format!("cannot resume: the inputs or options have changed since {} was written", path.display()))
        .with_help("render without resuming to replace the frames, or choose another folder")
}
