//! Tab stops, as they are written.

use super::css::{CssValue, length, words};
use crate::input::names;
use crate::limits::LENGTH;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TabStop {
    /// Px from the start of the line.
    pub(crate) position: f32,
    pub(crate) align: TabAlign,
}

/// What of the text after a tab stands at the stop. In a right-to-left paragraph, the start is on the right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TabAlign {
    Start,
    Center,
    End,
    /// This separator, or else the end of the digits.
    Decimal(char),
}

impl CssValue for TabStop {
    const EXAMPLE: &'static str = "600px right";

    fn parse(text: &str) -> Result<Self> {
        let (position, align) = match words(text)[..] {
            [position] => (position, "left"),
            [align, position] if align.starts_with(char::is_alphabetic) => (position, align),
            [position, align] => (position, align),
            _ => return Err(Error::input("a tab stop is a length, and how the text lines up there")),
        };
        let choices = [
            ("left", TabAlign::Start),
            ("start", TabAlign::Start),
            ("center", TabAlign::Center),
            ("centre", TabAlign::Center),
            ("right", TabAlign::End),
            ("end", TabAlign::End),
            ("decimal", TabAlign::Decimal('.')),
            ("decimal-comma", TabAlign::Decimal(',')),
        ];
        Ok(Self { position: length(position, 0.0..=LENGTH)?, align: names::choose("alignment", align, choices)? })
    }
}
