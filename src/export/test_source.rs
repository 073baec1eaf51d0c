//! A frame source for tests, which counts how often it is drawn.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::checksum::checksum;
use crate::raster::Surface;
use crate::scene::{FrameRenderer, FrameSource};
use crate::{FrameRate, Result};

/// Each frame shows a number, as the red of its first pixel.
pub(super) struct NumberedFrames {
    numbers: Vec<u8>,
    drawn: AtomicUsize,
}

impl NumberedFrames {
    pub(super) fn new(numbers: &[u8]) -> Self {
        Self { numbers: numbers.to_vec(), drawn: AtomicUsize::new(0) }
    }

    pub(super) fn counting(frames: u8) -> Self {
        Self::new(&(0..frames).collect::<Vec<_>>())
    }

    pub(super) fn number_on(surface: &Surface) -> u8 {
        surface.row(0)[0][0]
    }

    pub(super) fn drawn(&self) -> usize {
        self.drawn.load(Ordering::Relaxed)
    }

    fn number_at(&self, time: f64) -> u8 {
        self.numbers[(time * self.frame_rate().as_f64()).round() as usize]
    }
}

impl super::Exportable for NumberedFrames {}

impl FrameSource for NumberedFrames {
    fn size(&self) -> (u32, u32) {
        (5, 3)
    }

    fn frame_rate(&self) -> FrameRate {
        FrameRate::default()
    }

    fn frame_count(&self) -> u64 {
        self.numbers.len() as u64
    }

    fn still_time(&self) -> f64 {
        self.frame_rate().time_of(self.frame_count() - 1)
    }

    fn fingerprint(&self) -> u64 {
        checksum(&self.numbers)
    }

    fn input_files(&self) -> Vec<std::path::PathBuf> {
        Vec::new()
    }

    fn renderer_bytes(&self) -> u64 {
        0
    }

    fn frame_renderer(&self) -> Box<dyn FrameRenderer + '_> {
        Box::new(NumberRenderer { source: self, surface: Surface::new(5, 3, [0; 4]) })
    }
}

struct NumberRenderer<'a> {
    source: &'a NumberedFrames,
    surface: Surface,
}

impl FrameRenderer for NumberRenderer<'_> {
    fn render_surface(&mut self, time: f64) -> Result<&Surface> {
        self.source.drawn.fetch_add(1, Ordering::Relaxed);
        self.surface.ink(0, 0..1)[0] = [self.source.number_at(time), 0, 0, 255];
        Ok(&self.surface)
    }

    fn bounds(&mut self, _: f64) -> Result<crate::Rect> {
        Ok(crate::Rect::new(0.0, 0.0, 1.0, 1.0))
    }

    fn looks_same(&mut self, time: f64, other: f64) -> bool {
        self.source.number_at(time) == self.source.number_at(other)
    }
}
