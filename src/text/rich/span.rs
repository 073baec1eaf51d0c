//! A stretch of text with one format.

use std::sync::Arc;

use crate::input::check_range;
use crate::{Color, Error, Place, Result, limits};

/// How a stretch of text departs from its style.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::text) struct SpanFormat {
    pub(in crate::text) bold: bool,
    pub(in crate::text) italic: bool,
    pub(in crate::text) underline: bool,
    pub(in crate::text) color: Option<Color>,
    pub(in crate::text) size: SpanSize,
    pub(in crate::text) font: Option<SpanFont>,
    /// A factor on the pace of the reveal.
    pub(in crate::text) speed: f32,
}

impl SpanFormat {
    pub(in crate::text) const PLAIN: Self = Self {
        bold: false,
        italic: false,
        underline: false,
        color: None,
        size: SpanSize::Factor(1.0),
        font: None,
        speed: 1.0,
    };

    pub(super) fn check(&self) -> Result<()> {
        check_range("speed", self.speed, 0.001..=1000.0)?;
        match self.size {
            SpanSize::Px(px) => check_range("size", px, 0.1..=limits::FONT_SIZE),
            SpanSize::Factor(factor) => check_range("size", factor * 100.0, 1.0..=10_000.0)
                .map_err(|error| error.with_help("use 1% to 10000% of the style's size")),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::text) enum SpanSize {
    Px(f32),
    /// A multiple of the style's size.
    Factor(f32),
}

/// A font's file or family, and where markup named it.
#[derive(Clone, Debug)]
pub(in crate::text) struct SpanFont {
    pub(in crate::text) name: Arc<str>,
    pub(in crate::text) place: Option<Place>,
}

impl SpanFont {
    /// Points `error` at the tag that named the font.
    pub(in crate::text) fn locate(&self, error: Error) -> Error {
        match &self.place {
            Some(place) => error.at(place.clone()),
            None => error,
        }
    }
}

impl PartialEq for SpanFont {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// A piece of a [`RichText`](crate::RichText), with what markup's tags would say of it.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Span {
    pub(super) text: String,
    pub(super) format: SpanFormat,
    pub(super) pause: f64,
    pub(super) presets: Vec<String>,
    pub(super) ruby: Option<String>,
}

impl Span {
    /// Literal text in the style of the whole.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), format: SpanFormat::PLAIN, pause: 0.0, presets: Vec::new(), ruby: None }
    }

    /// Makes it bold, as `<b>` does.
    pub fn bold(mut self) -> Self {
        self.format.bold = true;
        self
    }

    /// Makes it italic, as `<i>` does.
    pub fn italic(mut self) -> Self {
        self.format.italic = true;
        self
    }

    /// Underlines it, as `<u>` does.
    pub fn underline(mut self) -> Self {
        self.format.underline = true;
        self
    }

    /// Sets its colour.
    pub fn color(mut self, color: Color) -> Self {
        self.format.color = Some(color);
        self
    }

    /// Sets its em size in px.
    pub fn font_size(mut self, font_size: f32) -> Self {
        self.format.size = SpanSize::Px(font_size);
        self
    }

    /// Sets its font, by file or family. The style's fonts become its fallbacks.
    pub fn font(mut self, file_or_family: impl Into<String>) -> Self {
        self.format.font = Some(SpanFont { name: file_or_family.into().into(), place: None });
        self
    }

    /// Sets a reading in small letters over it, as `<ruby=…>` does.
    pub fn ruby(mut self, reading: impl Into<String>) -> Self {
        self.ruby = Some(reading.into());
        self
    }

    /// Holds the reveal back for `seconds` before it.
    pub fn pause(mut self, seconds: f64) -> Self {
        self.pause = seconds;
        self
    }

    /// Reveals it `factor` times as fast.
    pub fn speed(mut self, factor: f32) -> Self {
        self.format.speed = factor;
        self
    }

    /// Animates it alone with a preset, named as in a tag: `"wave"` or `"wave:speed=2"`.
    pub fn preset(mut self, preset: impl Into<String>) -> Self {
        self.presets.push(preset.into());
        self
    }
}
