//! What a state holds, and the settings that can change while it plays.

use super::event_log::EventLog;
use super::run::Run;
use crate::playback::bound_clip::BoundClip;
use crate::playback::checks::{check_seconds, check_speed, check_time, check_weight};
use crate::playback::passes::Passes;
use crate::preset::WrapMode;
use crate::{Error, Result, limits};

/// Plays one clip: where it is, which way it goes, and how much it counts in a mix.
///
/// A [`Player`](crate::playback::Player) has one for each of its clips. One made with [`new`](Self::new) plays anything
/// that has a duration, such as a scene.
///
/// Times are in seconds. A setter refuses a number that is out of range or is NaN, and then changes nothing.
#[derive(Debug)]
pub struct AnimationState {
    pub(super) passes: Passes,
    pub(super) speed: f64,
    pub(super) delay: f64,
    weight: f64,
    pub(super) fade_in: f64,
    pub(super) fade_out: f64,
    /// The sum of its steps.
    pub(super) clock: f64,
    /// The time is worked out from the last moment at which it was set or changed its rate, so that stepping and
    /// seeking agree.
    pub(super) anchor: TimeAnchor,
    /// `None` until it is first played.
    pub(super) run: Option<Run>,
    pub(super) log: EventLog,
}

/// The clip's time at one reading of the clock.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct TimeAnchor {
    pub(super) clock: f64,
    pub(super) time: f64,
}

impl AnimationState {
    /// A stopped state for something that lasts `duration`, in the `Normal` wrap mode.
    pub fn new(duration: f64) -> Result<Self> {
        check_seconds("duration", duration)?;
        Ok(Self::with(Passes::new(duration, WrapMode::Normal), EventLog::new(Vec::new())))
    }

    pub(in crate::playback) fn of_clip(bound: &BoundClip) -> Self {
        Self::with(Passes::new(bound.duration, bound.clip.wrap_mode()), EventLog::new(bound.reveal_events()))
    }

    fn with(passes: Passes, log: EventLog) -> Self {
        let (clock, anchor, run) = Default::default();
        Self { passes, speed: 1.0, delay: 0.0, weight: 1.0, fade_in: 0.0, fade_out: 0.0, clock, anchor, run, log }
    }

    /// The length of one pass.
    pub fn duration(&self) -> f64 {
        self.passes.duration
    }

    /// The time played: twice the duration after two passes.
    pub fn time(&self) -> f64 {
        let played = self.run.map_or(0.0, |run| run.played_between(self.anchor.clock, self.clock));
        self.passes.clamp(self.anchor.time + played * self.speed)
    }

    /// Jumps to `time`. The next update reports the reveals that this skips.
    pub fn set_time(&mut self, time: f64) -> Result<()> {
        check_time(time)?;
        self.jump_to(time);
        Ok(())
    }

    pub(super) fn jump_to(&mut self, time: f64) {
        self.anchor = TimeAnchor { clock: self.clock, time: self.passes.clamp(time) };
        self.log.rewind_to(self.passes.furthest(self.anchor.time));
    }

    /// Call this before changing how the time runs.
    pub(super) fn reanchor(&mut self) {
        self.anchor = TimeAnchor { clock: self.clock, time: self.time() };
    }

    /// The position in the clip, from 0 to the duration.
    pub fn current(&self) -> f64 {
        self.passes.position(self.time())
    }

    /// The clip's seconds for each second of a step.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// Sets the speed. A negative one plays backwards.
    pub fn set_speed(&mut self, speed: f64) -> Result<()> {
        check_speed(speed)?;
        self.reanchor();
        self.speed = speed;
        Ok(())
    }

    /// Which passes run backwards.
    pub fn wrap_mode(&self) -> WrapMode {
        self.passes.wrap_mode
    }

    /// Sets the wrap mode. The time goes back to 0, and the repeat count to 1 (`Normal`, `Reverse`) or to infinity.
    pub fn set_wrap_mode(&mut self, wrap_mode: WrapMode) {
        self.passes = Passes::new(self.passes.duration, wrap_mode);
        self.jump_to(0.0);
    }

    /// How many passes it plays. Each leg of a ping-pong is one.
    pub fn repeat_count(&self) -> f64 {
        self.passes.count
    }

    /// Sets the repeat count, which is above 0 and may be fractional or infinite.
    pub fn set_repeat_count(&mut self, count: f64) -> Result<()> {
        if !(count > 0.0 && (count <= limits::REPEAT_COUNT || count == f64::INFINITY)) {
            return Err(Error::input(format!("`repeat_count` cannot be {count}"))
                .with_help(format!("use a number above 0 and up to {}, or `f64::INFINITY`", limits::REPEAT_COUNT)));
        }
        let time = self.time();
        self.passes.count = count;
        self.jump_to(time);
        Ok(())
    }

    /// The wait between [`play`](Self::play) and the start. Until then the clip takes no part in a mix.
    pub fn delay(&self) -> f64 {
        self.delay
    }

    /// Sets the delay, for the next start.
    pub fn set_delay(&mut self, seconds: f64) -> Result<()> {
        check_seconds("delay", seconds).map(|()| self.delay = seconds)
    }

    /// How much the clip counts against others that animate the same field.
    pub fn weight(&self) -> f64 {
        self.weight
    }

    /// Sets the weight, which is 0 or more.
    pub fn set_weight(&mut self, weight: f64) -> Result<()> {
        check_weight(weight).map(|()| self.weight = weight)
    }

    /// How far it has faded in, from 0 to 1. At 0 it takes no part in a mix.
    pub fn fade(&self) -> f64 {
        self.run.map_or(0.0, |run| run.level(self.clock))
    }

    /// How long it takes to fade in.
    pub fn fade_in(&self) -> f64 {
        self.fade_in
    }

    /// Sets how long it takes to fade in, for the next start.
    pub fn set_fade_in(&mut self, seconds: f64) -> Result<()> {
        check_seconds("fade_in", seconds).map(|()| self.fade_in = seconds)
    }

    /// How long it takes to fade out.
    pub fn fade_out(&self) -> f64 {
        self.fade_out
    }

    /// Sets how long it takes to fade out, for the next [`stop`](Self::stop).
    pub fn set_fade_out(&mut self, seconds: f64) -> Result<()> {
        check_seconds("fade_out", seconds).map(|()| self.fade_out = seconds)
    }
}
