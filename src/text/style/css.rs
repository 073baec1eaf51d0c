//! Options that are written as CSS-like text, and are saved as they were written.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, RangeInclusive};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserialize, Deserializer};
use serde::{Serialize, Serializer};

use crate::{Error, Result, limits};

/// A value with a text form.
pub(crate) trait CssValue: Sized {
    /// A well-formed value, for messages.
    const EXAMPLE: &'static str;
    /// Whether a comma separates two of them in a list.
    const SPLITS_AT_COMMAS: bool = true;

    fn parse(text: &str) -> Result<Self>;

    /// The text that an array of `elements` stands for.
    fn join(elements: Vec<String>) -> String {
        elements.join(" ")
    }
}

/// A value and the text that it came from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Css<T> {
    text: String,
    value: T,
}

impl<T: CssValue> Css<T> {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let value = T::parse(text.trim()).map_err(|error| match error.help() {
            Some(_) => error,
            None => error.with_help(format!("write it like \"{}\"", T::EXAMPLE)),
        })?;
        Ok(Self { text: text.to_owned(), value })
    }
}

impl<T> Css<T> {
    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// With `change` made to its value. The text stays as it was written, so the result is only for drawing.
    pub(super) fn map(mut self, change: impl FnOnce(&mut T)) -> Self {
        change(&mut self.value);
        self
    }

    /// `text` must read as `value`.
    pub(super) fn new(text: String, value: T) -> Self {
        Self { text, value }
    }
}

impl<T: fmt::Display> From<T> for Css<T> {
    fn from(value: T) -> Self {
        Self { text: value.to_string(), value }
    }
}

impl<T: fmt::Display> FromIterator<T> for CssList<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut list = Self::default();
        values.into_iter().for_each(|value| list.push(value));
        list
    }
}

impl<T> Deref for Css<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// Any number of values, written as one text or as an array of texts.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CssList<T> {
    texts: Vec<String>,
    values: Vec<T>,
}

impl<T> Default for CssList<T> {
    fn default() -> Self {
        Self { texts: Vec::new(), values: Vec::new() }
    }
}

impl<T> CssList<T> {
    pub(super) fn texts(&self) -> &[String] {
        &self.texts
    }

    pub(crate) fn push(&mut self, value: T)
    where
        T: fmt::Display,
    {
        self.texts.push(value.to_string());
        self.values.push(value);
    }
}

impl<T: CssValue> CssList<T> {
    pub(super) fn push_text(&mut self, text: String) -> Result<()> {
        self.values.push(Css::parse(&text)?.value);
        self.texts.push(text);
        Ok(())
    }

    pub(crate) fn parse(texts: Vec<String>) -> Result<Self> {
        let mut values = Vec::new();
        for text in texts.iter().filter(|text| !T::SPLITS_AT_COMMAS || text.trim() != "none") {
            for part in split_outside_brackets(text, |c| T::SPLITS_AT_COMMAS && c == ',') {
                values.push(Css::parse(part)?.value);
            }
        }
        if values.len() > limits::STYLE_LIST {
            return Err(Error::input(format!("{} values are too many", values.len()))
                .with_help(format!("give at most {}", limits::STYLE_LIST)));
        }
        Ok(Self { texts, values })
    }
}

impl<T> Deref for CssList<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.values
    }
}

/// The trimmed, non-empty parts of `text` between separators that are not inside `(…)`.
pub(super) fn split_outside_brackets(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let mut depth = 0usize;
    let at_separator = |c: char| {
        match c {
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && is_separator(c)
    };
    text.split(at_separator).map(str::trim).filter(|part| !part.is_empty()).collect()
}

pub(super) fn words(text: &str) -> Vec<&str> {
    split_outside_brackets(text, char::is_whitespace)
}

/// The finite number in `word`, which ends in `unit`.
pub(super) fn number_with(word: &str, unit: &str) -> Option<f32> {
    let (digits, ending) = word.split_at_checked(word.len().checked_sub(unit.len())?)?;
    digits.trim().parse().ok().filter(|number: &f32| number.is_finite() && ending.eq_ignore_ascii_case(unit))
}

/// A length, with or without `px`.
pub(super) fn length(word: &str, range: RangeInclusive<f32>) -> Result<f32> {
    match number_with(word, "px").or_else(|| number_with(word, "")) {
        Some(px) if range.contains(&px) => Ok(px),
        Some(_) => Err(Error::input(format!("`{word}` is out of range")).with_help(format!(
            "use {} to {} px",
            range.start(),
            range.end()
        ))),
        None => Err(Error::input(format!("`{word}` is not a length in px"))),
    }
}

/// Reads a string or a number as one text, and an array as one text for each element.
struct Texts<T>(PhantomData<T>);

impl<'de, T: CssValue> de::Visitor<'de> for Texts<T> {
    type Value = Vec<String>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a string such as \"{}\"", T::EXAMPLE)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(vec![text.to_owned()])
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self::Value, E> {
        Ok(vec![number.to_string()])
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self::Value, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
        self.visit_f64(number as f64)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
        let mut texts = Vec::new();
        while let Some(element) = seq.next_element_seed(Self(PhantomData))? {
            texts.extend(element);
        }
        Ok(texts)
    }
}

impl<'de, T: CssValue> de::DeserializeSeed<'de> for Texts<T> {
    type Value = Vec<String>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de, T: CssValue> Deserialize<'de> for Css<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&T::join(deserializer.deserialize_any(Texts::<T>(PhantomData))?)).map_err(de::Error::custom)
    }
}

impl<'de, T: CssValue> Deserialize<'de> for CssList<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(deserializer.deserialize_any(Texts::<T>(PhantomData))?).map_err(de::Error::custom)
    }
}

impl<T> Serialize for Css<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.text.serialize(serializer)
    }
}

impl<T> Serialize for CssList<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.texts.serialize(serializer)
    }
}

impl<T: CssValue> JsonSchema for Css<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::EXAMPLE.into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "number", "array"], "items": { "type": "number" }, "examples": [T::EXAMPLE] })
    }
}

impl<T: CssValue> JsonSchema for CssList<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::EXAMPLE.into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "array"], "items": { "type": "string" }, "examples": [T::EXAMPLE] })
    }
}
