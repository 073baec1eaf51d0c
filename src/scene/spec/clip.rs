//! A preset that is mixed with others, as a scene gives it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::PresetSource;
use crate::playback::ClipSpec;
use crate::preset::WrapMode;

/// A preset that is averaged with the layer's other clips.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct LayerClip(pub(crate) ClipSpec<PresetSource>);

impl LayerClip {
    /// It has a weight of 1, and starts with its layer.
    pub fn new(preset: impl Into<PresetSource>) -> Self {
        Self(ClipSpec {
            preset: preset.into(),
            weight: 1.0,
            start: 0.0,
            stop: None,
            fade_in: 0.0,
            fade_out: 0.0,
            speed: 1.0,
            wrap_mode: None,
            repeat_count: None,
        })
    }

    /// What it plays.
    pub fn preset(&self) -> &PresetSource {
        &self.0.preset
    }

    /// Sets its share of the average, against the other clips' weights.
    #[must_use]
    pub fn weight(self, weight: f64) -> Self {
        Self(ClipSpec { weight, ..self.0 })
    }

    /// Sets when it starts, in seconds from the layer's start.
    #[must_use]
    pub fn start(self, start: f64) -> Self {
        Self(ClipSpec { start, ..self.0 })
    }

    /// Sets when it starts to fade out, in seconds from the layer's start.
    #[must_use]
    pub fn stop(self, stop: f64) -> Self {
        Self(ClipSpec { stop: Some(stop), ..self.0 })
    }

    /// Sets the seconds in which its weight rises.
    #[must_use]
    pub fn fade_in(self, fade_in: f64) -> Self {
        Self(ClipSpec { fade_in, ..self.0 })
    }

    /// Sets the seconds in which its weight falls.
    #[must_use]
    pub fn fade_out(self, fade_out: f64) -> Self {
        Self(ClipSpec { fade_out, ..self.0 })
    }

    /// Sets a factor on its time. Below 0 it plays backwards.
    #[must_use]
    pub fn speed(self, speed: f64) -> Self {
        Self(ClipSpec { speed, ..self.0 })
    }

    /// Sets what it does at its end, in place of the preset's.
    #[must_use]
    pub fn wrap_mode(self, wrap_mode: WrapMode) -> Self {
        Self(ClipSpec { wrap_mode: Some(wrap_mode), ..self.0 })
    }

    /// Sets how many passes it makes, whole or not. 0 means for ever.
    #[must_use]
    pub fn repeat_count(self, repeat_count: f64) -> Self {
        Self(ClipSpec { repeat_count: Some(repeat_count), ..self.0 })
    }

    /// What [`weight`](Self::weight) sets.
    pub fn get_weight(&self) -> f64 {
        self.0.weight
    }

    /// What [`start`](Self::start) sets.
    pub fn get_start(&self) -> f64 {
        self.0.start
    }

    /// What [`stop`](Self::stop) sets.
    pub fn get_stop(&self) -> Option<f64> {
        self.0.stop
    }

    /// What [`fade_in`](Self::fade_in) sets.
    pub fn get_fade_in(&self) -> f64 {
        self.0.fade_in
    }

    /// What [`fade_out`](Self::fade_out) sets.
    pub fn get_fade_out(&self) -> f64 {
        self.0.fade_out
    }

    /// What [`speed`](Self::speed) sets.
    pub fn get_speed(&self) -> f64 {
        self.0.speed
    }

    /// What [`wrap_mode`](Self::wrap_mode) sets.
    pub fn get_wrap_mode(&self) -> Option<WrapMode> {
        self.0.wrap_mode
    }

    /// What [`repeat_count`](Self::repeat_count) sets.
    pub fn get_repeat_count(&self) -> Option<f64> {
        self.0.repeat_count
    }
}
