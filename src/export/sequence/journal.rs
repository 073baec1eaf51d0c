//! A hidden list of the files that an unfinished render has written, so that it can be resumed after a kill.
//!
//! It only saves time: a file that it does not vouch for is checked by drawing its frame. So renders that share
//! a sequence share one journal, the first to finish deletes it, and a failure to keep it is no error. Sharing it
//! is also how a render learns that another is replacing its files.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};
use std::io::{BufReader, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::PathBuf;

use super::Pattern;

/// The fingerprint of the inputs, a file's number, and its length in bytes.
type Record = [[u8; 8]; 3];

/// The number in the record that a render begins with.
const BEGINNING: u64 = u64::MAX;

pub(super) fn path_of(pattern: &Pattern) -> PathBuf {
    pattern.folder().join(format!(".kinetype-{:08x}.resume", crc32fast::hash(pattern.name(0).as_bytes())))
}

fn records(file: &File) -> impl Iterator<Item = [u64; 3]> {
    let (mut file, mut record) = (BufReader::new(file), Record::default());
    std::iter::from_fn(move || file.read_exact(record.as_flattened_mut()).ok().map(|()| record.map(u64::from_le_bytes)))
}

/// Adds to a sequence's journal.
pub(super) struct Journal {
    path: PathBuf,
    file: Option<File>,
    fingerprint: u64,
    /// How long the file was before this render, in bytes.
    earlier_bytes: u64,
}

impl Journal {
    pub(super) fn begin(pattern: &Pattern, fingerprint: u64) -> Self {
        let path = path_of(pattern);
        let file = File::options().create(true).read(true).append(true).open(&path).ok();
        let earlier_bytes = file.as_ref().and_then(|file| file.metadata().ok()).map_or(0, |metadata| metadata.len());
        let journal = Self { path, file, fingerprint, earlier_bytes };
        journal.record(BEGINNING, 0);
        journal
    }

    pub(super) fn record(&self, number: u64, length: u64) {
        if let Some(mut file) = self.file.as_ref() {
            let record: Record = [self.fingerprint, number, length].map(u64::to_le_bytes);
            let _ = file.write_all(record.as_flattened());
        }
    }

    /// The first of `numbers` whose file was last written from other inputs, since this render began.
    pub(super) fn first_replaced(&self, numbers: Range<u64>) -> Option<u64> {
        let mut file = self.file.as_ref()?;
        file.seek(SeekFrom::Start(self.earlier_bytes)).ok()?;
        let mut replaced = BTreeSet::new();
        for [inputs, number, _] in records(file).filter(|[_, number, _]| numbers.contains(number)) {
            if inputs == self.fingerprint {
                replaced.remove(&number);
            } else {
                replaced.insert(number);
            }
        }
        replaced.pop_first()
    }

    pub(super) fn delete(self) {
        drop(self.file);
        let _ = fs::remove_file(self.path);
    }
}

/// What a sequence's journal says.
#[derive(Default)]
pub(super) struct History {
    /// Whether the last unfinished render had the same inputs. `None` if there was none.
    pub(super) had_same_inputs: Option<bool>,
    /// The length in bytes of each numbered file that was last written from the same inputs.
    pub(super) lengths: HashMap<u64, u64>,
}

impl History {
    pub(super) fn read(pattern: &Pattern, fingerprint: u64) -> Self {
        let mut history = Self::default();
        let Ok(file) = File::open(path_of(pattern)) else { return history };
        // A full disk can tear a record, after which the others are out of step.
        if !file.metadata().is_ok_and(|metadata| metadata.len().is_multiple_of(size_of::<Record>() as u64)) {
            return history;
        }
        for [inputs, number, length] in records(&file) {
            history.had_same_inputs = Some(inputs == fingerprint);
            if inputs == fingerprint {
                history.lengths.insert(number, length);
            } else {
                history.lengths.remove(&number);
            }
        }
        history
    }
}
