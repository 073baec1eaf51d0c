//! Range selectors, as they are written.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::{RangeShape, schema};
use crate::curve::{Curve, Easing, Key};
use crate::input::{check_range, json};
use crate::{Result, limits};

/// Scales a track's weight for each unit, by the unit's place in the text: 0 is its start and 1 its end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields, transform = schema::allow_parameters)]
#[non_exhaustive]
pub struct RangeSelector {
    /// Where the range starts.
    pub start: RangeValue,
    /// Where it ends.
    pub end: RangeValue,
    /// Added to both.
    pub offset: RangeValue,
    /// How the weight runs between them.
    pub shape: RangeShape,
    /// From −1 to 1. Above 0, the weight lingers near full.
    pub ease_high: f32,
    /// From −1 to 1. Above 0, the weight lingers near none.
    pub ease_low: f32,
    /// Selects what the range leaves out.
    pub invert: bool,
}

impl Default for RangeSelector {
    fn default() -> Self {
        let [start, end, offset] = [0.0, 1.0, 0.0].map(RangeValue::Fixed);
        Self { start, end, offset, shape: RangeShape::Square, ease_high: 0.0, ease_low: 0.0, invert: false }
    }
}

/// A place in the text, which may move.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum RangeValue {
    /// It stays.
    Fixed(f32),
    /// It moves over the track's duration.
    #[schemars(transform = schema::allow_parameters)]
    #[non_exhaustive]
    Sweep {
        /// Where it starts.
        from: f32,
        /// Where it ends.
        to: f32,
        /// Its easing.
        #[serde(default)]
        interp: Easing,
    },
    /// It follows keys.
    Keyed(#[schemars(with = "Vec<super::Keyframe<f32>>")] Curve<f32>),
}

impl<'de> Deserialize<'de> for RangeValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Sweep {
            from: f32,
            to: f32,
            #[serde(default)]
            interp: Easing,
        }

        json::via_value(deserializer, |value| match value {
            Value::Array(_) => json::from_value(&value).map(Self::Keyed),
            Value::Object(_) => {
                json::from_value(&value).map(|Sweep { from, to, interp }| Self::Sweep { from, to, interp })
            }
            _ => json::from_value(&value).map(Self::Fixed),
        })
    }
}

impl RangeSelector {
    fn values(&self) -> [(&str, &RangeValue); 3] {
        [("start", &self.start), ("end", &self.end), ("offset", &self.offset)]
    }

    /// The time of its last key, in seconds.
    pub(super) fn last_key_time(&self) -> f64 {
        let time =
            |(_, value): (_, &RangeValue)| if let RangeValue::Keyed(curve) = value { curve.duration() } else { 0.0 };
        self.values().map(time).into_iter().fold(0.0, f64::max)
    }

    /// Whether it needs the track to have a duration.
    pub(super) fn sweeps(&self) -> bool {
        self.values().iter().any(|(_, value)| matches!(value, RangeValue::Sweep { .. }))
    }

    pub(super) fn check(&self) -> Result<()> {
        // Far outside the text, someone has written After Effects' percentages.
        const MAX_OFFSET: f32 = 10.0;
        check_range("ease_high", self.ease_high, -1.0..=1.0)?;
        check_range("ease_low", self.ease_low, -1.0..=1.0)?;
        for (field, value) in self.values() {
            for key in value.keys(0.0) {
                check_range(field, key.value, -MAX_OFFSET..=MAX_OFFSET)
                    .map_err(|error| error.with_help("write a fraction of the text: 0.5 for 50%"))?;
                let mut slopes = key.in_tangent.into_iter().chain(key.out_tangent);
                slopes.try_for_each(|slope| check_range(field, slope, -limits::KEY_VALUE..=limits::KEY_VALUE))?;
            }
        }
        Ok(())
    }
}

impl RangeValue {
    /// A [`Sweep`](Self::Sweep) from one place to another.
    pub fn sweep(from: f32, to: f32, interp: Easing) -> Self {
        Self::Sweep { from, to, interp }
    }

    fn keys(&self, duration: f64) -> Vec<Key<f32>> {
        match *self {
            Self::Fixed(value) => vec![Key::new(0.0, value)],
            Self::Sweep { from, to, interp } => vec![Key::new(0.0, from).interp(interp), Key::new(duration, to)],
            Self::Keyed(ref curve) => curve.keys().to_vec(),
        }
    }

    /// Its value at `time` of a track that runs for `duration`.
    pub(crate) fn at(&self, time: f64, duration: f64) -> f32 {
        match *self {
            Self::Fixed(value) => value,
            Self::Sweep { to, .. } if time >= duration => to,
            Self::Sweep { from, to, interp } => from + (to - from) * interp.apply((time / duration) as f32),
            Self::Keyed(ref curve) => curve.sample(time),
        }
    }
}
