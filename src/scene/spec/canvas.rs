//! The canvas: its size, its background and its shutter.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use glam::Vec2;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::input::check_range;
use crate::input::json::{from_value, via_value};
use crate::{Color, Error, Result, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CanvasSize {
    Fixed(u32, u32),
    /// The smallest that holds the whole animation.
    Auto,
}

impl CanvasSize {
    /// The width and the height in px, if they are known before the layers are laid out.
    pub(crate) fn fixed(self) -> Option<Vec2> {
        match self {
            Self::Fixed(width, height) => Some(Vec2::new(width as f32, height as f32)),
            Self::Auto => None,
        }
    }

    pub(crate) fn check(self) -> Result<Self> {
        match self {
            Self::Fixed(width, height) if width.min(height) == 0 || width.max(height) > limits::CANVAS_SIDE => {
                Err(Error::input(format!("a canvas cannot be {width}x{height}"))
                    .with_help(format!("make each side 1 to {} px", limits::CANVAS_SIDE)))
            }
            _ => Ok(self),
        }
    }
}

impl Default for CanvasSize {
    fn default() -> Self {
        Self::Fixed(1920, 1080)
    }
}

impl FromStr for CanvasSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim().eq_ignore_ascii_case("auto") {
            return Ok(Self::Auto);
        }
        let sides = text.split_once(['x', 'X', '×']);
        match sides.map(|(width, height)| (width.trim().parse(), height.trim().parse())) {
            Some((Ok(width), Ok(height))) => Self::Fixed(width, height).check(),
            _ => Err(Error::input(format!("`{text}` is not a size")).with_help("write it like 1920x1080, or auto")),
        }
    }
}

impl Serialize for CanvasSize {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Fixed(width, height) => [width, height].serialize(serializer),
            Self::Auto => serializer.serialize_str("auto"),
        }
    }
}

impl<'de> Deserialize<'de> for CanvasSize {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        via_value(deserializer, |value| match &value {
            Value::String(text) => text.parse(),
            sides => from_value(sides).and_then(|[width, height]: [u32; 2]| Self::Fixed(width, height).check()),
        })
    }
}

impl JsonSchema for CanvasSize {
    fn schema_name() -> Cow<'static, str> {
        "CanvasSize".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [generator.subschema_for::<[u32; 2]>(), { "type": "string", "examples": ["auto"] }] })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Background {
    Color(Color),
    /// Covers the canvas.
    Picture(PathBuf),
}

impl Default for Background {
    fn default() -> Self {
        Self::Color(Color::TRANSPARENT)
    }
}

impl FromStr for Background {
    type Err = Error;

    /// Takes a CSS colour, or the path of a picture, bare or in `url(…)`.
    fn from_str(text: &str) -> Result<Self> {
        if let Some(path) = text.strip_prefix("url(").and_then(|rest| rest.strip_suffix(')')) {
            return Ok(Self::Picture(path.trim().trim_matches(['"', '\'']).into()));
        }
        let has_extension =
            Path::new(text).extension().is_some_and(|end| end.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic));
        text.parse().map(Self::Color).or_else(|error| has_extension.then(|| Self::Picture(text.into())).ok_or(error))
    }
}

impl Serialize for Background {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Color(color) => color.serialize(serializer),
            Self::Picture(path) => serializer.collect_str(&format_args!("url({})", path.display())),
        }
    }
}

impl<'de> Deserialize<'de> for Background {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        via_value(deserializer, |value| match &value {
            Value::String(text) => text.parse(),
            numbers => from_value(numbers).map(Self::Color),
        })
    }
}

/// How the shutter blurs what moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct MotionBlur {
    /// Degrees: 360 keeps the shutter open for the whole frame. It is centred on the frame's time.
    pub(crate) shutter: f32,
    /// The moments that are averaged.
    pub(crate) samples: u32,
}

impl Default for MotionBlur {
    fn default() -> Self {
        Self { shutter: 180.0, samples: 16 }
    }
}

impl MotionBlur {
    /// One sample, at the frame's own time.
    pub(crate) const NONE: Self = Self { shutter: 0.0, samples: 1 };

    pub(crate) fn check(self) -> Result<()> {
        check_range("shutter", self.shutter, 0.0..=720.0)?;
        check_range("samples", self.samples, 1..=limits::MOTION_BLUR_SAMPLES)
    }

    /// When each sample is taken, in frames from the frame's own time.
    pub(crate) fn offsets(self) -> impl Iterator<Item = f64> {
        let samples = if self.shutter > 0.0 { self.samples } else { 1 };
        (0..samples).map(move |k| ((f64::from(k) + 0.5) / f64::from(samples) - 0.5) * f64::from(self.shutter) / 360.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_background_is_a_colour_or_a_picture() {
        assert_eq!("rgb(0 0 0 / 1.0)".parse::<Background>().unwrap(), Background::Color(Color::BLACK));
        assert_eq!("sky.JPG".parse::<Background>().unwrap(), Background::Picture("sky.JPG".into()));
        assert_eq!("url('a b')".parse::<Background>().unwrap(), Background::Picture("a b".into()));
        assert!("blakc".parse::<Background>().is_err());
    }

    #[test]
    fn samples_are_centred_in_the_open_shutter() {
        let offsets: Vec<f64> = MotionBlur { shutter: 180.0, samples: 4 }.offsets().collect();
        assert_eq!(offsets, [-0.1875, -0.0625, 0.0625, 0.1875]);
    }
}
