//! What a batch did.

use std::fmt;
use std::path::PathBuf;

use crate::{Error, Warning};

/// What became of a batch's rows.
#[derive(Clone, Debug, Default)]
pub struct BatchReport {
    pub(super) folder: Option<PathBuf>,
    pub(super) written: u64,
    pub(super) skipped: u64,
    pub(super) failures: Vec<Error>,
    pub(super) warnings: Vec<Warning>,
}

impl BatchReport {
    /// The rows that were rendered without a fault.
    pub fn written(&self) -> u64 {
        self.written
    }

    /// The rows that a resumed batch found finished.
    pub fn skipped(&self) -> u64 {
        self.skipped
    }

    /// One for each row that was bad, in order, with its place in the table.
    ///
    /// A row with a missing glyph or cut-off text is among them, though its output is written, to be looked at.
    pub fn failures(&self) -> &[Error] {
        &self.failures
    }

    /// What else the user should know, each thing once.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

impl fmt::Display for BatchReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = format!("{} row{}", self.written, if self.written == 1 { "" } else { "s" });
        match &self.folder {
            Some(folder) => write!(f, "wrote {rows} to {}", folder.display())?,
            None => write!(f, "drew {rows} and wrote nothing")?,
        }
        match self.skipped {
            0 => Ok(()),
            skipped => write!(f, ", and kept {skipped} from before"),
        }
    }
}
