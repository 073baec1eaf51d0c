//! From accumulated time to a position in a clip.

use crate::curve::INSTANT;
use crate::preset::WrapMode;

/// How a clip is gone through: how often, and which way each time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Passes {
    /// One pass, in seconds.
    pub(super) duration: f64,
    pub(super) wrap_mode: WrapMode,
    /// Above 0; may be fractional or infinite.
    pub(super) count: f64,
}

impl Passes {
    /// With the count that `wrap_mode` starts with.
    pub(super) fn new(duration: f64, wrap_mode: WrapMode) -> Self {
        let is_once = matches!(wrap_mode, WrapMode::Normal | WrapMode::Reverse);
        Self { duration, wrap_mode, count: if is_once { 1.0 } else { f64::INFINITY } }
    }

    fn is_instant(self) -> bool {
        self.duration <= INSTANT
    }

    /// The time at which the last pass ends, if there is a last.
    pub(super) fn end(self) -> Option<f64> {
        if self.is_instant() { Some(0.0) } else { self.count.is_finite().then_some(self.count * self.duration) }
    }

    /// The time after which the positions repeat.
    pub(super) fn period(self) -> f64 {
        if self.is_backward(0.0) == self.is_backward(1.0) { self.duration } else { 2.0 * self.duration }
    }

    /// The time at which playing at `speed` starts.
    pub(super) fn start_time(self, speed: f64) -> f64 {
        self.end().filter(|_| speed < 0.0).unwrap_or(0.0)
    }

    /// The time at which playing at `speed` finishes, if it does.
    pub(super) fn end_time(self, speed: f64) -> Option<f64> {
        self.end().map(|end| if speed < 0.0 { 0.0 } else { end })
    }

    /// `time`, clamped to the passes.
    pub(super) fn clamp(self, time: f64) -> f64 {
        self.end().map_or(time, |end| time.clamp(0.0, end))
    }

    /// The position in the clip at `time`, within 0 … `duration`.
    pub(super) fn position(self, time: f64) -> f64 {
        if self.is_instant() {
            return 0.0;
        }
        let time = self.clamp(time);
        let pass = self.pass_at(time).min(self.count.ceil() - 1.0);
        let along = (time - pass * self.duration).clamp(0.0, self.duration);
        if self.is_backward(pass) { self.duration - along } else { along }
    }

    /// The furthest position that has been shown on the way from 0 to `time`.
    pub(super) fn furthest(self, time: f64) -> f64 {
        if time < 0.0 || self.is_backward(0.0) { self.duration } else { time.min(self.duration) }
    }

    /// How many passes end on the way from one time to another.
    pub(super) fn ended_between(self, from: f64, to: f64) -> u64 {
        if self.is_instant() {
            return 0;
        }
        let sign = if to < from { -1.0 } else { 1.0 };
        (self.pass_at(sign * to) - self.pass_at(sign * from)) as u64
    }

    fn pass_at(self, time: f64) -> f64 {
        ((time + INSTANT) / self.duration).floor()
    }

    fn is_backward(self, pass: f64) -> bool {
        let is_odd = pass.rem_euclid(2.0) == 1.0;
        match self.wrap_mode {
            WrapMode::Normal | WrapMode::Loop => false,
            WrapMode::Reverse | WrapMode::LoopReverse => true,
            WrapMode::PingPong => is_odd,
            WrapMode::PingPongReverse => !is_odd,
        }
    }
}
