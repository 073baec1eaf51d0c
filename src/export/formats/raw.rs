//! Bare pixels, for another program to read.

use super::Writer;
use crate::Result;
use crate::export::Report;
use crate::export::job::Job;
use crate::export::sink::Sink;

pub(super) struct Raw;

impl Writer for Raw {
    fn name(&self) -> &'static str {
        "raw"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["rgba", "raw"]
    }

    fn write(&self, job: Job<'_>, report: &mut Report) -> Result<()> {
        let mut sink = Sink::create(job.output())?;
        job.in_order(|_: &mut (), _| Ok(()), |_, rendered, _| sink.put_pixels(rendered.surface))?;
        report.frames = job.frame_count();
        sink.finish(report)
    }
}
