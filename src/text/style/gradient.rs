//! Linear, radial and conic gradients, in CSS's notation.

use glam::Vec2;

use super::color_stops::{ColorStops, Interpolation};
use super::css::{number_with, split_outside_brackets, words};
use super::dimension::Dimension;
use crate::input::names;
use crate::{Error, Result};

pub(super) const FUNCTIONS: [&str; 6] = [
    "linear-gradient",
    "radial-gradient",
    "conic-gradient",
    "repeating-linear-gradient",
    "repeating-radial-gradient",
    "repeating-conic-gradient",
];
const EXTENTS: [(&str, Radii); 4] = [
    ("closest-side", Radii::Extent { is_farthest: false, is_corner: false }),
    ("farthest-side", Radii::Extent { is_farthest: true, is_corner: false }),
    ("closest-corner", Radii::Extent { is_farthest: false, is_corner: true }),
    ("farthest-corner", Radii::Extent { is_farthest: true, is_corner: true }),
];
const CENTER: [Dimension; 2] = [Dimension::of_fraction(0.5); 2];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GradientSpec {
    pub(crate) shape: GradientShape,
    pub(crate) stops: ColorStops,
    pub(crate) repeats: bool,
}

/// Angles are as in CSS: 0 is upwards and 90 to the right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GradientShape {
    Linear {
        degrees: f32,
    },
    /// A linear gradient whose angle follows the box's shape. Each of `x` and `y` is −1 or 1, y down.
    ToCorner {
        corner: Vec2,
    },
    Radial {
        center: [Dimension; 2],
        is_circle: bool,
        radii: Radii,
    },
    Conic {
        center: [Dimension; 2],
        from_degrees: f32,
    },
}

/// The size of a radial gradient's ending shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Radii {
    Extent { is_farthest: bool, is_corner: bool },
    Given([Dimension; 2]),
}

impl GradientSpec {
    /// `function` is one of [`FUNCTIONS`].
    pub(super) fn parse(function: &str, arguments: &str) -> Result<Self> {
        let arguments = arguments.to_lowercase();
        let parts = split_outside_brackets(&arguments, |c| c == ',');
        let kind = function.trim_start_matches("repeating-").trim_end_matches("-gradient");
        let is_keyword = |word: &str| {
            matches!(word, "to" | "in" | "at" | "from" | "circle" | "ellipse")
                || word.starts_with("closest")
                || word.starts_with("farthest")
        };
        let mut prelude = words(parts.first().unwrap_or(&""));
        let has_prelude = prelude.first().is_some_and(|first| {
            is_keyword(first)
                || if kind == "linear" { degrees(first).is_some() } else { Dimension::length(first).is_some() }
        });
        prelude.retain(|_| has_prelude);
        let interpolation = Interpolation::take(&mut prelude)?;
        let (shape, position): (_, fn(&str) -> _) = match kind {
            "linear" => (linear(&prelude)?, Dimension::length),
            "radial" => (radial(&prelude)?, Dimension::length),
            _ => (conic(&prelude)?, Dimension::angle),
        };
        let stops = ColorStops::parse(&parts[usize::from(has_prelude)..], interpolation, position)?;
        Ok(Self { shape, stops, repeats: function.starts_with("repeating") })
    }

    /// Multiplies its lengths that are in px.
    pub(crate) fn scale_px(&mut self, factor: f32) {
        let (center, radii): (&mut [_], &mut [_]) = match &mut self.shape {
            GradientShape::Radial { center, radii: Radii::Given(radii), .. } => (center, radii),
            GradientShape::Radial { center, .. } | GradientShape::Conic { center, .. } => (center, &mut []),
            GradientShape::Linear { .. } | GradientShape::ToCorner { .. } => (&mut [], &mut []),
        };
        center.iter_mut().chain(radii).chain(self.stops.positions_mut()).for_each(|length| length.scale_px(factor));
    }
}

fn refuse(words: &[&str], what: &str, example: &str) -> Error {
    Error::input(format!("`{}` is not {what}", words.join(" "))).with_help(format!("write it like \"{example}\""))
}

/// An angle, in degrees if it has no unit.
fn degrees(word: &str) -> Option<f32> {
    let units = [("deg", 1.0), ("turn", 360.0), ("grad", 0.9), ("rad", 1f32.to_degrees()), ("", 1.0)];
    let plain = units.iter().find_map(|&(unit, degrees)| Some(number_with(word, unit)? % (360.0 / degrees) * degrees));
    plain.or_else(|| Some(Dimension::angle(word).filter(|_| !word.contains('%'))?.fraction() * 360.0))
}

fn linear(words: &[&str]) -> Result<GradientShape> {
    let degrees = match words {
        [] => Some(180.0),
        ["to", sides @ ..] if !sides.is_empty() => {
            let corner = Vec2::from(position(sides)?.map(Dimension::fraction)) * 2.0 - 1.0;
            if corner.x * corner.y != 0.0 {
                return Ok(GradientShape::ToCorner { corner: corner.signum() });
            }
            Some(corner.x.atan2(0.0 - corner.y).to_degrees().round())
        }
        [angle] => degrees(angle),
        _ => None,
    };
    let refused = || refuse(words, "a direction", "linear-gradient(to right in oklab, gold, #ff4080)");
    Ok(GradientShape::Linear { degrees: degrees.ok_or_else(refused)? })
}

/// The words before `at`, and the position after it.
fn split_center<'a>(words: &'a [&'a str]) -> Result<(&'a [&'a str], [Dimension; 2])> {
    match words.iter().position(|word| *word == "at") {
        Some(at) => Ok((&words[..at], position(&words[at + 1..])?)),
        None => Ok((words, CENTER)),
    }
}

fn radial(words: &[&str]) -> Result<GradientShape> {
    let (words, center) = split_center(words)?;
    let (shapes, size): (Vec<&str>, Vec<&str>) = words.iter().partition(|word| matches!(**word, "circle" | "ellipse"));
    let is_positive = |radius: &Dimension| [1e-9, 1e9].iter().any(|length| radius.fraction_of(*length, 1.0) >= 0.0);
    let radii: Option<Vec<_>> = size.iter().map(|word| Dimension::length(word).filter(is_positive)).collect();
    let (is_circle, radii) = match (&shapes[..], &size[..], radii.as_deref()) {
        ([] | [_], [], _) => (shapes == ["circle"], EXTENTS[3].1),
        ([] | ["circle"], _, Some(&[radius])) if radius.fraction() == 0.0 => (true, Radii::Given([radius; 2])),
        ([] | ["ellipse"], _, Some(&[x, y])) => (false, Radii::Given([x, y])),
        ([] | [_], [extent], None) if extent.starts_with(char::is_alphabetic) => {
            (shapes == ["circle"], names::choose("extent", extent, EXTENTS)?)
        }
        _ => {
            return Err(Error::input(format!("`{}` is not a shape and a size", words.join(" "))).with_help(
                "give a circle one radius in px, an ellipse two radii, or either an extent such as closest-side",
            ));
        }
    };
    Ok(GradientShape::Radial { center, is_circle, radii })
}

fn conic(words: &[&str]) -> Result<GradientShape> {
    let (words, center) = split_center(words)?;
    let from = match words {
        [] => Some(0.0),
        ["from", angle] => degrees(angle),
        _ => None,
    };
    let refused = || refuse(words, "a starting angle", "conic-gradient(from 90deg at 30% 40%, gold, #ff4080)");
    Ok(GradientShape::Conic { center, from_degrees: from.ok_or_else(refused)? })
}

/// CSS's `<position>`: keywords and lengths, or two edges with an offset from each.
fn position(words: &[&str]) -> Result<[Dimension; 2]> {
    let (mut point, has_offsets) = (CENTER, words.len() == 4);
    for (index, group) in words.chunks(if has_offsets { 2 } else { 1 }).enumerate() {
        let offset = group.get(1).map_or(Some(Dimension::default()), |word| Dimension::length(word));
        match (group[0], offset, Dimension::length(group[0])) {
            ("left", Some(offset), _) => point[0] = offset,
            ("right", Some(offset), _) => point[0] = offset.mirrored(),
            ("top", Some(offset), _) => point[1] = offset,
            ("bottom", Some(offset), _) => point[1] = offset.mirrored(),
            ("center", ..) if !has_offsets => {}
            (_, _, Some(length)) if index < 2 && !has_offsets => point[index] = length,
            _ => {
                return Err(names::unknown(
                    "place",
                    &group.join(" "),
                    ["left", "right", "top", "bottom", "center", "50%"],
                ));
            }
        }
    }
    Ok(point)
}
