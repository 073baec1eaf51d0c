//! A hidden list of the files that an unfinished render has written, so that it can be resumed after a kill.
//!
//! It only saves time: a file that it does not vouch for is checked by drawing its frame. So renders that share
//! a sequence share one journal, the first to finish deletes it, and a failure to keep it is no error.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{BufReader, Read, Write};
use std::path::PathBuf;

use super::Pattern;

/// The fingerprint of the inputs, a file's number, and its length in bytes.
type Record = [[u8; 8]; 3];

/// The number in the record that a render begins with.
const BEGINNING: u64 = u64::MAX;

fn path_of(pattern: &Pattern) -> PathBuf {
    pattern.folder().join(format!(".kinetype-{:08x}.resume", crc32fast::hash(pattern.name(0).as_bytes())))
}

/// Adds to a sequence's journal.
pub(super) struct Journal {
    path: PathBuf,
    file: Option<File>,
    fingerprint: u64,
}

impl Journal {
    pub fn begin(pattern: &Pattern, fingerprint: u64) -> Self {
        let path = path_of(pattern);
        let file = File::options().create(true).append(true).open(&path).ok();
        let journal = Self { path, file, fingerprint };
        journal.record(BEGINNING, 0);
        journal
    }

    pub fn record(&self, number: u64, length: u64) {
        if let Some(mut file) = self.file.as_ref() {
            let record: Record = [self.fingerprint, number, length].map(u64::to_le_bytes);
            let _ = file.write_all(record.as_flattened());
        }
    }

    pub fn delete(self) {
        drop(self.file);
        let _ = fs::remove_file(self.path);
    }
}

/// What a sequence's journal says.
#[derive(Default)]
pub(super) struct History {
    /// Whether the last unfinished render had the same inputs. `None` if there was none.
    pub had_same_inputs: Option<bool>,
    /// The length in bytes of each numbered file that was last written from the same inputs.
    pub lengths: HashMap<u64, u64>,
}

impl History {
    pub fn read(pattern: &Pattern, fingerprint: u64) -> Self {
        let mut history = Self::default();
        let Ok(mut file) = File::open(path_of(pattern)).map(BufReader::new) else { return history };
        // A full disk can tear a record, after which the others are out of step.
        if !file.get_ref().metadata().is_ok_and(|metadata| metadata.len().is_multiple_of(size_of::<Record>() as u64)) {
            return history;
        }
        let mut record = Record::default();
        while file.read_exact(record.as_flattened_mut()).is_ok() {
            let [inputs, number, length] = record.map(u64::from_le_bytes);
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
