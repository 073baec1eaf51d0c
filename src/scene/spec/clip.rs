//! A preset that is mixed with others, as a scene file gives it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{PresetSource, is_default};
use crate::preset::WrapMode;

/// A preset that is averaged with the layer's other clips.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ClipSpec {
    pub(crate) preset: PresetSource,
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
