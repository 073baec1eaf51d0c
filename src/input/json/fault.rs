//! Carrying an [`Error`] through serde, whose errors are only text.

use std::cell::Cell;
use std::fmt::{self, Display};

use serde::de::{self, Deserialize, Deserializer, Expected, Unexpected};
use serde_json::Value;

use crate::input::names;
use crate::{Error, Result};

thread_local! {
    /// Holds an error for the length of one call of [`relay`].
    static RELAYED: Cell<Option<Error>> = const { Cell::new(None) };
}

/// Makes a deserializer's error of ours. A [`Document`](super::Document) gets it back whole, with its steps.
pub(crate) fn relay<E: de::Error>(error: Error) -> E {
    RELAYED.set(Some(error.clone()));
    let relayed = E::custom(error);
    RELAYED.take();
    relayed
}

/// Implements `Deserialize` by looking at the plain value, as a type with several shapes must.
pub(crate) fn via_value<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    read: impl FnOnce(Value) -> Result<T>,
) -> Result<T, D::Error> {
    read(Value::deserialize(deserializer)?).map_err(relay)
}

pub(crate) fn repeated(name: &str) -> Error {
    Error::input(format!("`{name}` is given twice")).with_help("remove one of them")
}

/// The error of our deserializer.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub(super) struct Fault(#[from] pub(super) Error);

impl de::Error for Fault {
    fn custom<T: Display>(message: T) -> Self {
        Self(RELAYED.take().unwrap_or_else(|| split_help(&message.to_string())))
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        let expected = plain(&expected.to_string());
        let help = match found {
            Unexpected::Str(text) if text.trim().parse::<f64>().is_ok() && expected.contains("number") => {
                "write the number without quotes".to_owned()
            }
            _ => format!("write {expected}"),
        };
        Self(Error::input(format!("expected {expected}, but found {}", Found(found))).with_help(help))
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(length: usize, expected: &dyn Expected) -> Self {
        Self(Error::input(format!("this list cannot have {length} values")).with_help(format!("write {expected}")))
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self(names::unknown("value", name, known.iter().copied()))
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self(names::unknown("field", name, known.iter().copied()))
    }

    fn missing_field(name: &'static str) -> Self {
        Self(Error::input(format!("`{name}` is missing")).with_help(format!("add \"{name}\" to this object")))
    }

    fn duplicate_field(name: &'static str) -> Self {
        Self(repeated(name).within(name))
    }
}

/// Undoes [`Error`]'s `Display`, for one that was given to `de::Error::custom`. What is in backticks is the user's.
fn split_help(text: &str) -> Error {
    let is_ours = |at: &usize| text[..*at].matches('`').count().is_multiple_of(2);
    match text.match_indices("; ").map(|(at, _)| at).take(16).find(is_ours) {
        Some(at) => Error::input(&text[..at]).with_help(&text[at + 2..]),
        None => Error::input(text),
    }
}

/// What serde expects, in words that need no Rust.
fn plain(expected: &str) -> String {
    match expected {
        "f32" | "f64" => "a number",
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65535",
        "u32" => "a whole number from 0 to 4294967295",
        "u64" | "usize" => "a whole number, 0 or more",
        "i8" | "i16" | "i32" | "i64" | "isize" => "a whole number",
        "a boolean" => "true or false",
        "a string" | "path string" => "text in quotes",
        "a sequence" => "a list in [ ]",
        "a map" => "an object in { }",
        _ if expected.starts_with("struct ") => "an object in { }",
        _ => expected,
    }
    .to_owned()
}

struct Found<'a>(Unexpected<'a>);

impl Display for Found<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Unexpected::Bool(value) => write!(f, "{value}"),
            Unexpected::Unsigned(value) => write!(f, "{value}"),
            Unexpected::Signed(value) => write!(f, "{value}"),
            Unexpected::Float(value) => write!(f, "{value:?}"),
            Unexpected::Str(text) => write!(f, "the text \"{text:.60}\""),
            Unexpected::Unit => f.write_str("null"),
            Unexpected::Seq => f.write_str("a list"),
            Unexpected::Map => f.write_str("an object"),
            other => other.fmt(f),
        }
    }
}
