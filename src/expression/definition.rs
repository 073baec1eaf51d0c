//! An expression as it is written: one text, or one for each component of a value.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use glam::Vec4;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value, json};

use super::evaluate::BATCH;
use super::inputs::Inputs;
use super::tree::{Node, Reads};
use super::{math, parser};
use crate::input::json::via_value;
use crate::{Error, Result, limits};

/// A formula that is worked out for each unit and frame. `docs/expressions.md` lists its names and functions.
///
/// ```
/// use kinetype::preset::{Expression, KeyValue, Track};
///
/// let wave = Expression::list(["0", "20 * sin(time * 4 + index / 2)"])?;
/// let track = Track::translation().key(0.0, KeyValue::expression(wave));
/// assert!("20 * sine(time)".parse::<Expression>().is_err());
/// # Ok::<(), kinetype::Error>(())
/// ```
#[derive(Clone)]
pub struct Expression {
    /// From one to four.
    components: Arc<[(Box<str>, Node)]>,
}

impl Expression {
    /// One formula for each component: two for a pair, and three or four for a colour in linear light.
    ///
    /// # Errors
    /// If one of them is not an expression, or there are more than four.
    pub fn list<'a>(texts: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let texts: Vec<&str> = texts.into_iter().collect();
        if !(1..=4).contains(&texts.len()) {
            return Err(Error::input(format!("a value cannot have {} expressions", texts.len()))
                .with_help("give one, or one for each of its components"));
        }
        let parse = |(index, text): (usize, &str)| {
            parser::parse(text).map(|node| (text.into(), node)).map_err(|error| error.within(index))
        };
        Ok(Self { components: texts.into_iter().enumerate().map(parse).collect::<Result<_>>()? })
    }

    /// A number counts as an expression, since a parameter or a variable may have left one.
    pub(crate) fn read(value: &Value) -> Result<Self> {
        let text =
            |value: &Value| match value {
                Value::String(text) => Ok(text.clone()),
                Value::Number(_) | Value::Bool(_) => Ok(value.to_string()),
                _ => Err(Error::input("an expression is a text in quotes")
                    .with_help("write, for example, \"20 * sin(time)\"")),
            };
        let Value::Array(items) = value else { return text(value)?.parse() };
        let texts = items.iter().enumerate().map(|(index, item)| text(item).map_err(|error| error.within(index)));
        Self::list(texts.collect::<Result<Vec<_>>>()?.iter().map(String::as_str))
    }

    /// Reads `{ "expression": … }` for a value of so many `components`.
    pub(crate) fn read_object(value: &Value, components: usize) -> Result<Self> {
        #[derive(Deserialize)]
        struct Written {
            expression: Expression,
        }
        let Written { expression } = crate::input::json::from_value(value)?;
        expression.check(components).map(|()| expression)
    }

    /// Writes `{ "expression": … }`.
    pub(crate) fn write_object<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("expression", self)])
    }

    /// Refuses a list that does not suit a value of so many `components`.
    pub(crate) fn check(&self, components: usize) -> Result<()> {
        let help = match (components, self.components.len()) {
            (_, 1) | (2, 2) | (4, 3 | 4) => return Ok(()),
            (1, _) => "give one, since it is a number",
            (2, _) => "give [x, y], or one for both",
            _ => "give [r, g, b] or [r, g, b, a], or one for a grey",
        };
        let message = format!("this value cannot have {} expressions", self.components.len());
        Err(Error::input(message).with_help(help).within("expression"))
    }

    pub(crate) fn reads(&self) -> Reads {
        self.components.iter().map(|(_, node)| node.reads).collect()
    }

    /// How many operations it takes.
    pub(crate) fn size(&self) -> usize {
        self.components.iter().map(|(_, node)| node.size()).sum()
    }

    /// Writes the value for each unit of a run of at most [`BATCH`], held within what a key may be. One formula fills
    /// the first three lanes, and a fourth lane without one is 1. A result that is not finite gives a NaN in its lane.
    pub(crate) fn evaluate(&self, inputs: &Inputs<'_>, values: &mut [Vec4]) {
        let (mut lanes, limit) = ([[0.0; BATCH]; 4], f64::from(limits::KEY_VALUE));
        let results = &mut [0.0; BATCH][..values.len()];
        for (((_, node), lane), ordinal) in self.components.iter().zip(&mut lanes).zip(0u64..) {
            node.evaluate(&Inputs { stream: inputs.stream ^ ordinal << 32, ..*inputs }, results);
            for (lane, &result) in lane.iter_mut().zip(&*results) {
                *lane = (math::clamp(result, -limit, limit) + result * 0.0) as f32;
            }
        }
        let [x, y, z, w] = &lanes;
        let ones = &[1.0; BATCH];
        let [y, z, w] = match self.components.len() {
            1 => [x, x, ones],
            4 => [y, z, w],
            _ => [y, z, ones],
        };
        for (index, value) in values.iter_mut().take(BATCH).enumerate() {
            *value = Vec4::new(x[index], y[index], z[index], w[index]);
        }
    }

    /// The value for the run's first unit, if it is finite.
    pub(crate) fn first(&self, inputs: &Inputs<'_>) -> Option<Vec4> {
        let mut value = [Vec4::ZERO];
        self.evaluate(inputs, &mut value);
        value[0].is_finite().then_some(value[0])
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.components.iter().map(|(text, _)| &**text)
    }
}

impl FromStr for Expression {
    type Err = Error;

    /// One formula. For a pair, it stands for both halves.
    fn from_str(text: &str) -> Result<Self> {
        Self::list([text]).map_err(Error::without_steps)
    }
}

/// Two are equal if they are written alike.
impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.texts().eq(other.texts())
    }
}

impl fmt::Debug for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.texts()).finish()
    }
}

impl Serialize for Expression {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &*self.components {
            [(text, _)] => serializer.serialize_str(text),
            _ => serializer.collect_seq(self.texts()),
        }
    }
}

impl<'de> Deserialize<'de> for Expression {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        via_value(deserializer, |value| Self::read(&value))
    }
}

/// The JSON Schema of `{ "expression": … }`.
pub(crate) fn expression_schema() -> Value {
    let text = json!({ "type": ["string", "number"] });
    let expression = json!({
        "description": "A formula, such as 20 * sin(time * 4 + index / 2), or a list of one for each component.",
        "anyOf": [text, { "type": "array", "items": text, "minItems": 1, "maxItems": 4 }]
    });
    json!({
        "type": "object",
        "properties": { "expression": expression },
        "required": ["expression"],
        "additionalProperties": false
    })
}
