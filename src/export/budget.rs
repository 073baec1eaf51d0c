//! How much memory an export's threads take, and so how many it can have.

use std::num::NonZero;

use super::options::Options;
use crate::scene::FrameSource;
use crate::{Result, limits, memory};

/// For converting and encoding, in bytes.
const BYTES_PER_PIXEL: u64 = 9;

/// What one thread needs to draw, convert and encode a frame.
#[derive(Clone, Copy)]
pub(super) struct ThreadBudget {
    canvas: (u32, u32),
    pixels: u64,
    bytes: u64,
}

impl ThreadBudget {
    pub(super) fn new(options: &Options, source: &dyn FrameSource) -> Self {
        let (width, height) = options.alpha.size(source.size());
        let pixels = u64::from(width) * u64::from(height);
        Self { canvas: source.size(), pixels, bytes: source.renderer_bytes() + pixels * BYTES_PER_PIXEL }
    }

    /// Refuses if there is no room for even one thread.
    pub(super) fn check(&self) -> Result<()> {
        let (width, height) = self.canvas;
        memory::check_room(self.bytes, || format!("drawing a frame of {width}x{height}"))
            .map_err(|error| error.with_help("use a smaller canvas or less text, or no blur or motion blur"))
    }

    /// The `wanted` threads, where 0 is one for each core, or as many of them as there is room for.
    pub(super) fn threads(&self, wanted: usize) -> usize {
        let wanted = match wanted {
            0 => std::thread::available_parallelism().map_or(1, NonZero::get),
            threads => threads.min(limits::THREADS),
        };
        let most = wanted.min((limits::PIXELS_IN_FLIGHT / self.pixels.max(1)) as usize);
        (2..=most).rfind(|&threads| memory::has_room(threads as u64 * self.bytes)).unwrap_or(1)
    }
}
