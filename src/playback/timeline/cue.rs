//! A clip whose whole life is known beforehand.

use std::sync::Arc;

use crate::input::check_range;
use crate::playback::bound_clip::{BoundClip, ClipTime};
use crate::playback::checks::{check_seconds, check_speed, check_weight};
use crate::playback::fade::Fade;
use crate::playback::mixer::Mixer;
use crate::playback::passes::Passes;
use crate::playback::shares::Claim;
use crate::preset::WrapMode;
use crate::{Error, Result, limits};

/// When and how a layer plays one of its mixed clips. Times are in seconds from the layer's start.
#[derive(Clone, Debug)]
pub(crate) struct ClipCue {
    pub(crate) weight: f64,
    pub(crate) start: f64,
    pub(crate) stop: Option<f64>,
    pub(crate) fade_in: f64,
    pub(crate) fade_out: f64,
    pub(crate) speed: f64,
    pub(crate) wrap_mode: Option<WrapMode>,
    /// 0 is for ever.
    pub(crate) repeat_count: Option<f64>,
}

impl Default for ClipCue {
    fn default() -> Self {
        Self {
            weight: 1.0,
            start: 0.0,
            stop: None,
            fade_in: 0.0,
            fade_out: 0.0,
            speed: 1.0,
            wrap_mode: None,
            repeat_count: None,
        }
    }
}

impl ClipCue {
    pub(super) fn check(&self) -> Result<()> {
        check_weight(self.weight)?;
        check_speed(self.speed)?;
        check_seconds("start", self.start)?;
        check_seconds("fade_in", self.fade_in)?;
        check_seconds("fade_out", self.fade_out)?;
        check_range("repeat_count", self.repeat_count.unwrap_or(0.0), 0.0..=limits::REPEAT_COUNT)?;
        let Some(stop) = self.stop else { return Ok(()) };
        check_seconds("stop", stop)?;
        if stop < self.start {
            return Err(Error::input(format!("the clip stops at {stop} s, before it starts at {} s", self.start))
                .with_help("count `stop` from the layer's start, as `start` is")
                .within("stop"));
        }
        Ok(())
    }
}

/// A [`ClipCue`] with its clip.
#[derive(Debug)]
pub(super) struct CuedClip {
    pub(super) clip: Arc<BoundClip>,
    weight: f64,
    pub(super) speed: f64,
    pub(super) passes: Passes,
    pub(super) fade: Fade,
}

impl CuedClip {
    pub(super) fn new(clip: BoundClip, cue: &ClipCue) -> Self {
        let mut passes = Passes::new(clip.duration, cue.wrap_mode.unwrap_or(clip.clip.wrap_mode()));
        if let Some(count) = cue.repeat_count {
            passes.count = if count == 0.0 { f64::INFINITY } else { count };
        }
        let stop = cue.stop.unwrap_or(f64::INFINITY);
        let fade = Fade { stop, fade_out: cue.fade_out, ..Fade::rising(cue.start, cue.fade_in) };
        Self { clip: Arc::new(clip), weight: cue.weight, speed: cue.speed, passes, fade }
    }

    pub(super) fn add_to(&self, mixer: &mut Mixer, time: f64) {
        let position = self.passes.position(self.passes.origin(self.speed) + (time - self.fade.start) * self.speed);
        let claim = Claim { weight: self.weight, fade: self.fade.level(time), ..Claim::WHOLE };
        mixer.add(&self.clip, ClipTime::at(position), claim);
    }

    /// When it stops changing the picture, if it ever does.
    pub(super) fn end(&self) -> Option<f64> {
        if self.fade.stop.is_finite() {
            return Some(self.fade.end());
        }
        let played = if self.speed == 0.0 { 0.0 } else { self.passes.end()? / self.speed.abs() };
        Some(self.fade.start + played.max(self.fade.fade_in))
    }

    /// When a clip that never ends has faded in, and has been through all its positions.
    pub(super) fn first_cycle_end(&self) -> f64 {
        self.fade.start + (self.passes.period() / self.speed.abs()).max(self.fade.fade_in)
    }

    /// Whether a clip that never ends is the same in every cycle.
    pub(super) fn is_steady(&self) -> bool {
        self.fade.start == 0.0 && self.fade.fade_in == 0.0
    }

    /// The layer's time at `position` of its first pass, if it is seen to get there going forwards.
    pub(super) fn first_reaches(&self, position: f64) -> Option<f64> {
        let is_forwards = self.speed > 0.0 && self.passes.position(0.0) == 0.0;
        (is_forwards && self.weight > 0.0).then(|| (self.fade.start + position / self.speed).min(self.fade.end()))
    }
}
