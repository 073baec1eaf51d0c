//! The clips that a layer mixes, whose start and stop are known beforehand.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::input::check_range;
use crate::playback::bound_clip::{BoundClip, ClipTime};
use crate::playback::checks::{check_seconds, check_speed, check_weight};
use crate::playback::fade::Fade;
use crate::playback::mixer::Mixer;
use crate::playback::passes::Passes;
use crate::playback::weights::ClipWeight;
use crate::preset::WrapMode;
use crate::{Error, Result, limits};

/// A preset that is averaged with the layer's other clips.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ClipSpec")]
pub(crate) struct ClipSpec<P> {
    pub(crate) preset: P,
    /// Its share of the average, against the others' weights.
    #[serde(default = "one")]
    pub(crate) weight: f64,
    /// Seconds from the layer's start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) start: f64,
    /// When it starts to fade out, in seconds from the layer's start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) stop: Option<f64>,
    /// Seconds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) fade_in: f64,
    /// Seconds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) fade_out: f64,
    /// Below 0 it plays backwards.
    #[serde(default = "one")]
    pub(crate) speed: f64,
    /// Without it, the preset's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) wrap_mode: Option<WrapMode>,
    /// Passes, whole or not; 0 means for ever. Without it, the wrap mode's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) repeat_count: Option<f64>,
}

fn one() -> f64 {
    1.0
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl<P> ClipSpec<P> {
    /// The same clip, with its preset in another form: loaded, where it was only named.
    pub(crate) fn with_preset<Q>(&self, preset: Q) -> ClipSpec<Q> {
        let &Self { weight, start, stop, fade_in, fade_out, speed, wrap_mode, repeat_count, .. } = self;
        ClipSpec { preset, weight, start, stop, fade_in, fade_out, speed, wrap_mode, repeat_count }
    }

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

/// A [`ClipSpec`] bound to a text.
#[derive(Clone, Debug)]
pub(super) struct MixedClip {
    pub(super) clip: Arc<BoundClip>,
    weight: f64,
    pub(super) speed: f64,
    pub(super) passes: Passes,
    pub(super) fade: Fade,
}

impl MixedClip {
    pub(super) fn new<P>(clip: BoundClip, spec: &ClipSpec<P>) -> Self {
        let mut passes = Passes::new(clip.duration, spec.wrap_mode.unwrap_or(clip.clip.wrap_mode()));
        if let Some(count) = spec.repeat_count {
            passes.count = if count == 0.0 { f64::INFINITY } else { count };
        }
        let stop = spec.stop.unwrap_or(f64::INFINITY);
        let fade = Fade { stop, fade_out: spec.fade_out, ..Fade::rising(spec.start, spec.fade_in) };
        Self { clip: Arc::new(clip), weight: spec.weight, speed: spec.speed, passes, fade }
    }

    pub(super) fn add_to(&self, mixer: &mut Mixer, time: f64) {
        let weight = ClipWeight { weight: self.weight, fade: self.fade.level(time), ..ClipWeight::FULL };
        mixer.add(&self.clip, self.clip_time(time), weight);
    }

    /// Where its clip is at the layer's `time`.
    pub(super) fn clip_time(&self, time: f64) -> ClipTime {
        let position = self.passes.position(self.passes.start_time(self.speed) + (time - self.fade.start) * self.speed);
        ClipTime { layer: time, ..ClipTime::at(position) }
    }

    /// How far it has faded in at `time`, from 0 to 1.
    pub(super) fn presence(&self, time: f64) -> f64 {
        self.fade.level(time) * self.weight.min(1.0)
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
