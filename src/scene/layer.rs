//! A layer that is ready to be drawn.

use std::ops::Range;

use super::Subject;
use crate::paint::Artwork;
use crate::playback::{Scratch, Timeline};
use crate::{AnimationFrameData, Style};

/// A laid-out subject with its animation and its time in the scene.
pub(crate) struct BoundLayer {
    pub(crate) subject: Subject,
    /// With its paths resolved.
    pub(crate) style: Style,
    pub(crate) artwork: Artwork,
    pub(crate) timeline: Timeline,
    /// Its characters among the scene's.
    pub(crate) characters: Range<usize>,
    /// Seconds from the scene's start.
    pub(crate) start: f64,
    /// The first moment at which it is gone: infinite, unless it has a duration of its own.
    pub(crate) end: f64,
}

impl BoundLayer {
    pub(crate) fn is_shown(&self, time: f64) -> bool {
        (self.start..self.end).contains(&(time + crate::curve::INSTANT))
    }

    /// Its characters' frame data at the scene's `time`, whether it is shown then or not.
    pub(super) fn pose(&self, time: f64, scratch: &mut Scratch, frame: &mut [AnimationFrameData]) {
        self.timeline.evaluate((time - self.start).max(0.0), scratch, frame);
    }

    /// Its characters' frame data at the scene's `time`.
    pub(crate) fn evaluate(&self, time: f64, scratch: &mut Scratch, frame: &mut [AnimationFrameData]) {
        if self.is_shown(time) { self.pose(time, scratch, frame) } else { frame.fill(AnimationFrameData::HIDDEN) }
    }
}
