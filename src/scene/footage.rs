//! What an export needs of the thing that it writes.

use super::{FrameRate, Scene};
use crate::Result;
use crate::raster::Surface;

/// Moving pictures of which each is a pure function of its time.
pub(crate) trait Footage: Sync {
    /// The width and the height in px.
    fn size(&self) -> (u32, u32);

    fn frame_rate(&self) -> FrameRate;

    /// At least 1.
    fn frame_count(&self) -> u64;

    /// The moment in seconds that a lone picture shows: when the entrances have finished.
    fn still_time(&self) -> f64;

    /// Changes with any input that changes the pictures, the contents of files included.
    fn fingerprint(&self) -> u64;

    /// The scene, if the footage is one, for a format that holds shapes and not pixels.
    fn scene(&self) -> Option<&Scene> {
        None
    }

    /// One thread's means of drawing.
    fn camera(&self) -> Box<dyn Camera + '_>;
}

/// Draws footage, with scratch space of its own.
pub(crate) trait Camera: Send {
    /// Draws the picture at `time` seconds.
    fn shoot(&mut self, time: f64) -> Result<&Surface>;

    /// Whether the pictures at two times are surely the same, found without drawing either.
    fn looks_same(&mut self, time: f64, other: f64) -> bool;
}
