//! When a clip takes part in a mix, and how much.

use crate::curve::INSTANT;

/// A clip's fade over time. All times are in seconds of one clock.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fade {
    pub(super) start: f64,
    /// The level at `start`: above 0 if the clip was played again while it faded out.
    pub(super) first_level: f64,
    pub(super) fade_in: f64,
    /// Infinite until it is stopped.
    pub(super) stop: f64,
    pub(super) fade_out: f64,
}

impl Fade {
    /// One that rises from nothing at `start`, and is never stopped.
    pub(super) fn rising(start: f64, fade_in: f64) -> Self {
        Self { start, first_level: 0.0, fade_in, stop: f64::INFINITY, fade_out: 0.0 }
    }

    /// When the clip leaves.
    pub(super) fn end(self) -> f64 {
        self.stop + self.fade_out
    }

    /// From 0 to 1. It is 0 while the clip takes no part.
    pub(super) fn level(self, time: f64) -> f64 {
        let risen = progress(time.min(self.stop) - self.start, self.fade_in);
        let level = self.first_level + (1.0 - self.first_level) * risen;
        level * (1.0 - progress(time - self.stop, self.fade_out))
    }
}

/// How much of `duration` has passed, from 0 to 1.
fn progress(elapsed: f64, duration: f64) -> f64 {
    if elapsed + INSTANT >= duration {
        1.0
    } else if elapsed <= 0.0 {
        0.0
    } else {
        elapsed / duration
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fade_that_is_stopped_early_falls_from_where_it_was() {
        let fade = Fade { stop: 2.0, fade_out: 1.0, ..Fade::rising(1.0, 2.0) };
        assert_eq!([0.5, 1.5, 2.0, 2.5, 3.0].map(|time| fade.level(time)), [0.0, 0.25, 0.5, 0.25, 0.0]);
    }

    #[test]
    fn without_fades_a_clip_is_whole_from_its_start_until_its_stop() {
        let fade = Fade { stop: 2.0, ..Fade::rising(1.0, 0.0) };
        assert_eq!([0.99, 1.0, 1.99, 2.0].map(|time| fade.level(time)), [0.0, 1.0, 1.0, 0.0]);
    }
}
