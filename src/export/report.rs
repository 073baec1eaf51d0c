//! What an export wrote.

use std::fmt;
use std::path::PathBuf;

use super::output_path::is_standard_output;
use crate::message::Message;
use crate::{Warning, WarningKind};

/// What an [`Export`](crate::Export) wrote. It displays as one line for the user.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(super) paths: Vec<PathBuf>,
    /// Whether `paths` are the ends of a sequence.
    pub(super) is_sequence: bool,
    pub(super) frames: u64,
    pub(super) skipped: u64,
    pub(super) bytes: u64,
    pub(super) warnings: Vec<Warning>,
}

impl Report {
    /// The files. Of a sequence, only the first and the last.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// The frames in the output, [`skipped`](Self::skipped) ones included.
    pub fn frames(&self) -> u64 {
        self.frames
    }

    /// The frames that a resumed export found finished.
    pub fn skipped(&self) -> u64 {
        self.skipped
    }

    /// The bytes written.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// What the user should know about the output.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub(super) fn warn(&mut self, message: impl Into<Message>) {
        self.warnings.push(Warning::new(WarningKind::Output, message));
    }

    pub(super) fn add_file(&mut self, path: impl Into<PathBuf>, bytes: u64) {
        self.paths.push(path.into());
        self.bytes += bytes;
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = self.frames - self.skipped;
        let frames = format!("{count} frame{}", if count == 1 { "" } else { "s" });
        let Some((first, others)) = self.paths.split_first() else {
            return write!(f, "drew {frames} and wrote nothing");
        };
        if is_standard_output(first) {
            write!(f, "wrote {frames} to standard output")?;
        } else {
            write!(f, "wrote {frames} to {}", first.display())?;
        }
        for other in others {
            let joint = if self.is_sequence { "…" } else { "and" };
            write!(f, " {joint} {}", other.file_name().unwrap_or_default().display())?;
        }
        match self.bytes as f64 {
            bytes @ 1e9.. => write!(f, " ({:.1} GB)", bytes / 1e9)?,
            bytes @ 1e6.. => write!(f, " ({:.1} MB)", bytes / 1e6)?,
            bytes => write!(f, " ({} kB)", (bytes / 1e3).ceil())?,
        }
        match self.skipped {
            0 => Ok(()),
            skipped => write!(f, ", and kept {skipped} from before"),
        }
    }
}
