//! A key's value: fixed, or different for each unit.

use std::borrow::Cow;
use std::fmt::Debug;

use glam::{Vec2, Vec4};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::{AnyTrack, Lanes, Track};
use crate::expression::{Expression, expression_schema};
use crate::input::{check_range, json, names};
use crate::{Color, Error, Result, limits};

/// The type of a built-in track's values: `f32`, [`Vec2`] or [`Color`].
#[expect(private_bounds, reason = "the private supertraits seal it")]
pub trait TrackValue: Lanes + Written + Debug + PartialEq + Serialize + DeserializeOwned {}

impl TrackValue for f32 {}
impl TrackValue for Vec2 {}
impl TrackValue for Color {}

/// The ways in which a value is written in a file.
pub(super) trait Written: Sized {
    fn read(value: &Value) -> Result<Self>;
    fn erase(track: Track<Self>) -> AnyTrack;
}

impl Written for f32 {
    fn read(value: &Value) -> Result<Self> {
        json::from_value(value).and_then(check_size)
    }

    fn erase(track: Track<Self>) -> AnyTrack {
        AnyTrack::Number(track)
    }
}

impl Written for Vec2 {
    fn read(value: &Value) -> Result<Self> {
        #[derive(Deserialize)]
        struct Named {
            x: f32,
            y: f32,
        }

        let vector = match value {
            Value::Number(_) => Self::splat(json::from_value(value)?),
            Value::Array(items) if items.len() == 2 => Self::from_array(json::from_value(value)?),
            Value::Object(_) => json::from_value(value).map(|Named { x, y }| Self::new(x, y))?,
            _ => {
                return Err(Error::input("this value must be a pair of numbers")
                    .with_help("write [x, y], or one number for both"));
            }
        };
        Ok(Self::new(check_size(vector.x)?, check_size(vector.y)?))
    }

    fn erase(track: Track<Self>) -> AnyTrack {
        AnyTrack::Vector(track)
    }
}

impl Written for Color {
    fn read(value: &Value) -> Result<Self> {
        #[derive(Deserialize)]
        struct Named {
            r: f32,
            g: f32,
            b: f32,
            a: Option<f32>,
        }

        if !value.is_object() {
            return json::from_value(value);
        }
        let Named { r, g, b, a } = json::from_value(value)?;
        Self::from_components(&[r, g, b, a.unwrap_or(1.0)])
    }

    fn erase(track: Track<Self>) -> AnyTrack {
        AnyTrack::Color(track)
    }
}

fn check_size(number: f32) -> Result<f32> {
    if number.abs() <= limits::KEY_VALUE {
        return Ok(number);
    }
    Err(Error::input(format!("{number:e} is too large for a key"))
        .with_help(format!("use a number from -{0} to {0}", limits::KEY_VALUE)))
}

/// A key's value. A plain `T` converts to [`Fixed`](Self::Fixed).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum KeyValue<T> {
    /// The same for every unit.
    Fixed(T),
    /// Each unit draws its own.
    #[non_exhaustive]
    Random {
        /// The two ends of the range.
        between: [T; 2],
        /// Values with the same seed make the same draws. Without one, each key draws anew.
        seed: Option<u64>,
    },
    /// Values laid evenly across the text, from its first unit to its last.
    Spread(Vec<T>),
    /// Each unit wanders on its own, and is back where it began after the track's duration.
    #[non_exhaustive]
    Wiggle {
        /// The two ends of the range.
        between: [T; 2],
        /// About how many times a second it heads somewhere new.
        frequency: f32,
        /// Whether it jumps from value to value instead of gliding.
        hold: bool,
        /// Wiggles with the same seed move together.
        seed: Option<u64>,
    },
    /// It is worked out for each unit and frame.
    #[non_exhaustive]
    Expression {
        /// The formula.
        expression: Expression,
        /// Expressions with the same seed make the same draws of `random()`.
        seed: Option<u64>,
    },
}

impl<T> From<T> for KeyValue<T> {
    fn from(value: T) -> Self {
        Self::Fixed(value)
    }
}

impl<T> KeyValue<T> {
    /// A [`Random`](Self::Random) value between two ends.
    pub fn random(between: [T; 2], seed: Option<u64>) -> Self {
        Self::Random { between, seed }
    }

    /// A [`Wiggle`](Self::Wiggle) that glides between two ends, about `frequency` times a second.
    pub fn wiggle(between: [T; 2], frequency: f32, seed: Option<u64>) -> Self {
        Self::Wiggle { between, frequency, hold: false, seed }
    }

    /// The value of an [`Expression`].
    pub fn expression(expression: Expression) -> Self {
        Self::Expression { expression, seed: None }
    }

    pub(crate) fn as_expression(&self) -> Option<&Expression> {
        if let Self::Expression { expression, .. } = self { Some(expression) } else { None }
    }

    /// The values that it lies among. Only an expression has none.
    pub(crate) fn extremes(&self) -> &[T] {
        match self {
            Self::Fixed(value) => std::slice::from_ref(value),
            Self::Random { between, .. } | Self::Wiggle { between, .. } => between,
            Self::Spread(values) => values,
            Self::Expression { .. } => &[],
        }
    }
}

impl<T: TrackValue> KeyValue<T> {
    pub(super) fn map(&self, convert: impl Fn(T) -> Vec4) -> KeyValue<Vec4> {
        match *self {
            Self::Fixed(value) => KeyValue::Fixed(convert(value)),
            Self::Random { between, seed } => KeyValue::Random { between: between.map(convert), seed },
            Self::Expression { ref expression, seed } => KeyValue::Expression { expression: expression.clone(), seed },
            Self::Spread(ref values) => KeyValue::Spread(values.iter().copied().map(convert).collect()),
            Self::Wiggle { between, frequency, hold, seed } => {
                KeyValue::Wiggle { between: between.map(convert), frequency, hold, seed }
            }
        }
    }

    fn read(value: &Value) -> Result<Self> {
        let is_component = |key: &String| ["x", "y", "r", "g", "b"].iter().any(|name| names::same(name, key));
        if value.as_object().is_none_or(|fields| fields.keys().any(is_component)) {
            return T::read(value).map(Self::Fixed);
        }
        let Varied { random, spread, wiggle, expression, frequency, hold, seed } =
            json::from_value::<Varied<Value>>(value)?;
        let frequency = frequency.unwrap_or(2.0);
        check_range("frequency", frequency, 0.0..=1000.0)?;
        match (random, spread, wiggle, expression) {
            (None, None, None, Some(expression)) => {
                expression.check(T::KIND.components()).map(|()| Self::Expression { expression, seed })
            }
            (Some(ends), None, None, None) => Ok(Self::Random { between: read_ends("random", &ends)?, seed }),
            (None, Some(values), None, None) => Ok(Self::Spread(read_spread(&values)?)),
            (None, None, Some(ends), None) => {
                Ok(Self::Wiggle { between: read_ends("wiggle", &ends)?, frequency, hold: hold == Some(true), seed })
            }
            _ => Err(Error::input("a value in { } is one of `random`, `spread`, `wiggle` and `expression`")
                .with_help("write, for example, {\"random\": [-10, 10]}")),
        }
    }
}

fn read_all<T: TrackValue>(field: &str, values: &[Value]) -> Result<Vec<T>> {
    let read = |(index, value)| T::read(value).map_err(|error| error.within(index).within(field));
    values.iter().enumerate().map(read).collect()
}

fn read_ends<T: TrackValue>(field: &str, ends: &[Value]) -> Result<[T; 2]> {
    read_all(field, ends)?.try_into().map_err(|_| {
        Error::input(format!("`{field}` takes the two ends of a range")).with_help("write [least, most]").within(field)
    })
}

fn read_spread<T: TrackValue>(values: &[Value]) -> Result<Vec<T>> {
    if (2..=limits::KEYS).contains(&values.len()) {
        return read_all("spread", values);
    }
    let error = Error::input(format!("`spread` takes from 2 to {} values", limits::KEYS));
    Err(error.with_help("write [first, last]").within("spread"))
}

/// A value in `{ }`, as it is written.
#[derive(Serialize, Deserialize)]
struct Varied<T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    random: Option<Vec<T>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spread: Option<Vec<T>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wiggle: Option<Vec<T>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expression: Option<Expression>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frequency: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hold: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

impl<T: TrackValue> Serialize for KeyValue<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let values = || Some(self.extremes().to_vec());
        let none = Varied {
            random: None,
            spread: None,
            wiggle: None,
            expression: None,
            frequency: None,
            hold: None,
            seed: None,
        };
        let varied = match *self {
            Self::Fixed(value) => return value.serialize(serializer),
            Self::Random { seed, .. } => Varied { random: values(), seed, ..none },
            Self::Expression { ref expression, seed } => Varied { expression: Some(expression.clone()), seed, ..none },
            Self::Spread(_) => Varied { spread: values(), ..none },
            Self::Wiggle { frequency, hold, seed, .. } => {
                Varied { wiggle: values(), frequency: Some(frequency), hold: hold.then_some(true), seed, ..none }
            }
        };
        varied.serialize(serializer)
    }
}

impl<'de, T: TrackValue> Deserialize<'de> for KeyValue<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        json::via_value(deserializer, |value| Self::read(&value))
    }
}

/// Reads a tangent, which is written as any fixed value is.
pub(super) fn tangent<'de, D: Deserializer<'de>, T: TrackValue>(deserializer: D) -> Result<Option<T>, D::Error> {
    json::via_value(deserializer, |value| (!value.is_null()).then(|| T::read(&value)).transpose())
}

impl<T> schemars::JsonSchema for KeyValue<T> {
    fn schema_name() -> Cow<'static, str> {
        "KeyValue".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let number = serde_json::json!({ "type": ["number", "string"] });
        let fixed =
            serde_json::json!({ "type": ["number", "string", "array"], "items": number, "minItems": 2, "maxItems": 4 });
        let ends = |about| serde_json::json!({ "description": about, "type": "array", "items": fixed, "minItems": 2, "maxItems": 2 });
        schemars::json_schema!({
            "description": "A number, an [x, y] pair or a colour, as the track's type asks, or a value that differs by unit.",
            "anyOf": [fixed, {
                "type": "object",
                "properties": {
                    "random": ends("Each unit draws its own value between these two."),
                    "wiggle": ends("Each unit wanders between these two."),
                    "spread": { "description": "Values laid evenly across the text.", "type": "array", "items": fixed, "minItems": 2 },
                    "expression": expression_schema()["properties"]["expression"],
                    "frequency": number,
                    "hold": { "type": ["boolean", "string"] },
                    "seed": number
                },
                "oneOf": [{ "required": ["random"] }, { "required": ["wiggle"] }, { "required": ["spread"] }, { "required": ["expression"] }],
                "additionalProperties": false
            }]
        })
    }
}
