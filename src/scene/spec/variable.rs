//! A scene's variables, as they are declared.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use crate::input::json::{Document, from_value, is_annotation, to_value, via_value};
use crate::input::names;
use crate::preset::{Parameter, ParameterType, ParameterValue};
use crate::{Error, Result, limits};

/// The kind of value that a [`Variable`] takes, and so the control that suits it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum VariableType {
    /// Any text.
    #[default]
    Text,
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
    /// A font's file or family. An empty one is the built-in font.
    Font,
    /// A picture's file. With an empty one, its layer shows nothing.
    Image,
    /// Texts, or objects whose fields a repeated group can name.
    List,
}

/// The declaration of a variable: what it takes, and its value until it is set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Variable {
    /// What the scene's fields call it, in braces.
    #[serde(skip)]
    pub name: String,
    /// The kind of value that it takes.
    #[serde(default, rename = "type")]
    pub variable_type: VariableType,
    /// Its value until it is set. Without one, it has to be set.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub default: Value,
    /// What a form calls it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// For people.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// A number's least value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    /// A number's greatest value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
    /// A choice's values.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// What it has been set to.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    value: Value,
}

impl Variable {
    /// One with no label, and no bounds or options.
    pub fn new(name: &str, variable_type: VariableType, default: impl Into<Value>) -> Self {
        Self { name: name.to_owned(), variable_type, default: default.into(), ..Self::default() }
    }

    /// `text` in its usual spelling, if this variable can take it.
    pub(crate) fn parse(&self, text: &str) -> Result<String> {
        let parameter_type = match self.variable_type {
            VariableType::Text | VariableType::Font | VariableType::Image => return Ok(text.to_owned()),
            VariableType::List => return list_items(text).map(|_| text.to_owned()),
            VariableType::Number => ParameterType::Number,
            VariableType::Integer => ParameterType::Integer,
            VariableType::Boolean => ParameterType::Boolean,
            VariableType::Color => ParameterType::Color,
            VariableType::Easing => ParameterType::Easing,
            VariableType::Choice => ParameterType::Choice,
        };
        let parameter = Parameter {
            name: self.name.clone(),
            parameter_type,
            description: None,
            default: ParameterValue::Boolean(false),
            value: None,
            min: self.min.or(Some(-limits::VARIABLE_NUMBER)),
            max: self.max.or(Some(limits::VARIABLE_NUMBER)),
            options: self.options.clone(),
        };
        parameter.parse(text.trim()).map(|value| value.to_string())
    }

    /// Whether an empty value means something other than its default.
    pub(crate) fn may_be_empty(&self) -> bool {
        matches!(self.variable_type, VariableType::Text | VariableType::Font | VariableType::Image | VariableType::List)
    }

    fn check(&self) -> Result<()> {
        if self.variable_type == VariableType::Choice && self.options.is_empty() {
            return Err(Error::input("a choice needs `options`").with_help("add \"options\": [\"a\", \"b\"]"));
        }
        if self.min.zip(self.max).is_some_and(|(min, max)| min > max) {
            return Err(Error::input("`min` is above `max`").with_help("swap them").within("min"));
        }
        let check = |text: Option<String>| text.map_or(Ok(()), |text| self.parse(&text).map(drop));
        self.text_of(&self.default).and_then(check).map_err(|error| error.within("default"))
    }

    /// `value` as a text, unless it is null.
    fn text_of(&self, value: &Value) -> Result<Option<String>> {
        match value {
            Value::Null => Ok(None),
            Value::Array(_) if self.variable_type != VariableType::List => {
                Err(Error::input(format!("`{}` takes one value, and not a list", self.name))
                    .with_help("write one, or declare it with \"type\": \"list\""))
            }
            value => text_of(value).map(Some),
        }
    }
}

/// Every value is kept as a text, and a list as its JSON.
pub(crate) fn text_of(value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Number(_) | Value::Bool(_) | Value::Array(_) => Ok(value.to_string()),
        _ => Err(Error::input("a variable's value is a text, a number, true, false or a list")
            .with_help("write a text in quotes")),
    }
}

/// The items of a list, which is JSON in `[ ]`, or else has one item on each line.
pub(crate) fn list_items(text: &str) -> Result<Vec<Value>> {
    let after_bracket = text.trim_start().strip_prefix('[').map(str::trim_start);
    if !after_bracket.is_some_and(|rest| rest.starts_with(|c: char| "\"{[]-".contains(c) || c.is_ascii_digit())) {
        return Ok(text.lines().map(str::trim).filter(|line| !line.is_empty()).map(Value::from).collect());
    }
    from_value(Document::parse("the list", text)?.value())
}

/// A scene's `variables`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Variables {
    pub(crate) declared: Vec<Variable>,
    /// Plain samples, and what has been set.
    pub(crate) values: BTreeMap<String, String>,
    /// The defaults of `declared`, as texts.
    defaults: Vec<Option<String>>,
}

impl Variables {
    pub(crate) fn len(&self) -> usize {
        self.declared.len() + self.values.keys().filter(|name| self.declaration(name).is_none()).count()
    }

    pub(crate) fn declaration(&self, name: &str) -> Option<&Variable> {
        self.declared.iter().find(|variable| names::same(&variable.name, name))
    }

    pub(crate) fn declare(&mut self, variable: Variable) {
        let known = self.declared.iter().position(|known| names::same(&known.name, &variable.name));
        let default = text_of(&variable.default).ok();
        match known {
            Some(index) => (self.declared[index], self.defaults[index]) = (variable, default),
            None => {
                self.declared.push(variable);
                self.defaults.push(default);
            }
        }
    }

    pub(crate) fn set(&mut self, name: &str, value: String) {
        self.values.retain(|known, _| !names::same(known, name));
        self.values.insert(name.to_owned(), value);
    }

    /// What it has been set to, or else its default.
    pub(crate) fn value(&self, name: &str) -> Option<&str> {
        self.set_value(name).or_else(|| self.default_of(name))
    }

    pub(crate) fn default_of(&self, name: &str) -> Option<&str> {
        self.defaults[self.declared.iter().position(|variable| names::same(&variable.name, name))?].as_deref()
    }

    fn set_value(&self, name: &str) -> Option<&str> {
        let loosely = || self.values.iter().find(|(known, _)| names::same(known, name)).map(|(_, value)| value);
        self.values.get(name).or_else(loosely).map(String::as_str)
    }

    pub(super) fn check(&self) -> Result<()> {
        self.declared.iter().try_for_each(|variable| variable.check().map_err(|error| error.within(&*variable.name)))
    }

    fn read(&mut self, name: &str, written: &Value) -> Result<()> {
        if !written.is_object() {
            self.values.insert(name.to_owned(), text_of(written)?);
            return Ok(());
        }
        let mut variable = Variable { name: name.to_owned(), ..from_value(written)? };
        let value = std::mem::take(&mut variable.value);
        self.values
            .extend(variable.text_of(&value).map_err(|error| error.within("value"))?.map(|it| (name.to_owned(), it)));
        self.declare(variable);
        Ok(())
    }
}

impl<'de> Deserialize<'de> for Variables {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        via_value(deserializer, |value| {
            let (written, mut variables) = (from_value::<Map<String, Value>>(&value)?, Self::default());
            super::check_count("variables", written.len(), limits::VARIABLES)?;
            for (name, written) in written.iter().filter(|(name, _)| !is_annotation(name)) {
                variables.read(name, written).map_err(|error| error.within(&**name))?;
            }
            Ok(variables)
        })
    }
}

impl Serialize for Variables {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let with_value = |variable: &Variable| {
            let value = self.set_value(&variable.name).into();
            to_value(&Variable { value, ..variable.clone() })
        };
        let plain = self.values.iter().filter(|(name, _)| self.declaration(name).is_none());
        let declared = self.declared.iter().map(|variable| (&variable.name, with_value(variable)));
        serializer.collect_map(declared.chain(plain.map(|(name, value)| (name, Value::from(&**value)))))
    }
}

impl JsonSchema for Variables {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Variables".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let (sample, declaration) =
            (json_schema!({ "type": ["string", "number", "boolean", "array"] }), generator.subschema_for::<Variable>());
        json_schema!({ "type": "object", "additionalProperties": { "anyOf": [sample, declaration] } })
    }
}
