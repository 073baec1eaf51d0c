//! Gradient and picture fills, in CSS's notation.

use std::path::PathBuf;

use glam::Vec2;

use super::css::{CssValue, number_with, split_outside_brackets, words};
use crate::input::names;
use crate::{Color, Error, Result, limits};

/// What fills the letters in place of one colour. Each spans the box of the style's `fill_scope`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fill {
    /// `degrees` as in CSS: 0 runs upwards and 90 to the right.
    Linear { degrees: f32, stops: Vec<GradientStop> },
    /// A linear gradient to a corner, whose angle follows the box's shape. Each of `x` and `y` is −1 or 1, y down.
    ToCorner { corner: Vec2, stops: Vec<GradientStop> },
    /// Out to the farthest corner, from a `center` given in fractions of the box.
    Radial { center: Vec2, is_circle: bool, stops: Vec<GradientStop> },
    /// A picture that covers the box.
    Image(PathBuf),
}

/// A colour at a fraction of the way along a gradient. Offsets never fall, and may lie outside 0 … 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GradientStop {
    pub(crate) offset: f32,
    pub(crate) color: Color,
}

impl CssValue for Fill {
    const EXAMPLE: &'static str = "linear-gradient(90deg, gold, #ff4080)";

    fn parse(text: &str) -> Result<Self> {
        let Some((function, arguments)) = text.strip_suffix(')').and_then(|call| call.split_once('(')) else {
            return Err(Error::input(format!("`{text}` is not a gradient or a picture"))
                .with_help("write linear-gradient(…), radial-gradient(…) or url(picture.png); one colour is `color`"));
        };
        let parts = split_outside_brackets(arguments, |c| c == ',');
        match function.trim().to_lowercase().as_str() {
            "linear-gradient" => linear(&parts),
            "radial-gradient" => radial(&parts),
            "url" => Ok(Self::Image(arguments.trim().trim_matches(['"', '\'']).into())),
            other => Err(names::unknown("fill", other, ["linear-gradient", "radial-gradient", "url"])),
        }
    }
}

fn linear(parts: &[&str]) -> Result<Fill> {
    let first = parts.first().copied().unwrap_or_default();
    if let Some(sides) = first.strip_prefix("to ") {
        let corner = point(&words(sides))? * 2.0 - 1.0;
        let stops = stops(&parts[1..])?;
        return Ok(if corner.x * corner.y == 0.0 {
            Fill::Linear { degrees: corner.x.atan2(0.0 - corner.y).to_degrees().round(), stops }
        } else {
            Fill::ToCorner { corner: corner.signum(), stops }
        });
    }
    let units = [("deg", 1.0), ("turn", 360.0), ("grad", 0.9), ("rad", 1f32.to_degrees()), ("", 1.0)];
    match units.iter().find_map(|&(unit, degrees)| Some(number_with(first, unit)? % (360.0 / degrees) * degrees)) {
        Some(degrees) => Ok(Fill::Linear { degrees, stops: stops(&parts[1..])? }),
        None => Ok(Fill::Linear { degrees: 180.0, stops: stops(parts)? }),
    }
}

fn radial(parts: &[&str]) -> Result<Fill> {
    let first = words(parts.first().copied().unwrap_or_default());
    let has_shape = matches!(first.first(), Some(&("circle" | "ellipse")));
    let (center, skipped) = match first[usize::from(has_shape)..] {
        ["at", ref place @ ..] => (point(place)?, 1),
        [] if has_shape => (Vec2::splat(0.5), 1),
        _ if has_shape => {
            return Err(Error::input("a radial gradient takes a shape and a centre, but no size")
                .with_help("write it like \"radial-gradient(circle at 30% 40%, white, blue 80%)\""));
        }
        _ => (Vec2::splat(0.5), 0),
    };
    Ok(Fill::Radial { center, is_circle: first.first() == Some(&"circle"), stops: stops(&parts[skipped..])? })
}

/// A point of a box, in fractions, from keywords and percentages.
fn point(words: &[&str]) -> Result<Vec2> {
    let mut point = Vec2::splat(0.5);
    for (index, &word) in words.iter().enumerate() {
        match (word, percentage(word)) {
            ("left", _) => point.x = 0.0,
            ("right", _) => point.x = 1.0,
            ("top", _) => point.y = 0.0,
            ("bottom", _) => point.y = 1.0,
            ("center", _) => {}
            (_, Some(fraction)) if index < 2 => point[index] = fraction,
            _ => return Err(names::unknown("place", word, ["left", "right", "top", "bottom", "center", "50%"])),
        }
    }
    Ok(point)
}

fn percentage(word: &str) -> Option<f32> {
    number_with(word, "%").map(|percent| (percent / 100.0).clamp(-100.0, 100.0))
}

/// As in CSS: the ends default to 0 and 1, and stops without a place are spread between their neighbours.
fn stops(parts: &[&str]) -> Result<Vec<GradientStop>> {
    let mut written: Vec<(Color, Option<f32>)> = Vec::new();
    for part in parts {
        let words = words(part);
        let Some((color, places)) = words.split_first() else { continue };
        let color = color.parse()?;
        if places.is_empty() {
            written.push((color, None));
        }
        for place in places {
            let offset = percentage(place).or((*place == "0").then_some(0.0));
            written.push((color, Some(offset.ok_or_else(|| Error::input(format!("`{place}` is not a percentage")))?)));
        }
    }
    if !(2..=limits::STYLE_LIST).contains(&written.len()) {
        return Err(Error::input(format!("a gradient has 2 to {} colours", limits::STYLE_LIST)));
    }
    let last = written.len() - 1;
    let mut stops = vec![GradientStop { offset: written[0].1.unwrap_or(0.0), color: written[0].0 }];
    for index in 1..=last {
        let before = stops[index - 1].offset;
        let placed = (index..last).find(|&next| written[next].1.is_some()).unwrap_or(last);
        let goal = written[placed].1.unwrap_or(1.0).max(before);
        let offset = before + (goal - before) / (placed - index + 1) as f32;
        stops.push(GradientStop { offset, color: written[index].0 });
    }
    Ok(stops)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn angle_and_offsets(text: &str) -> (f32, Vec<f32>) {
        let Fill::Linear { degrees, stops } = Fill::parse(text).unwrap() else { panic!("{text}") };
        (degrees, stops.iter().map(|stop| stop.offset).collect())
    }

    #[test]
    fn linear_gradients_read_as_in_css() {
        assert_eq!(angle_and_offsets("linear-gradient(red, blue)"), (180.0, vec![0.0, 1.0]));
        assert_eq!(angle_and_offsets("linear-gradient(to right, red, tan, blue)"), (90.0, vec![0.0, 0.5, 1.0]));
        assert_eq!(angle_and_offsets("linear-gradient(to bottom, red, blue)").0, 180.0);
        assert_eq!(
            angle_and_offsets("linear-gradient(0.25turn, rgb(1, 2, 3) 25%, tan, red 75%, blue 10%)"),
            (90.0, vec![0.25, 0.5, 0.75, 0.75])
        );
    }

    #[test]
    fn a_radial_gradient_has_a_shape_and_a_centre() {
        let Ok(Fill::Radial { center, is_circle, .. }) = Fill::parse("radial-gradient(circle at 25% top, red, blue)")
        else {
            panic!()
        };
        assert_eq!((center, is_circle), (Vec2::new(0.25, 0.0), true));
    }

    #[test]
    fn wrong_fills_are_refused() {
        for text in
            ["red", "linear-gradient()", "linear-gradient(red)", "radial-gradient()", "conic-gradient(red, tan)"]
        {
            assert!(Fill::parse(text).is_err(), "{text}");
        }
    }
}
