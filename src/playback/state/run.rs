//! One playing of a clip.

use crate::curve::INSTANT;
use crate::playback::fade::Fade;

/// It lasts from `play` until the clip has faded out. Times are readings of the state's clock.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    /// When the delay is over.
    pub(super) start: f64,
    pub(super) fade: Fade,
    pub(super) is_paused: bool,
    pub(super) is_finished: bool,
}

impl Run {
    /// For how long the clip's time runs between two readings of the clock.
    pub(super) fn played_between(self, from: f64, to: f64) -> f64 {
        let running = |clock: f64| clock.min(self.fade.end()).max(self.start);
        if self.is_paused || self.is_finished { 0.0 } else { running(to) - running(from) }
    }

    pub(super) fn level(self, clock: f64) -> f64 {
        if self.has_started(clock) { self.fade.level(clock) } else { 0.0 }
    }

    pub(super) fn has_started(self, clock: f64) -> bool {
        clock + INSTANT >= self.start
    }

    pub(super) fn was_stopped(self, clock: f64) -> bool {
        clock >= self.fade.stop
    }

    /// Moves a start that is still to come.
    pub(super) fn postpone(&mut self, seconds: f64) {
        self.start += seconds;
        self.fade.start += seconds;
    }
}
