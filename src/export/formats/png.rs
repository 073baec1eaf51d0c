//! Numbered PNG files, one PNG, or a stream of them.

use std::ops::Range;
use std::path::PathBuf;

use super::{Writer, burn_in};
use crate::export::Report;
use crate::export::job::Job;
use crate::export::options::Options;
use crate::export::output_path::{is_standard_output, is_stream};
use crate::export::png::PngEncoder;
use crate::export::sequence::{self, Pattern};
use crate::export::sink::Sink;
use crate::export::worker::Worker;
use crate::lock::lock;
use crate::{Error, Result};

pub(super) struct Png;

impl Writer for Png {
    fn name(&self) -> &'static str {
        "png"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["png"]
    }

    fn burns_in(&self, options: &Options) -> bool {
        let output = &options.output;
        !matches!(Pattern::of(output), Ok(Some(_))) && !is_standard_output(output) && !is_stream(output)
    }

    fn files(&self, options: &Options, frames: Range<u64>) -> Box<dyn Iterator<Item = PathBuf>> {
        match Pattern::of(&options.output) {
            Ok(Some(pattern)) => Box::new(sequence::files(pattern, options.start_number, frames)),
            _ => Box::new(std::iter::once(options.output.clone())),
        }
    }

    fn write(&self, mut job: Job<'_>, report: &mut Report) -> Result<()> {
        let output = job.output();
        if let Some(pattern) = Pattern::of(output)? {
            return sequence::write(&job, &pattern, report);
        }
        if !is_standard_output(output) && !is_stream(output) {
            choose_picture(&mut job)?;
        }
        if let Some(video) = &job.options.over {
            return burn_in::write_picture(&job, video, report);
        }
        let mut sink = Sink::create(output)?;
        if let Some(shared) = job.options.still_encoder.as_ref().filter(|_| job.frame_count() == 1) {
            let (encoder, png) = &mut *lock(shared);
            encoder.encode(Worker::new(&job).draw(job.frames.start)?, job.options.compression, png);
            sink.put(png)?;
            report.frames = 1;
            return sink.finish(report);
        }
        job.in_order(
            |(encoder, png): &mut (PngEncoder, Vec<u8>), rendered| {
                encoder.encode(rendered.surface, job.options.compression, png);
                Ok(())
            },
            |(_, png), _, _| sink.put(png),
        )?;
        report.frames = job.frame_count();
        sink.finish(report)
    }
}

/// Narrows `job` to the one picture that a lone file holds.
fn choose_picture(job: &mut Job<'_>) -> Result<()> {
    if job.options.frames.is_none() && job.options.time.is_none() {
        (job.frames, job.origin) = (0..1, job.source.still_time());
    }
    match job.frame_count() {
        1 => Ok(()),
        count => Err(Error::input(format!("{} cannot hold {count} frames", job.output().display()))
            .with_help("name a folder, a pattern such as shot_####.png, or an .apng file")),
    }
}
