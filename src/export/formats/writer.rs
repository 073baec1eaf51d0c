//! What each format implements.

use std::ops::Range;
use std::path::PathBuf;

use crate::Result;
use crate::export::job::Job;
use crate::export::options::Options;
use crate::export::report::Report;

/// Writes jobs in one format.
pub(in crate::export) trait Writer: Sync {
    /// What users call the format.
    fn name(&self) -> &'static str;

    /// The extensions that choose it, in lower case.
    fn extensions(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether it can lay the frames over a video, with these options.
    fn burns_in(&self, _: &Options) -> bool {
        false
    }

    /// Every file that it writes for `frames`. None is touched if one of them is an input.
    fn files(&self, options: &Options, _frames: Range<u64>) -> Box<dyn Iterator<Item = PathBuf>> {
        Box::new(std::iter::once(options.output.clone()))
    }

    /// Writes the output, and says in `report` what that was.
    fn write(&self, job: Job<'_>, report: &mut Report) -> Result<()>;
}
