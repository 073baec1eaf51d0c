//! A hidden file beside a batch's outputs that says which are finished, and from what inputs.
//!
//! Each line is a checksum of an output's name and one of its inputs. Lines are only added while rows are rendered,
//! so a kill loses none. A line that is lost in another way only has its row rendered again, so a failure to keep the
//! ledger is no error.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::checksum::checksum;
use crate::export::write_atomically;

const NAME: &str = ".kinetype-rows";
/// In place of the inputs' checksum, for an output that is not finished.
const UNFINISHED: u64 = 0;

pub(super) struct Ledger {
    root: PathBuf,
    /// As it was when the run began.
    entries: BTreeMap<u64, u64>,
    file: OnceLock<Option<File>>,
}

impl Ledger {
    pub(super) fn open(root: &Path) -> Self {
        Self { root: root.to_owned(), entries: read(&root.join(NAME)), file: OnceLock::new() }
    }

    pub(super) fn path(&self) -> PathBuf {
        self.root.join(NAME)
    }

    /// The checksum of the inputs from which `output` was finished, if it was.
    pub(super) fn inputs_of(&self, output: &Path) -> Option<u64> {
        self.entries.get(&self.key(output)).copied()
    }

    /// Says that these outputs are about to be replaced.
    pub(super) fn forget<'a>(&self, outputs: impl Iterator<Item = &'a Path>) {
        outputs.filter(|output| self.inputs_of(output).is_some()).for_each(|output| self.record(output, UNFINISHED));
    }

    pub(super) fn record(&self, output: &Path, inputs: u64) {
        let open = || File::options().create(true).append(true).open(self.path()).ok();
        if let Some(mut file) = self.file.get_or_init(open).as_ref() {
            let _ = file.write_all(line((&self.key(output), &inputs)).as_bytes());
        }
    }

    /// Sorts the lines, so that the file is the same whatever order the rows were finished in.
    pub(super) fn close(self) {
        if self.file.into_inner().flatten().is_some() {
            let path = self.root.join(NAME);
            let _ = write_atomically(&path, read(&path).iter().map(line).collect::<String>().as_bytes());
        }
    }

    fn key(&self, output: &Path) -> u64 {
        checksum(output.strip_prefix(&self.root).unwrap_or(output).to_string_lossy())
    }
}

fn line((key, inputs): (&u64, &u64)) -> String {
    format!("{key:016x} {inputs:016x}\n")
}

fn read(path: &Path) -> BTreeMap<u64, u64> {
    let number = |digits: &str| u64::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 16);
    let entry = |line: &str| line.split_once(' ').and_then(|(key, inputs)| number(key).zip(number(inputs)));
    let mut entries = BTreeMap::new();
    // Of two lines for one output, the later holds.
    entries.extend(fs::read_to_string(path).unwrap_or_default().lines().filter_map(entry));
    entries.retain(|_, inputs| *inputs != UNFINISHED);
    entries
}
