//! What an export needs of the thing that it writes.

use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;

use super::{FrameRate, Scene};
use crate::raster::Surface;
use crate::{Error, Rect, Result};

/// Moving pictures of which each is a pure function of its time.
pub(crate) trait FrameSource: Sync {
    /// The width and the height in px.
    fn size(&self) -> (u32, u32);

    fn frame_rate(&self) -> FrameRate;

    /// At least 1.
    fn frame_count(&self) -> u64;

    /// The moment in seconds that a lone picture shows: when the entrances have finished.
    fn still_time(&self) -> f64;

    /// Changes with any input that changes the pictures, the contents of files included.
    fn fingerprint(&self) -> u64;

    /// The files on disk that it was made from.
    fn input_files(&self) -> Vec<PathBuf>;

    /// The scene, if the source is one, for a format that holds shapes and not pixels.
    fn scene(&self) -> Option<&Scene> {
        None
    }

    /// The scene whose sound plays with it.
    fn sound_scene(&self) -> Option<&Scene> {
        self.scene()
    }

    /// The most memory that a [`frame_renderer`](Self::frame_renderer) takes, in bytes.
    fn renderer_bytes(&self) -> u64;

    /// One thread's means of drawing.
    fn frame_renderer(&self) -> Box<dyn FrameRenderer + '_>;
}

/// Draws a source, with scratch space of its own.
pub(crate) trait FrameRenderer: Send {
    /// Draws the picture at `time` seconds.
    fn render_surface(&mut self, time: f64) -> Result<&Surface>;

    /// Holds all that the picture at `time` has on a transparent canvas, found without drawing it.
    fn bounds(&mut self, time: f64) -> Result<Rect>;

    /// Whether the pictures at two times are surely the same, found without drawing either.
    fn looks_same(&mut self, time: f64, other: f64) -> bool;
}

/// Those of the `asked` frames that a source of `count` frames has. It is an error if there are none.
pub(crate) fn existing_frames(asked: &RangeInclusive<u64>, count: u64) -> Result<Range<u64>> {
    let (first, last) = (*asked.start(), *asked.end());
    if first > last {
        return Err(
            Error::input(format!("frames {first}-{last} run backwards")).with_help("put the lower number first")
        );
    }
    if first >= count {
        return Err(Error::input(format!("there is no frame {first}"))
            .with_help(format!("use frames from 0 to {}, or set a longer duration", count.saturating_sub(1))));
    }
    Ok(first..last.min(count - 1) + 1)
}
