//! The values of the styles that give letters depth.

use super::css::{CssValue, length, number_with, words};
use super::dimension::Dimension;
use crate::limits::{BEVEL, LENGTH};
use crate::{Color, Error, Result};

/// Letters drawn out along a line: an extrusion, or a long shadow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extension {
    /// In px.
    pub(crate) length: f32,
    /// In degrees clockwise from rightwards.
    pub(crate) angle: f32,
    pub(crate) color: Option<Color>,
}

impl Extension {
    pub(crate) const NONE: Self = Self { length: 0.0, angle: 45.0, color: None };
}

impl CssValue for Extension {
    const EXAMPLE: &'static str = "40px 45deg #654";

    fn parse(text: &str) -> Result<Self> {
        if text == "none" {
            return Ok(Self::NONE);
        }
        let (length, angle, rest) = length_and_angle(text, LENGTH)?;
        let color = match rest[..] {
            [] => None,
            [color] => Some(color.parse()?),
            _ => return Err(Error::input(format!("`{text}` has more than a length, an angle and one colour"))),
        };
        Ok(Self { length, angle: angle.unwrap_or(Self::NONE.angle), color })
    }
}

/// A lit slope along the inside of the outline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bevel {
    /// In px.
    pub(crate) width: f32,
    /// The way that the light travels, in degrees clockwise from rightwards.
    pub(crate) light_angle: f32,
    /// Whether its slope is straight, and not round.
    pub(crate) is_chiseled: bool,
    pub(crate) is_metal: bool,
}

impl Bevel {
    pub(crate) const NONE: Self = Self { width: 0.0, light_angle: 65.0, is_chiseled: false, is_metal: false };
}

impl CssValue for Bevel {
    const EXAMPLE: &'static str = "6px 65deg round metal";

    fn parse(text: &str) -> Result<Self> {
        if text == "none" {
            return Ok(Self::NONE);
        }
        let (width, angle, rest) = length_and_angle(text, BEVEL)?;
        let mut bevel = Self { width, light_angle: angle.unwrap_or(Self::NONE.light_angle), ..Self::NONE };
        for word in rest {
            match &*word.to_ascii_lowercase() {
                shape @ ("round" | "chisel") => bevel.is_chiseled = shape == "chisel",
                finish @ ("gloss" | "metal") => bevel.is_metal = finish == "metal",
                _ => {
                    return Err(Error::input(format!("`{word}` is not a bevel's shape or finish"))
                        .with_help("use round or chisel, and gloss or metal; its colour is the fill's"));
                }
            }
        }
        Ok(bevel)
    }
}

/// The one length in `text`, of up to `most` px, its angle in degrees if it has one, and its other words.
fn length_and_angle(text: &str, most: f32) -> Result<(f32, Option<f32>, Vec<&str>)> {
    let is_number = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '-' | '+' | '.'));
    let (numbers, rest): (Vec<&str>, Vec<&str>) = words(text).into_iter().partition(is_number);
    let degrees = |word: &str| {
        let of_turn = || Some(Dimension::angle(word).filter(|_| !word.ends_with('%'))?.fraction() * 360.0);
        number_with(word, "deg").or_else(|| number_with(word, "")).or_else(of_turn).map(|degrees| degrees % 360.0)
    };
    let has_angle_unit = |word: &str| number_with(word, "").is_none() && degrees(word).is_some();
    let (size, angle) = match numbers[..] {
        [size] => (size, None),
        [angle, size] if has_angle_unit(angle) => (size, Some(angle)),
        [size, angle] => (size, Some(angle)),
        _ => return Err(Error::input(format!("`{text}` needs one length, and may have one angle"))),
    };
    let angle = angle.map(|word| degrees(word).ok_or_else(|| Error::input(format!("`{word}` is not an angle"))));
    Ok((length(size, 0.0..=most)?, angle.transpose()?, rest))
}
