//! One thread's share of drawing a job.

use super::alpha::Converter;
use super::job::Job;
use crate::Result;
use crate::raster::Surface;
use crate::scene::FrameRenderer;

/// Draws a job's frames, in the alpha mode that the output is to hold.
pub(super) struct Worker<'a> {
    job: &'a Job<'a>,
    renderer: Box<dyn FrameRenderer + 'a>,
    converter: Converter,
}

impl<'a> Worker<'a> {
    pub(super) fn new(job: &'a Job<'a>) -> Self {
        Self { job, renderer: job.source.frame_renderer(), converter: Converter::new(job.alpha) }
    }

    pub(super) fn draw(&mut self, frame: u64) -> Result<&Surface> {
        Ok(self.converter.convert(self.renderer.render_surface(self.job.time_of(frame))?))
    }

    /// Whether `frame` can be taken from the job's frame before it.
    pub(super) fn repeats(&mut self, frame: u64) -> bool {
        let job = self.job;
        job.reuses_frames
            && (job.frames.start + 1..job.frames.end).contains(&frame)
            && self.renderer.looks_same(job.time_of(frame - 1), job.time_of(frame))
    }
}
