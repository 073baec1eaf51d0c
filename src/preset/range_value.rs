//! A field of a range, which may move.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};

use super::{Keyframe, TrackValue, ValueKind, schema};
use crate::curve::{Curve, Easing, Interpolate, Key};
use crate::expression::{Expression, Inputs, expression_schema};
use crate::input::{check_range, json, names};
use crate::{Result, limits};

/// A place in the text, or another number or pair of a [`RangeSelector`](super::RangeSelector), which may move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum RangeValue<T = f32> {
    /// It stays.
    Fixed(T),
    /// It moves over the track's duration.
    #[non_exhaustive]
    Sweep {
        /// Where it starts.
        from: T,
        /// Where it ends.
        to: T,
        /// Its easing.
        interp: Easing,
    },
    /// It follows keys.
    Keyed(Curve<T>),
    /// It is worked out for each unit and frame.
    #[serde(serialize_with = "Expression::write_object")]
    Expression(Expression),
}

impl<'de, T: TrackValue> Deserialize<'de> for RangeValue<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Sweep<T> {
            from: T,
            to: T,
            #[serde(default)]
            interp: Easing,
        }
        json::via_value(deserializer, |value| match &value {
            Value::Array(items) if T::KIND == ValueKind::Number || items.first().is_none_or(Value::is_object) => {
                json::from_value(&value).map(Self::Keyed)
            }
            Value::Object(fields) if fields.keys().any(|key| names::same(key, "expression")) => {
                Expression::read_object(&value, T::KIND.components()).map(Self::Expression)
            }
            Value::Object(_) => {
                json::from_value(&value).map(|Sweep { from, to, interp }| Self::Sweep { from, to, interp })
            }
            _ => json::from_value(&value).map(Self::Fixed),
        })
    }
}

impl<T: TrackValue> JsonSchema for RangeValue<T> {
    fn schema_name() -> Cow<'static, str> {
        if T::KIND == ValueKind::Number { "RangeValue" } else { "RangePoint" }.into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let fixed = match T::KIND {
            ValueKind::Number => json!({ "type": "number" }),
            _ => json!({ "type": "array", "items": { "type": ["number", "string"] }, "minItems": 2, "maxItems": 2 }),
        };
        let mut sweep = json_schema!({
            "description": "It moves over the track's duration.",
            "type": "object",
            "properties": { "from": fixed, "to": fixed, "interp": generator.subschema_for::<Easing>() },
            "required": ["from", "to"]
        });
        schema::allow_parameters(&mut sweep);
        let keys = generator.subschema_for::<Vec<Keyframe<f32>>>();
        json_schema!({ "anyOf": [fixed, sweep, keys, expression_schema()] })
    }
}

impl<T: TrackValue + Interpolate> RangeValue<T> {
    /// A [`Sweep`](Self::Sweep) from one place to another.
    pub fn sweep(from: T, to: T, interp: Easing) -> Self {
        Self::Sweep { from, to, interp }
    }

    pub(super) fn is_sweep(&self) -> bool {
        matches!(self, Self::Sweep { .. })
    }

    /// The time of its last key, in seconds.
    pub(super) fn end(&self) -> f64 {
        if let Self::Keyed(curve) = self { curve.duration() } else { 0.0 }
    }

    pub(crate) fn expression(&self) -> Option<&Expression> {
        if let Self::Expression(expression) = self { Some(expression) } else { None }
    }

    /// Refuses a value beyond ±`most`, with `help`.
    pub(super) fn check(&self, field: &str, (most, help): (f32, &str)) -> Result<()> {
        let check = |value: &T, most: f32| {
            (0..T::KIND.components()).try_for_each(|index| check_range(field, value.component(index), -most..=most))
        };
        let check_value = |value: &T| check(value, most).map_err(|error| error.with_help(help));
        let check_key = |key: &Key<T>| {
            check_value(&key.value)?;
            key.in_tangent.iter().chain(&key.out_tangent).try_for_each(|slope| check(slope, limits::KEY_VALUE))
        };
        match self {
            Self::Fixed(value) => check_value(value),
            Self::Sweep { from, to, .. } => check_value(from).and_then(|()| check_value(to)),
            Self::Keyed(curve) => curve.keys().iter().try_for_each(check_key),
            Self::Expression(expression) => expression.check(T::KIND.components()).map_err(|it| it.within(field)),
        }
    }

    /// Its value for the first unit of a run. It has none where an expression's result is not finite.
    #[inline]
    pub(crate) fn at(&self, inputs: &Inputs<'_>) -> Option<T> {
        let (time, duration) = (inputs.elapsed[0], inputs.duration);
        Some(match *self {
            Self::Fixed(value) => value,
            Self::Sweep { to, .. } if time >= duration => to,
            Self::Sweep { from, to, interp } => from.mix(&to, interp.apply((time / duration) as f32)),
            Self::Keyed(ref curve) => curve.sample(time),
            Self::Expression(ref expression) => T::from_lanes(expression.first(inputs)?),
        })
    }
}
