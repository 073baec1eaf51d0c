//! Bars, plates, shapes and logos, as a scene file gives them.

use std::path::Path;

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::deferred::allow_variables;
use super::{is_default, template};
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
#[schemars(transform = allow_variables)]
pub struct RectSpec {
    /// Width and height in px. A side that is null follows the layers that it lies around, or its stack.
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
    /// One of so many px.
    pub fn new(width: f32, height: f32) -> Self {
        Self { size: [Some(width), Some(height)], ..Self::default() }
    }

    /// One that lies around the layers with these `ids`, but for a side that is then set.
    pub fn around(ids: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { around: ids.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Sets the px between those layers and its edges.
    #[must_use]
    pub fn padding(self, x: f32, y: f32) -> Self {
        Self { padding: Some(Padding(Vec2::new(x, y)).into()), ..self }
    }

    /// Sets its width in px.
    #[must_use]
    pub fn width(self, width: f32) -> Self {
        Self { size: [Some(width), self.size[1]], ..self }
    }

    /// Sets its height in px.
    #[must_use]
    pub fn height(self, height: f32) -> Self {
        Self { size: [self.size[0], Some(height)], ..self }
    }

    /// Sets the radius of its corners in px.
    #[must_use]
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// What [`width`](Self::width) sets.
    pub fn get_width(&self) -> Option<f32> {
        self.size[0]
    }

    /// What [`height`](Self::height) sets.
    pub fn get_height(&self) -> Option<f32> {
        self.size[1]
    }

    /// What [`radius`](Self::radius) sets.
    pub fn get_radius(&self) -> f32 {
        self.radius
    }

    /// What [`around`](Self::around) sets.
    pub fn get_around(&self) -> &[String] {
        &self.around
    }

    /// What [`padding`](Self::padding) sets.
    pub fn get_padding(&self) -> Vec2 {
        self.padding.as_ref().map_or(Vec2::ZERO, |padding| padding.0)
    }

    /// Reads the object, or a bare `[width, height]`.
    pub(super) fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Self>, D::Error> {
        via_value(deserializer, |value| match &value {
            Value::Array(_) => from_value(&value).map(|size| Some(Self { size, ..Self::default() })),
            object => from_value(object),
        })
    }

    /// In a stack, it may leave its side `across` that open.
    pub(super) fn check(&self, across: Option<usize>) -> Result<()> {
        check_sides(self.size)?;
        check_range("radius", self.radius, 0.0..=LENGTH)?;
        self.get_padding().to_array().into_iter().try_for_each(|px| check_range("padding", px, 0.0..=LENGTH))?;
        if self.around.is_empty() && (0..2).any(|axis| self.size[axis].is_none() && across != Some(axis)) {
            return Err(crate::Error::input("this rect has no size")
                .with_help("give it \"size\": [width, height], or \"around\" with the ids of other layers"));
        }
        Ok(())
    }
}

pub(super) fn one_or_more<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    via_value(deserializer, |value| match &value {
        Value::String(id) => Ok(vec![id.clone()]),
        list => from_value(list),
    })
}

/// A logo or a photo.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(transform = allow_variables)]
pub struct ImageSpec {
    /// A PNG, JPEG, WebP or SVG file. It may hold {variables}.
    pub(crate) path: String,
    /// The box in px that it is fitted into. A side that is null follows the picture's shape.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) size: Sides,
    /// The radius of its corners in px.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) radius: f32,
}

impl ImageSpec {
    /// A PNG, JPEG, WebP or SVG file at its own size. With a width or a height, it is fitted within those and keeps its shape.
    pub fn new(path: impl AsRef<Path>) -> Self {
        Self::template(&template::escape(&path.as_ref().to_string_lossy()))
    }

    /// As [`new`](Self::new), where `{name}` is one of the scene's variables, and `{{` a brace.
    pub fn template(path: &str) -> Self {
        Self { path: path.to_owned(), ..Self::default() }
    }

    /// Its path, as a [`template`](Self::template).
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Sets its width in px.
    #[must_use]
    pub fn width(self, width: f32) -> Self {
        Self { size: [Some(width), self.size[1]], ..self }
    }

    /// Sets its height in px.
    #[must_use]
    pub fn height(self, height: f32) -> Self {
        Self { size: [self.size[0], Some(height)], ..self }
    }

    /// Sets the radius of its corners in px.
    #[must_use]
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// What [`width`](Self::width) sets.
    pub fn get_width(&self) -> Option<f32> {
        self.size[0]
    }

    /// What [`height`](Self::height) sets.
    pub fn get_height(&self) -> Option<f32> {
        self.size[1]
    }

    /// What [`radius`](Self::radius) sets.
    pub fn get_radius(&self) -> f32 {
        self.radius
    }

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

/// An outline, painted by the layer's style.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(transform = allow_variables)]
pub struct ShapeSpec {
    /// SVG path data, in px. With a stroke, one that is not closed is a line.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) path: Option<String>,
    /// An ellipse's width and height in px, in place of a path.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) ellipse: Option<[f32; 2]>,
    /// The box in px that it is fitted into. A side that is null follows its shape.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) size: Sides,
}

impl ShapeSpec {
    /// From SVG path data, in px.
    pub fn path(data: &str) -> Self {
        Self { path: Some(data.to_owned()), ..Self::default() }
    }

    /// An ellipse of so many px.
    pub fn ellipse(width: f32, height: f32) -> Self {
        Self { ellipse: Some([width, height]), ..Self::default() }
    }

    /// Fits it into a box of so many px, keeping its shape.
    #[must_use]
    pub fn size(self, width: f32, height: f32) -> Self {
        Self { size: [Some(width), Some(height)], ..self }
    }

    /// Reads the object, or bare path data.
    pub(super) fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Self>, D::Error> {
        via_value(deserializer, |value| match &value {
            Value::String(data) => Ok(Some(Self::path(data))),
            object => from_value(object),
        })
    }

    pub(super) fn check(&self) -> Result<()> {
        check_sides(self.size)?;
        self.ellipse.into_iter().flatten().try_for_each(|side| check_range("ellipse", side, 0.0..=LENGTH))?;
        if self.path.is_some() == self.ellipse.is_some() {
            return Err(crate::Error::input("a shape is either a path or an ellipse")
                .with_help("write \"M0 0 L100 0 L50 80 Z\", or { \"ellipse\": [width, height] }"));
        }
        Ok(())
    }
}
