//! Colours: linear light inside, sRGB at the edges.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use glam::Vec4;
use palette::encoding::FromLinear;
use palette::stimulus::IntoStimulus;
use palette::{LinSrgba, Srgba};
use serde::de::{self, Deserialize, Deserializer};
use serde::{Serialize, Serializer};

use crate::{Error, Result};

/// A colour in linear light with straight alpha, where 1 is full.
///
/// ```
/// let grey: kinetype::Color = "#808080".parse()?;
/// assert!((grey.r - 0.2159).abs() < 1e-4);
/// # Ok::<(), kinetype::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Alpha: 0 is transparent.
    pub a: f32,
}

impl Color {
    /// Opaque white.
    pub const WHITE: Self = Self::linear(1.0, 1.0, 1.0, 1.0);
    /// Opaque black.
    pub const BLACK: Self = Self::linear(0.0, 0.0, 0.0, 1.0);
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::linear(0.0, 0.0, 0.0, 0.0);

    /// From linear-light components. Parse a CSS string for sRGB.
    pub const fn linear(r: f32, g: f32, b: f32, a: f32) -> Self {
        Self { r, g, b, a }
    }

    /// The linear-light components: red, green, blue, alpha.
    pub const fn to_array(self) -> [f32; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// The 8-bit sRGB components, with straight alpha, as a picture holds them.
    #[inline]
    pub fn to_srgb8(self) -> [u8; 4] {
        let [r, g, b, a] = Vec4::from(self).clamp(Vec4::ZERO, Vec4::ONE).to_array();
        let encoded = <palette::encoding::Srgb as FromLinear<f32, u8>>::from_linear;
        [encoded(r), encoded(g), encoded(b), a.into_stimulus()]
    }

    /// Whether black reads better on it than white does. The bound is APCA's: WCAG 2's puts black on strong reds and blues.
    pub(crate) fn is_light(self) -> bool {
        0.2126 * self.r + 0.7152 * self.g + 0.0722 * self.b > 0.36
    }

    /// From 8-bit sRGB with straight alpha.
    pub(crate) fn from_srgb8(pixel: [u8; 4]) -> Self {
        Self::from_srgb(pixel.map(|channel| f32::from(channel) / 255.0))
    }

    /// From sRGB components within 0 … 1.
    pub(crate) fn from_srgb([r, g, b, a]: [f32; 4]) -> Self {
        let linear: LinSrgba = Srgba::new(r, g, b, a).into_linear();
        Self::linear(linear.red, linear.green, linear.blue, linear.alpha)
    }

    /// The sRGB components, held within 0 … 1.
    pub(crate) fn to_srgb(self) -> [f32; 4] {
        let [r, g, b, a] = Vec4::from(self).clamp(Vec4::ZERO, Vec4::ONE).to_array();
        Srgba::<f32>::from_linear(LinSrgba::new(r, g, b, a)).into()
    }

    /// The nearest `#rrggbb` or `#rrggbbaa`.
    pub(crate) fn to_hex(self) -> String {
        match self.to_srgb8() {
            [r, g, b, 255] => format!("#{r:02x}{g:02x}{b:02x}"),
            [r, g, b, a] => format!("#{r:02x}{g:02x}{b:02x}{a:02x}"),
        }
    }

    /// [`to_hex`](Self::to_hex), if that loses nothing.
    pub(crate) fn to_exact_hex(self) -> Option<String> {
        Some(self.to_hex()).filter(|hex| hex.parse::<Self>().is_ok_and(|parsed| parsed == self))
    }

    /// From the numbers of a file: three or four, in linear light.
    pub(crate) fn from_components(components: &[f32]) -> Result<Self> {
        // Above 1 is allowed, to brighten. Far above, someone has written 8-bit sRGB.
        const BRIGHTEST: f32 = 16.0;
        let color = match *components {
            [r, g, b] => Self::linear(r, g, b, 1.0),
            [r, g, b, a] => Self::linear(r, g, b, a),
            _ => {
                return Err(Error::input(format!("a colour has 3 or 4 numbers, not {}", components.len()))
                    .with_help("write [r, g, b], [r, g, b, a] or a CSS colour such as \"#ff8000\""));
            }
        };
        if components.iter().all(|component| component.abs() <= BRIGHTEST) {
            return Ok(color);
        }
        Err(Error::input("a colour's numbers are in linear light, where 1 is full, not 255")
            .with_help(format!("for 8-bit sRGB write \"rgb({}, {}, {})\"", color.r, color.g, color.b)))
    }
}

impl From<Color> for Vec4 {
    fn from(color: Color) -> Self {
        Self::from_array(color.to_array())
    }
}

impl From<Vec4> for Color {
    fn from(v: Vec4) -> Self {
        Self::linear(v.x, v.y, v.z, v.w)
    }
}

impl FromStr for Color {
    type Err = Error;

    /// Parses any CSS colour, `contrast-color()` too.
    fn from_str(css: &str) -> Result<Self> {
        let parsed = with_contrasts(css).and_then(|css| csscolorparser::parse(&css).ok()).map(|color| color.to_array());
        match parsed.filter(|srgb| srgb.iter().all(|component| component.is_finite())) {
            Some(srgb) => Ok(Self::from_srgb(srgb.map(|component| component.clamp(0.0, 1.0)))),
            None => Err(Error::input(format!("`{css}` is not a colour"))
                .with_help("write a CSS colour, such as #ff8000, #0008, orange or rgb(255 128 0)")),
        }
    }
}

/// `css` with black or white for each `contrast-color(…)`, which the parser lacks.
fn with_contrasts(css: &str) -> Option<Cow<'_, str>> {
    const FUNCTION: &str = "contrast-color(";
    const MOST: usize = 8;
    let mut css = Cow::from(css);
    for _ in 0..MOST {
        let Some(start) = css.rfind(FUNCTION) else { break };
        let (rest, mut depth) = (&css[start + FUNCTION.len()..], 1);
        let length = rest.find(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0
        })?;
        let is_light = Color::from_srgb(csscolorparser::parse(&rest[..length]).ok()?.to_array()).is_light();
        css = [&css[..start], if is_light { "black" } else { "white" }, &rest[length + 1..]].concat().into();
    }
    Some(css)
}

impl Serialize for Color {
    /// As hex where that loses nothing, and as linear numbers otherwise.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_exact_hex() {
            Some(hex) => serializer.serialize_str(&hex),
            None => self.to_array().serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct CssOrNumbers;

        impl<'de> de::Visitor<'de> for CssOrNumbers {
            type Value = Color;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a CSS colour such as \"#ff8000\", or [r, g, b, a] in linear light")
            }

            fn visit_str<E: de::Error>(self, css: &str) -> Result<Color, E> {
                css.parse().map_err(E::custom)
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, seq: A) -> Result<Color, A::Error> {
                let components = Vec::<f32>::deserialize(de::value::SeqAccessDeserializer::new(seq))?;
                Color::from_components(&components).map_err(de::Error::custom)
            }
        }

        deserializer.deserialize_any(CssOrNumbers)
    }
}

impl schemars::JsonSchema for Color {
    fn schema_name() -> Cow<'static, str> {
        "Color".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "A CSS colour (sRGB), or [r, g, b] or [r, g, b, a] in linear light, where 1 is full.",
            "anyOf": [
                { "type": "string" },
                { "type": "array", "items": { "type": "number" }, "minItems": 3, "maxItems": 4 }
            ]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_8_bit_value_survives_linear_light() {
        for value in 0..=255u8 {
            let color: Color = format!("#{value:02x}0000{value:02x}").parse().unwrap();
            assert_eq!(color.to_srgb8(), [value, 0, 0, value]);
        }
    }

    #[test]
    fn saving_loses_nothing() {
        for json in ["\"#ff8000\"", "\"#0000ffcc\"", "[0.25,2.0,0.0,0.3]"] {
            assert_eq!(serde_json::to_string(&serde_json::from_str::<Color>(json).unwrap()).unwrap(), json);
        }
    }

    #[test]
    fn eight_bit_numbers_are_refused_with_the_css_to_write() {
        let error = serde_json::from_str::<Color>("[255, 0, 0]").unwrap_err();
        assert!(error.to_string().contains("rgb(255, 0, 0)"), "{error}");
    }
}
