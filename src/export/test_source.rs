//! FrameSource for tests, which counts how often it is drawn.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::checksum::checksum;
use crate::raster::Surface;
use crate::scene::{FrameRenderer, FrameSource};
use crate::{FrameRate, Result};

/// Each frame shows a number, as the red of its first pixel.
pub(super) struct Slides {
    numbers: Vec<u8>,
    drawn: AtomicUsize,
}

impl Slides {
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

impl super::Exportable for Slides {}

impl FrameSource for Slides {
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

    fn renderer_bytes(&self) -> u64 {
        0
    }

    fn frame_renderer(&self) -> Box<dyn FrameRenderer + '_> {
        Box::new(Projector { slides: self, surface: Surface::new(5, 3, [0; 4]) })
    }
}

struct Projector<'a> {
    slides: &'a Slides,
    surface: Surface,
}

impl FrameRenderer for Projector<'_> {
    fn render_surface(&mut self, time: f64) -> Result<&Surface> {
        self.slides.drawn.fetch_add(1, Ordering::Relaxed);
        self.surface.ink(0, 0..1)[0] = [self.slides.number_at(time), 0, 0, 255];
        Ok(&self.surface)
    }

    fn looks_same(&mut self, time: f64, other: f64) -> bool {
        self.slides.number_at(time) == self.slides.number_at(other)
    }
}
