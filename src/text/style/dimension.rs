//! CSS's `<length-percentage>` and `<angle-percentage>`, with `calc()`.

use std::f32::consts::TAU;

use glam::{Vec3, Vec4};

use super::css::{number_with, words};
use crate::limits;

/// How deep brackets may nest.
const MAX_DEPTH: usize = 8;

/// A sum of a fraction of something, px and ems. An angle is a fraction of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Dimension(Vec3);

/// Each unit, and how many of it make a fraction of 1, a px or an em.
type Units = [(&'static str, Vec3, f32)];

const LENGTHS: &Units = &[("%", Vec3::X, 100.0), ("px", Vec3::Y, 1.0), ("pt", Vec3::Y, 0.75), ("em", Vec3::Z, 1.0)];
const ANGLES: &Units = &[
    ("%", Vec3::X, 100.0),
    ("deg", Vec3::X, 360.0),
    ("turn", Vec3::X, 1.0),
    ("grad", Vec3::X, 400.0),
    ("rad", Vec3::X, TAU),
];

impl Dimension {
    pub(super) const fn of_fraction(fraction: f32) -> Self {
        Self(Vec3::new(fraction, 0.0, 0.0))
    }

    pub(super) fn length(word: &str) -> Option<Self> {
        Self::parse(word, LENGTHS)
    }

    pub(super) fn angle(word: &str) -> Option<Self> {
        Self::parse(word, ANGLES)
    }

    fn parse(word: &str, units: &Units) -> Option<Self> {
        let limit = Vec3::new(100.0, limits::LENGTH, 1000.0);
        let value = if word == "0" { Vec4::ZERO } else { factor(word, units, 0)? };
        // A bare number, even 000, may be a colour in hex.
        let has_unit = word == "0" || (value.w == 0.0 && number_with(word, "").is_none());
        (has_unit && value.is_finite()).then(|| Self(value.truncate().clamp(-limit, limit)))
    }

    /// The same distance, measured from the other end.
    pub(super) fn mirrored(self) -> Self {
        Self(Vec3::X - self.0)
    }

    pub(crate) fn scale_px(&mut self, factor: f32) {
        self.0.y *= factor;
    }

    /// Its part that is a fraction.
    pub(super) fn fraction(self) -> f32 {
        self.0.x
    }

    /// Whether it is the same fraction of any length.
    pub(super) fn is_fraction(self) -> bool {
        self.0.y == 0.0 && self.0.z == 0.0
    }

    /// As a fraction of `length` px.
    pub(crate) fn fraction_of(self, length: f32, font_size: f32) -> f32 {
        self.0.x + (self.0.y + self.0.z * font_size) / length
    }
}

/// A number with a unit, or a sum in brackets. The result's `w` is its part without a unit.
fn factor(text: &str, units: &Units, depth: usize) -> Option<Vec4> {
    if let Some(inside) = text.strip_prefix("calc").unwrap_or(text).strip_prefix('(') {
        return sum(inside.strip_suffix(')').filter(|_| depth < MAX_DEPTH)?, units, depth + 1);
    }
    let with_unit = units.iter().find_map(|&(unit, axis, count)| Some(axis * (number_with(text, unit)? / count)));
    with_unit.map(|value| value.extend(0.0)).or_else(|| Some(Vec4::W * number_with(text, "")?))
}

fn sum(text: &str, units: &Units, depth: usize) -> Option<Vec4> {
    // CSS asks for spaces around + and -, but not around * and /.
    let spaced = text.replace('*', " * ").replace('/', " / ");
    let words = words(&spaced);
    let (first, rest) = words.split_first()?;
    let (mut total, mut term) = (Vec4::ZERO, factor(first, units, depth)?);
    for pair in rest.chunks(2) {
        let next = factor(pair.get(1)?, units, depth)?;
        let is_number = |value: Vec4| value.truncate() == Vec3::ZERO;
        match pair[0] {
            "+" => (total, term) = (total + term, next),
            "-" => (total, term) = (total + term, -next),
            "*" if is_number(next) => term *= next.w,
            "*" if is_number(term) => term = next * term.w,
            "/" if is_number(next) => term /= next.w,
            _ => return None,
        }
    }
    Some(total + term)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_sums_of_their_units() {
        for (word, px) in
            [("25%", 50.0), ("0", 0.0), ("-9pt", -12.0), ("1.5em", 30.0), ("calc(50% - 2*(1em + 10px)/4)", 85.0)]
        {
            let found = Dimension::length(word).unwrap().fraction_of(200.0, 20.0) * 200.0;
            assert!((found - px).abs() < 1e-4, "{word} is {found} px");
        }
        let deep = format!("calc{}1px{}", "(".repeat(99), ")".repeat(99));
        for word in [
            "5",
            "000",
            "1rem",
            "9deg",
            "calc()",
            "calc(1px +)",
            "calc(1px * 1px)",
            "calc(1px / 0)",
            "calc(1px + 1)",
            &deep,
        ] {
            assert_eq!(Dimension::length(word), None, "{word}");
        }
    }
}
