//! The `caret` option.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::css::{Css, CssValue, length, words};
use crate::input::json::{from_value, via_value};
use crate::input::names::is_any;
use crate::limits::STROKE_WIDTH;
use crate::{Color, Error, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum CaretShape {
    None,
    #[default]
    Bar,
    Block,
    Underscore,
}

/// The text cursor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Caret {
    pub(crate) shape: CaretShape,
    /// The px across a bar or a block, or of an underscore's thickness. Without it, by the font size.
    pub(crate) width: Option<f32>,
    /// Without one, the text's.
    pub(crate) color: Option<Color>,
}

impl CssValue for Caret {
    const EXAMPLE: &'static str = "bar 4px #0f0";

    fn parse(text: &str) -> Result<Self> {
        let mut caret = Self::default();
        for word in words(text) {
            let is = |names: &[&str]| names.contains(&word) || word.len() > 1 && is_any(word, names);
            match () {
                () if is(&["_", "underscore", "underline"]) => caret.shape = CaretShape::Underscore,
                () if is(&["█", "▌", "▮", "block"]) => caret.shape = CaretShape::Block,
                () if is(&["|", "bar", "auto", "true"]) => caret.shape = CaretShape::Bar,
                () if is(&["none", "false"]) => caret.shape = CaretShape::None,
                () if is(&["currentcolor"]) => caret.color = None,
                () if word.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '.' | '-')) => {
                    caret.width = Some(length(word, 0.0..=STROKE_WIDTH)?)
                }
                () => {
                    let unknown =
                        |_| Error::input(format!("`{word}` is not bar, block, underscore, a width or a colour"));
                    caret.color = Some(word.parse().map_err(unknown)?);
                }
            }
        }
        Ok(caret)
    }
}

/// A caret as it is written: as CSS, or as true or false.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct CaretOption(pub(crate) Css<Caret>);

impl<'de> Deserialize<'de> for CaretOption {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        via_value(deserializer, |value| match value {
            Value::Bool(is_on) => Css::parse(if is_on { "bar" } else { "none" }).map(Self),
            value => from_value(&value).map(Self),
        })
    }
}

impl JsonSchema for CaretOption {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Caret".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "boolean", "number"], "examples": [Caret::EXAMPLE] })
    }
}
