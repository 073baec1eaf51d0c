//! A preset's parameters: their types, ranges and values.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::normalize::Object;
use crate::curve::Easing;
use crate::expression::name_length;
use crate::input::{check_range, json, names};
use crate::{Color, Error, Result, limits};

/// The kind of value that a [`Parameter`] takes, and so the control that suits it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ParameterType {
    /// A number from `min` to `max`.
    Number,
    /// A whole number from `min` to `max`.
    Integer,
    /// True or false.
    Boolean,
    /// A CSS colour.
    Color,
    /// Anything that `interp` takes.
    Easing,
    /// One of `options`.
    Choice,
    /// Any text.
    Text,
}

/// The value of a [`Parameter`].
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum ParameterValue {
    /// That of a number or an integer.
    Number(f64),
    /// That of a boolean.
    Boolean(bool),
    /// That of any other type.
    Text(String),
}

impl fmt::Display for ParameterValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Boolean(boolean) => boolean.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

impl<'de> Deserialize<'de> for ParameterValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        json::via_value(deserializer, |value| match value {
            Value::Number(_) => json::from_value(&value).map(Self::Number),
            Value::Bool(boolean) => Ok(Self::Boolean(boolean)),
            Value::String(text) => Ok(Self::Text(text)),
            _ => Err(Error::input("a parameter holds one value").with_help("write a number, true, false or \"text\"")),
        })
    }
}

/// A named value that a preset exposes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
#[non_exhaustive]
pub struct Parameter {
    /// What sets it, and what the preset's fields call it after a `$`.
    #[serde(skip_deserializing)]
    #[schemars(skip)]
    pub name: String,
    /// The kind of value that it takes.
    #[serde(rename = "type")]
    pub parameter_type: ParameterType,
    /// For people.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// Its value until it is set.
    pub default: ParameterValue,
    /// What it has been set to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<ParameterValue>,
    /// A number's least value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    /// A number's greatest value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
    /// A choice's values.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
}

impl Parameter {
    /// The value that is in effect.
    pub fn current(&self) -> &ParameterValue {
        self.value.as_ref().unwrap_or(&self.default)
    }

    /// The value that `text` stands for, if this parameter can take it.
    pub(crate) fn parse(&self, text: &str) -> Result<ParameterValue> {
        let is_any = |words: [&str; 4]| names::is_any(text, &words);
        let value = match self.parameter_type {
            ParameterType::Number | ParameterType::Integer => text.trim().parse().ok().map(ParameterValue::Number),
            ParameterType::Boolean if is_any(["true", "yes", "on", "1"]) => Some(ParameterValue::Boolean(true)),
            ParameterType::Boolean if is_any(["false", "no", "off", "0"]) => Some(ParameterValue::Boolean(false)),
            ParameterType::Choice => self.option(text).cloned().map(ParameterValue::Text),
            _ => None,
        };
        let value = value.unwrap_or_else(|| ParameterValue::Text(text.to_owned()));
        self.check(&value).map(|()| value)
    }

    fn option(&self, text: &str) -> Option<&String> {
        let mut options = self.options.iter();
        options.clone().find(|option| *option == text).or_else(|| options.find(|option| names::same(option, text)))
    }

    fn check(&self, value: &ParameterValue) -> Result<()> {
        use {ParameterType as Type, ParameterValue as Is};
        let refuse = |help: &str| Err(Error::input(format!("`{}` cannot be `{value:.60}`", self.name)).with_help(help));
        let limit = f64::from(limits::KEY_VALUE);
        match (self.parameter_type, value) {
            (Type::Integer, Is::Number(number)) if number.fract() != 0.0 => refuse("use a whole number"),
            (Type::Number | Type::Integer, Is::Number(number)) => {
                check_range(&self.name, *number, self.min.unwrap_or(-limit)..=self.max.unwrap_or(limit))
                    .map_err(Error::without_steps)
            }
            (Type::Number | Type::Integer, _) => refuse("use a number"),
            (Type::Boolean, Is::Boolean(_)) => Ok(()),
            (Type::Boolean, _) => refuse("use true or false"),
            (_, Is::Number(_) | Is::Boolean(_)) => refuse("use text, in quotes"),
            (_, Is::Text(text)) if text.chars().count() > limits::SCRAMBLE_SET => refuse("use a shorter text"),
            (Type::Color, Is::Text(text)) => text.parse::<Color>().map(drop),
            (Type::Easing, Is::Text(text)) => text.parse::<Easing>().map(drop),
            (Type::Choice, Is::Text(text)) if self.option(text).is_none() => {
                Err(names::unknown(&self.name, text, self.options.iter().map(String::as_str)))
            }
            (Type::Choice | Type::Text, Is::Text(_)) => Ok(()),
        }
    }

    fn read(name: &str, declaration: &Value) -> Result<Self> {
        if name.is_empty() || name_length(name) < name.len() {
            return Err(Error::input(format!("`{name}` cannot name a parameter"))
                .with_help("use letters, digits and _, with a letter first"));
        }
        if !declaration.is_object() {
            return Err(Error::input("a parameter is declared by an object in { }")
                .with_help("write, for example, {\"type\": \"number\", \"default\": 60, \"min\": 0, \"max\": 400}"));
        }
        let parameter = Self { name: name.to_owned(), ..json::from_value(declaration)? };
        if parameter.parameter_type == ParameterType::Choice && parameter.options.is_empty() {
            return Err(Error::input("a choice needs `options`").with_help("add \"options\": [\"a\", \"b\"]"));
        }
        if parameter.min.zip(parameter.max).is_some_and(|(min, max)| min > max) {
            return Err(Error::input("`min` is above `max`").with_help("swap them").within("min"));
        }
        parameter.check(&parameter.default).map_err(|error| error.within("default"))?;
        parameter.check(parameter.current()).map_err(|error| error.within("value"))?;
        Ok(parameter)
    }
}

/// Reads a preset's `parameters`.
pub(super) fn read_all(declarations: Option<&Value>) -> Result<Vec<Parameter>> {
    let declarations: Object = declarations.map_or(Ok(Object::new()), json::from_value)?;
    if declarations.len() > limits::PARAMETERS {
        return Err(Error::input(format!("a preset cannot have {} parameters", declarations.len()))
            .with_help(format!("use at most {}", limits::PARAMETERS)));
    }
    let mut parameters: Vec<Parameter> = Vec::new();
    for (name, declaration) in declarations.iter().filter(|(name, _)| !json::is_annotation(name)) {
        if parameters.iter().any(|earlier| names::same(&earlier.name, name)) {
            return Err(json::repeated(name).within(&**name));
        }
        parameters.push(Parameter::read(name, declaration).map_err(|error| error.within(&**name))?);
    }
    Ok(parameters)
}
