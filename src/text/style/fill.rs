//! Gradient and picture fills, in CSS's notation.

use std::path::PathBuf;

use super::css::CssValue;
use super::gradient::{FUNCTIONS, GradientSpec};
use crate::input::names;
use crate::{Error, Result};

/// What fills the letters in place of one colour. Each spans the box of the style's `fill_scope`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fill {
    Gradient(GradientSpec),
    /// A picture that covers the box.
    Image(PathBuf),
}

impl CssValue for Fill {
    const EXAMPLE: &'static str = "linear-gradient(90deg, gold, #ff4080)";

    fn parse(text: &str) -> Result<Self> {
        let Some((function, arguments)) = text.strip_suffix(')').and_then(|call| call.split_once('(')) else {
            return Err(Error::input(format!("`{text}` is not a gradient or a picture"))
                .with_help("write linear-gradient(…), radial-gradient(…) or url(picture.png); one colour is `color`"));
        };

        match function.trim().to_lowercase().as_str() {
            function if FUNCTIONS.contains(&function) => GradientSpec::parse(function, arguments).map(Self::Gradient),
            "url" => Ok(Self::Image(arguments.trim().trim_matches(['"', '\'']).into())),
            other => Err(names::unknown("fill", other, FUNCTIONS.into_iter().chain(["url"]))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::dimension::Dimension;
    use super::super::gradient::GradientShape;
    use super::*;

    fn angle_and_offsets(text: &str) -> (f32, Vec<f32>) {
        let Ok(Fill::Gradient(GradientSpec { shape: GradientShape::Linear { degrees }, stops, .. })) =
            Fill::parse(text)
        else {
            panic!("{text}")
        };
        (degrees, stops.offsets(200.0, 10.0))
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
        assert_eq!(angle_and_offsets("linear-gradient(45, 000 50px, 111, fff 15em)"), (45.0, vec![0.25, 0.5, 0.75]));
    }

    #[test]
    fn a_radial_gradient_has_a_shape_and_a_centre() {
        let Ok(Fill::Gradient(GradientSpec { shape: GradientShape::Radial { center, is_circle, .. }, .. })) =
            Fill::parse("radial-gradient(circle at 25% top, red, blue)")
        else {
            panic!()
        };
        assert_eq!((center, is_circle), ([0.25, 0.0].map(Dimension::of_fraction), true));
    }

    #[test]
    fn wrong_fills_are_refused() {
        for text in [
            "red",
            "linear-gradient()",
            "linear-gradient(red)",
            "radial-gradient()",
            "spiral-gradient(red, tan)",
            "linear-gradient(in, red, tan)",
            "linear-gradient(in oklba, red, tan)",
            "linear-gradient(in lab longer hue, red, tan)",
            "linear-gradient(red, 10%, 20%, tan)",
            "linear-gradient(red, tan, 20%)",
            "linear-gradient(9deg, 10%, red, tan)",
            "linear-gradient(to, red, tan)",
            "linear-gradient(red 9deg, tan)",
            "radial-gradient(circle 10%, red, tan)",
            "radial-gradient(ellipse 9px, red, tan)",
            "radial-gradient(-9px, red, tan)",
            "radial-gradient(farthest, red, tan)",
            "radial-gradient(circle ellipse, red, tan)",
            "conic-gradient(red 9px, tan)",
            "conic-gradient(from, red, tan)",
        ] {
            assert!(Fill::parse(text).is_err(), "{text}");
        }
    }
}
