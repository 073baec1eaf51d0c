//! One thread's share of drawing a job.

use std::ops::Range;

use super::alpha::Converter;
use super::job::Job;
use super::region::Region;
use crate::raster::{Pixel, Revision, Surface};
use crate::scene::FrameRenderer;
use crate::{Rect, Result};

/// Draws a job's frames, in the alpha mode that the output is to hold.
pub(super) struct Worker<'a> {
    job: &'a Job<'a>,
    renderer: Box<dyn FrameRenderer + 'a>,
    converter: Converter,
    /// A copy of the frame before the last that was drawn, if the job compares frames.
    before: Option<(Surface, Revision)>,
}

/// A drawn frame, and the run of frames that it stands for.
pub(super) struct RenderedFrame<'a> {
    pub(super) frames: Range<u64>,
    pub(super) surface: &'a Surface,
    /// The job's frame before it, if there is one and the job compares frames.
    pub(super) before: Option<&'a Surface>,
    /// The smallest region that holds all that differs from `before`, or else the canvas.
    pub(super) changed: Region,
}

impl<'a> Worker<'a> {
    pub(super) fn new(job: &'a Job<'a>) -> Self {
        Self { job, renderer: job.source.frame_renderer(), converter: Converter::new(job.alpha), before: None }
    }

    pub(super) fn draw(&mut self, frame: u64) -> Result<&Surface> {
        Ok(self.converter.convert(self.renderer.render_surface(self.job.time_of(frame))?))
    }

    /// Draws the first of these `frames`.
    pub(super) fn draw_run(&mut self, frames: Range<u64>) -> Result<RenderedFrame<'_>> {
        let job = self.job;
        if !job.compares_frames || frames.start == job.frames.start {
            let surface = self.draw(frames.start)?;
            return Ok(RenderedFrame { frames, surface, before: None, changed: Region::of_size(job.size()) });
        }
        // Another thread may have had that frame. Drawing it again costs only what has changed.
        let surface = self.converter.convert(self.renderer.render_surface(job.time_of(frames.start - 1))?);
        let (before, seen) = self.before.get_or_insert_with(|| (surface.clone(), surface.revision()));
        Region::changed(surface, seen).copy_all(surface, before);
        let surface = self.converter.convert(self.renderer.render_surface(job.time_of(frames.start))?);
        let changed = Region::changed(surface, &mut { *seen }).differences(before, surface);
        Ok(RenderedFrame { frames, surface, before: Some(before), changed })
    }

    /// Holds all that `frame` draws, found without drawing it.
    pub(super) fn bounds(&mut self, frame: u64) -> Result<Rect> {
        self.renderer.bounds(self.job.time_of(frame))
    }

    /// Whether `frame` can be taken from the job's frame before it.
    pub(super) fn repeats(&mut self, frame: u64) -> bool {
        let job = self.job;
        job.reuses_frames
            && (job.frames.start + 1..job.frames.end).contains(&frame)
            && self.renderer.looks_same(job.time_of(frame - 1), job.time_of(frame))
    }
}

impl RenderedFrame<'_> {
    /// Each pixel of `region` in raster order, with what was there before.
    pub(super) fn pixels(&self, region: Region) -> impl Iterator<Item = (Pixel, Option<Pixel>)> {
        let (before, is_known) = (self.before.unwrap_or(self.surface), self.before.is_some());
        let pairs = region.rows(self.surface).flatten().zip(region.rows(before).flatten());
        pairs.map(move |(&now, &before)| (now, is_known.then_some(before)))
    }

    /// A picture of `region` that gives this frame when it is laid over the one before, if there is such a picture.
    pub(super) fn overlay(&self, region: Region) -> Option<Vec<Pixel>> {
        let pixel = |(now, before): (Pixel, Option<Pixel>)| match before? {
            before if before == now => Some([0; 4]),
            _ => (now[3] == u8::MAX).then_some(now),
        };
        self.pixels(region).map(pixel).collect()
    }
}
