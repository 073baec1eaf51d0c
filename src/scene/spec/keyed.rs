//! A layer's property that stays, follows keys, or is worked out by an expression.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use glam::Vec2;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};

use crate::curve::{Curve, Interpolate, Key};
use crate::expression::{Expression, Inputs, Reads, expression_schema};
use crate::input::json::{from_value, via_value};
use crate::input::{check_range, names};
use crate::{Result, limits};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Keyed<T> {
    /// It has its property's usual value.
    #[default]
    Unset,
    Fixed(T),
    /// In seconds from the layer's start.
    Keys(Curve<T>),
    #[serde(serialize_with = "Expression::write_object")]
    Expression(Expression),
}

/// A number or a pair.
pub(crate) trait Property: Interpolate + Copy + DeserializeOwned {
    const COMPONENTS: usize;
}

impl Property for f32 {
    const COMPONENTS: usize = 1;
}

impl Property for Vec2 {
    const COMPONENTS: usize = 2;
}

impl<T: Property> Keyed<T> {
    /// Its value at `time` seconds, or with no time its value at rest, in which keys have no part. Nor has an
    /// expression, at any time.
    pub(crate) fn at(&self, time: Option<f64>, usual: T) -> T {
        match (self, time) {
            (Self::Fixed(value), _) => *value,
            (Self::Keys(curve), Some(time)) => curve.sample(time),
            _ => usual,
        }
    }

    /// As [`at`](Self::at), with an expression's result too, which is held within ±`limit`.
    pub(crate) fn evaluate(&self, inputs: Option<&Inputs<'_>>, usual: T, limit: f32) -> T {
        match (self, inputs) {
            (Self::Expression(expression), Some(inputs)) => {
                expression.first(inputs).map_or(usual, |value| usual.rebuild(|lane| value[lane].clamp(-limit, limit)))
            }
            _ => self.at(inputs.map(|inputs| inputs.time), usual),
        }
    }

    /// Whether it has keys or an expression.
    pub(crate) fn is_animated(&self) -> bool {
        matches!(self, Self::Keys(_) | Self::Expression(_))
    }

    /// What its expression depends on.
    pub(crate) fn reads(&self) -> Reads {
        if let Self::Expression(expression) = self { expression.reads() } else { Reads::NOTHING }
    }

    pub(crate) fn keys(&self) -> Option<&Curve<T>> {
        if let Self::Keys(curve) = self { Some(curve) } else { None }
    }

    /// The time of its last key, if it has keys.
    pub(crate) fn end(&self) -> Option<f64> {
        self.keys().map(Curve::duration)
    }

    /// When its keys first come to rest, if it has any.
    pub(crate) fn arrival(&self) -> Option<f64> {
        let (keys, is_same) =
            (self.keys()?.keys(), |a: &T, b: &T| (0..T::COMPONENTS).all(|it| a.component(it) == b.component(it)));
        let mut steps = keys.array_windows().skip_while(|[from, to]| is_same(&from.value, &to.value));
        steps.find(|[from, to]| is_same(&from.value, &to.value)).map(|[from, _]| from.time).or(self.end())
    }

    /// When its keys start to leave for the last time, if they go on until `end`: after their last pause, or where they
    /// last move towards the value that `hides` their layer.
    pub(crate) fn departure(&self, end: f64, hides: Option<T>) -> Option<f64> {
        let keys = self.keys().filter(|curve| curve.duration() >= end)?.keys();
        let is_same = |a: &T, b: &T| (0..T::COMPONENTS).all(|it| a.component(it) == b.component(it));
        let last = &keys.last()?.value;
        let mut steps = keys.array_windows().rev().skip_while(|[from, _]| is_same(&from.value, last));
        match hides.is_some_and(|hidden| is_same(&hidden, last)) {
            true => steps.next().map(|[from, _]| from.time),
            false => steps.find(|[from, to]| is_same(&from.value, &to.value)).map(|[_, to]| to.time),
        }
    }

    pub(super) fn check(&self, field: &str, range: RangeInclusive<f32>) -> Result<()> {
        let check = |field: &str, value: &T, range: &RangeInclusive<f32>| {
            (0..T::COMPONENTS).try_for_each(|index| check_range(field, value.component(index), range.clone()))
        };
        let check_key = |key: &Key<T>| {
            let mut slopes = key.in_tangent.iter().chain(&key.out_tangent);
            slopes.try_for_each(|slope| check(field, slope, &(-limits::KEY_VALUE..=limits::KEY_VALUE)))?;
            check(field, &key.value, &range)
        };
        match self {
            Self::Unset => Ok(()),
            Self::Fixed(value) => check(field, value, &range),
            Self::Keys(curve) => curve.keys().iter().try_for_each(check_key),
            Self::Expression(expression) => expression.check(T::COMPONENTS).map_err(|error| error.within(field)),
        }
    }
}

impl<'de, T: Property> Deserialize<'de> for Keyed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // One number stands for both of a pair.
        let spread = |value: &mut Value| {
            if T::COMPONENTS == 2 && value.is_number() {
                *value = json!([value, value]);
            }
        };
        via_value(deserializer, |mut value| match &mut value {
            Value::Null => Ok(Self::Unset),
            Value::Array(keys) if keys.first().is_none_or(Value::is_object) => {
                let fields = keys.iter_mut().filter_map(Value::as_object_mut).flatten();
                fields.filter(|(name, _)| !names::same(name, "time")).for_each(|(_, value)| spread(value));
                from_value(&value).map(Self::Keys)
            }
            object @ Value::Object(_) => Expression::read_object(object, T::COMPONENTS).map(Self::Expression),
            fixed => {
                spread(fixed);
                from_value(fixed).map(Self::Fixed)
            }
        })
    }
}

impl<T: Property> JsonSchema for Keyed<T> {
    fn schema_name() -> Cow<'static, str> {
        if T::COMPONENTS == 1 { "KeyedNumber" } else { "KeyedPair" }.into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let number = json!({ "anyOf": [{ "type": "number" }, { "type": "string", "pattern": r"\{.+\}|%" }] });
        let pair = json!({ "anyOf": [number, { "type": "array", "items": number, "minItems": 2, "maxItems": 2 }] });
        let value = if T::COMPONENTS == 1 { &number } else { &pair };
        let interp = generator.subschema_for::<crate::curve::Easing>();
        let key = json!({
            "type": "object",
            "properties": { "time": number, "value": value, "interp": interp, "in_tangent": value, "out_tangent": value },
            "required": ["time", "value"],
            "additionalProperties": false
        });
        json_schema!({ "anyOf": [value, { "type": "array", "items": key }, expression_schema()] })
    }
}
