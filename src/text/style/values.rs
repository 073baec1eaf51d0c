//! The small values of a style: shadows, strokes, sizes and font settings.

use std::fmt;

use glam::Vec2;

use super::css::{CssValue, length, number_with, words};
use crate::limits::{BLUR, LENGTH, STROKE_WIDTH};
use crate::{Color, Error, Result};

/// A font's file or family.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct FontName(pub(crate) String);

impl CssValue for FontName {
    const EXAMPLE: &'static str = "Noto Sans";
    // A variable font's file is often named like `Inter[opsz,wght].ttf`.
    const SPLITS_AT_COMMAS: bool = false;

    fn parse(text: &str) -> Result<Self> {
        Ok(Self(text.to_owned()))
    }
}

impl fmt::Display for FontName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// An OpenType feature or a variable font's axis, with its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FontSetting {
    pub(crate) tag: [u8; 4],
    pub(crate) value: f32,
}

impl FontSetting {
    /// The tag as people write it, without the spaces that fill it.
    pub(crate) fn name(&self) -> String {
        String::from_utf8_lossy(&self.tag).trim_end().to_owned()
    }
}

impl CssValue for FontSetting {
    const EXAMPLE: &'static str = "liga=1";

    /// Takes `tag=value`, CSS's `"tag" value`, and HarfBuzz's `tag`, `+tag` and `-tag`.
    fn parse(text: &str) -> Result<Self> {
        let quoted = text.strip_prefix(['"', '\'']).and_then(|rest| rest.split_once(['"', '\'']));
        let (name, value) = quoted.or_else(|| text.split_once(['=', ' '])).unwrap_or((text, ""));
        let name = name.trim_matches(['+', '-', '"', '\'', ' ']);
        // A tag of fewer than four characters is filled with spaces.
        let is_tag = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let tag = <[u8; 4]>::try_from(format!("{name:4}").as_bytes()).ok().filter(|_| is_tag);
        let value = match value.trim_matches(['=', ' ']) {
            "" if !text.ends_with('=') => Some(if text.starts_with('-') { 0.0 } else { 1.0 }),
            "on" | "true" => Some(1.0),
            "off" | "false" => Some(0.0),
            number => number_with(number, ""),
        };
        tag.zip(value).map(|(tag, value)| Self { tag, value }).ok_or_else(|| {
            Error::input(format!("`{text}` is not a font setting"))
                .with_help("write a tag of up to four letters and a number, such as wdth=80 or liga=1")
        })
    }
}

/// The lengths in `text`, and the one colour that may stand before or after them. Where no colour means the text's,
/// it `takes_current`: CSS's `currentColor`.
fn lengths_and_color(text: &str, takes_current: bool) -> Result<(Vec<&str>, Option<Color>)> {
    let is_length = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '-' | '+' | '.'));
    let (lengths, colors): (Vec<&str>, Vec<&str>) = words(text).into_iter().partition(is_length);
    match colors[..] {
        [] => Ok((lengths, None)),
        [color] if takes_current && color.eq_ignore_ascii_case("currentcolor") => Ok((lengths, None)),
        [color] => Ok((lengths, Some(color.parse()?))),
        _ => Err(Error::input(format!("`{text}` has more than lengths and one colour"))),
    }
}

/// A stroke outside those before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stroke {
    /// Px beyond the stroke before it.
    pub(crate) width: f32,
    pub(crate) color: Color,
}

impl CssValue for Stroke {
    const EXAMPLE: &'static str = "4px white";

    fn parse(text: &str) -> Result<Self> {
        let (lengths, color) = lengths_and_color(text, false)?;
        let [width] = lengths[..] else { return Err(Error::input("a stroke is one width and a colour")) };
        Ok(Self { width: length(width, 0.0..=STROKE_WIDTH)?, color: color.unwrap_or(Color::BLACK) })
    }
}

/// SVG's `stroke-dasharray`: px of stroke and of gap by turns, of which there is an even number.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Dash(pub(crate) Vec<f64>);

impl CssValue for Dash {
    const EXAMPLE: &'static str = "24 12";

    fn parse(text: &str) -> Result<Self> {
        let spaced = text.replace(',', " ");
        let lengths = words(&spaced).into_iter().map(|word| length(word, 0.0..=LENGTH).map(f64::from));
        let lengths = lengths.collect::<Result<Vec<f64>>>()?;
        if lengths.iter().sum::<f64>() < 0.5 || lengths.len() > crate::limits::STYLE_LIST {
            return Err(Error::input("dashes are a few lengths that come to half a px or more"));
        }
        Ok(Self(lengths.repeat(1 + lengths.len() % 2)))
    }
}

/// CSS's `text-shadow`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shadow {
    /// Canvas px, y down.
    pub(crate) offset: Vec2,
    /// The blur's radius in px: twice the Gaussian's sigma.
    pub(crate) blur: f32,
    /// Without one, the text's.
    pub(crate) color: Option<Color>,
}

impl CssValue for Shadow {
    const EXAMPLE: &'static str = "4px 6px 12px #0008";

    fn parse(text: &str) -> Result<Self> {
        let (lengths, color) = lengths_and_color(text, true)?;
        let (x, y, blur) = match lengths[..] {
            [x, y] => (x, y, "0"),
            [x, y, blur] => (x, y, blur),
            _ => return Err(Error::input("a shadow is x, y, an optional blur and a colour")),
        };
        let offset = Vec2::new(length(x, -LENGTH..=LENGTH)?, length(y, -LENGTH..=LENGTH)?);
        Ok(Self { offset, blur: length(blur, 0.0..=BLUR)?, color })
    }
}

/// Light around the letters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Glow {
    /// In px, as a shadow's blur.
    pub(crate) radius: f32,
    /// Without one, the text's.
    pub(crate) color: Option<Color>,
}

impl CssValue for Glow {
    const EXAMPLE: &'static str = "24px #0ff";

    fn parse(text: &str) -> Result<Self> {
        let (lengths, color) = lengths_and_color(text, true)?;
        let [radius] = lengths[..] else { return Err(Error::input("a glow is one radius and a colour")) };
        Ok(Self { radius: length(radius, 0.0..=BLUR)?, color })
    }
}

/// Room on each side, in px: x to the left and right, y above and below.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Padding(pub(crate) Vec2);

impl CssValue for Padding {
    const EXAMPLE: &'static str = "12px 24px";

    /// An array is `[x, y]`, like every other pair in a file.
    fn join(mut elements: Vec<String>) -> String {
        elements.reverse();
        elements.join(" ")
    }

    /// In CSS's order: vertical, then horizontal.
    fn parse(text: &str) -> Result<Self> {
        let (vertical, horizontal) = match words(text)[..] {
            [both] => (both, both),
            [vertical, horizontal] => (vertical, horizontal),
            _ => return Err(Error::input("give one length, or a vertical and a horizontal one")),
        };
        Ok(Self(Vec2::new(length(horizontal, 0.0..=LENGTH)?, length(vertical, 0.0..=LENGTH)?)))
    }
}

/// A width and a height in px.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Size(pub(crate) Vec2);

impl CssValue for Size {
    const EXAMPLE: &'static str = "800x200";

    fn parse(text: &str) -> Result<Self> {
        let spaced = text.to_lowercase().replace("px", "").replace(['x', '×'], " ");
        let [width, height] = words(&spaced)[..] else {
            return Err(Error::input(format!("`{text}` is not a width and a height")));
        };
        Ok(Self(Vec2::new(length(width, 1.0..=LENGTH)?, length(height, 1.0..=LENGTH)?)))
    }
}

impl fmt::Display for Stroke {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}px{}", self.width, color_suffix(Some(self.color)))
    }
}

impl fmt::Display for Shadow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}px {}px {}px{}", self.offset.x, self.offset.y, self.blur, color_suffix(self.color))
    }
}

impl fmt::Display for Glow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}px{}", self.radius, color_suffix(self.color))
    }
}

impl fmt::Display for Padding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}px {}px", self.0.y, self.0.x)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.0.x, self.0.y)
    }
}

fn color_suffix(color: Option<Color>) -> String {
    color.map(|color| format!(" {}", color.to_hex())).unwrap_or_default()
}
#[cfg(test)]
mod tests {
    use super::super::CssList;
    use super::*;

    #[test]
    fn shadows_read_as_in_css() {
        let shadows = CssList::<Shadow>::parse(vec!["4px -6px 12px rgb(0, 0, 0), white 1 2".into()]).unwrap();
        let soft = Shadow { offset: Vec2::new(4.0, -6.0), blur: 12.0, color: Some(Color::BLACK) };
        let hard = Shadow { offset: Vec2::new(1.0, 2.0), blur: 0.0, color: Some(Color::WHITE) };
        assert_eq!(*shadows, [soft, hard]);
        assert_eq!(Shadow::parse("1 2 currentColor").unwrap(), Shadow { color: None, ..hard });
    }

    #[test]
    fn wrong_shadows_are_refused() {
        for text in ["4px", "1 2 3 4 red", "1 2 -3 red", "1em 2em", "1 2 red blue", "1e999 0", "1 2 rde"] {
            assert!(Shadow::parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn font_settings_read_in_every_usual_spelling() {
        for (text, value) in [("liga", 1.0), ("-liga", 0.0), ("liga=2", 2.0), ("'liga' off", 0.0), ("liga = 3", 3.0)] {
            assert_eq!(FontSetting::parse(text).unwrap(), FontSetting { tag: *b"liga", value }, "{text}");
        }
        assert!(FontSetting::parse("weight=700").is_err());
    }

    #[test]
    fn padding_is_vertical_first_and_a_size_is_width_first() {
        assert_eq!(Padding::parse("12px 24px").unwrap().0, Vec2::new(24.0, 12.0));
        assert_eq!(Size::parse("800px x 200px").unwrap().0, Vec2::new(800.0, 200.0));
    }
}
