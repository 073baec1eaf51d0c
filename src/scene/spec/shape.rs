//! Bars, plates and logos, as a scene file gives them.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::is_default;
use crate::Result;
use crate::input::check_range;
use crate::input::json::{from_value, via_value};
use crate::limits::LENGTH;
use crate::text::style::{Css, Padding};

/// A width and a height in px, either of which may be left to follow from something else.
type Sides = [Option<f32>; 2];

fn check_sides(sides: Sides) -> Result<()> {
    sides.into_iter().flatten().try_for_each(|side| check_range("size", side, 0.0..=LENGTH))
}

/// A bar or a plate, painted by the layer's style.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RectSpec {
    /// Width and height in px. With `around`, a side that is null follows those layers.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) size: Sides,
    /// The id or ids of the layers that it lies around.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "one_or_more")]
    #[schemars(extend("type" = ["string", "array"]))]
    pub(crate) around: Vec<String>,
    /// Px between those layers and its edges: one number, or [x, y].
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) padding: Option<Css<Padding>>,
    /// The radius of its corners in px.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) radius: f32,
}

impl RectSpec {
    /// Reads the object, or a bare `[width, height]`.
    pub(super) fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Self>, D::Error> {
        via_value(deserializer, |value| match &value {
            Value::Array(_) => from_value(&value).map(|size| Some(Self { size, ..Self::default() })),
            object => from_value(object),
        })
    }

    pub(super) fn check(&self) -> Result<()> {
        check_sides(self.size)?;
        check_range("radius", self.radius, 0.0..=LENGTH)?;
        if self.around.is_empty() && self.size.contains(&None) {
            return Err(crate::Error::input("this rect has no size")
                .with_help("give it \"size\": [width, height], or \"around\" with the ids of other layers"));
        }
        Ok(())
    }
}

fn one_or_more<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    via_value(deserializer, |value| match &value {
        Value::String(id) => Ok(vec![id.clone()]),
        list => from_value(list),
    })
}

/// A logo or a photo.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ImageSpec {
    /// A PNG, JPEG or WebP file. It may hold {variables}.
    pub(crate) path: String,
    /// The box in px that it is fitted into. A side that is null follows the picture's shape.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) size: Sides,
    /// The radius of its corners in px.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) radius: f32,
}

impl ImageSpec {
    /// Reads the object, or a bare path.
    pub(super) fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Self>, D::Error> {
        via_value(deserializer, |value| match &value {
            Value::String(path) => Ok(Some(Self { path: path.clone(), ..Self::default() })),
            object => from_value(object),
        })
    }

    pub(super) fn check(&self) -> Result<()> {
        check_sides(self.size)?;
        check_range("radius", self.radius, 0.0..=LENGTH)
    }
}
