//! No output at all, for timing the drawing.

use std::ops::Range;
use std::path::PathBuf;

use super::Writer;
use crate::Result;
use crate::export::Report;
use crate::export::job::Job;
use crate::export::options::Options;

pub(super) struct Null;

impl Writer for Null {
    fn name(&self) -> &'static str {
        "null"
    }

    fn files(&self, _: &Options, _: Range<u64>) -> Box<dyn Iterator<Item = PathBuf>> {
        Box::new(std::iter::empty())
    }

    fn write(&self, mut job: Job<'_>, report: &mut Report) -> Result<()> {
        job.reuses_frames = false;
        job.for_each_run(|_: &mut (), frames, worker| {
            std::hint::black_box(worker.draw(frames.start)?);
            job.advance();
            Ok(())
        })?;
        report.frames = job.frame_count();
        Ok(())
    }
}
