//! A text with its formats, pauses and named spans.

use std::ops::Range;

use super::{Span, SpanFormat, markup};
use crate::input::check_range;
use crate::{Place, Result, limits};

/// Text whose parts may differ in font, size, colour and animation.
///
/// A string converts to one that is drawn exactly as typed.
///
/// ```
/// use kinetype::{RichText, Span};
///
/// let text = RichText::from("It is ").span(Span::new("so").bold().preset("wave")).span(Span::new(" cold"));
/// assert_eq!(text.as_str(), "It is so cold");
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RichText {
    text: String,
    /// Each format with the byte at which it ends. They cover the text.
    pub(in crate::text) runs: Vec<(usize, SpanFormat)>,
    /// Seconds by which the reveal waits at a byte, in the text's order.
    pub(in crate::text) pauses: Vec<(usize, f64)>,
    /// The bytes that each tag encloses, in the order in which the tags open.
    pub(in crate::text) tags: Vec<(Range<usize>, Tag)>,
}

/// A tag that is not a format, such as `<wave>` or `<wave:speed=2>`.
#[derive(Clone, Debug)]
pub(crate) struct Tag {
    /// From markup, one of the known names, in its known spelling. From a [`Span`], it is unchecked.
    pub(crate) name: String,
    /// What follows the colon, or nothing.
    pub(crate) arguments: String,
    /// The opening tag, if it came from markup.
    pub(crate) place: Option<Place>,
}

impl PartialEq for Tag {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.arguments) == (&other.name, &other.arguments)
    }
}

impl RichText {
    /// An empty text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Parses `markup`, which errors call `source_name`. Besides the formats, the `tag_names` are tags.
    pub(crate) fn from_markup(markup: &str, source_name: &str, tag_names: &[&str]) -> Result<Self> {
        markup::parse(markup, source_name, tag_names)
    }

    /// Adds a span at the end.
    #[must_use]
    pub fn span(mut self, span: Span) -> Self {
        let start = self.text.len();
        if span.pause != 0.0 {
            self.pauses.push((start, span.pause));
        }
        self.push(&span.text, &span.format);
        for preset in &span.presets {
            let (name, arguments) = preset.split_once(':').unwrap_or((preset, ""));
            let tag = Tag { name: name.to_owned(), arguments: arguments.to_owned(), place: None };
            self.tags.push((start..self.text.len(), tag));
        }
        self
    }

    /// The text without its formats.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Replaces the name of each span's font, so that a path can be resolved against a folder.
    pub(crate) fn resolve_fonts(&mut self, mut resolve: impl FnMut(&str) -> Result<String>) -> Result<()> {
        for font in self.runs.iter_mut().filter_map(|(_, format)| format.font.as_mut()) {
            font.name = resolve(&font.name).map_err(|error| font.locate(error))?.into();
        }
        Ok(())
    }

    pub(in crate::text) fn push(&mut self, text: &str, format: &SpanFormat) {
        self.text.push_str(text);
        match self.runs.last_mut() {
            _ if text.is_empty() => {}
            Some((end, last)) if last == format => *end = self.text.len(),
            _ => self.runs.push((self.text.len(), format.clone())),
        }
    }

    /// Refuses a span's number that is out of range.
    pub(in crate::text) fn check(&self) -> Result<()> {
        self.pauses.iter().try_for_each(|&(_, seconds)| check_pause(seconds))?;
        self.runs.iter().try_for_each(|(_, format)| format.check())
    }
}

pub(super) fn check_pause(seconds: f64) -> Result<()> {
    check_range("pause", seconds, 0.0..=limits::SECONDS)
}

impl From<Span> for RichText {
    fn from(span: Span) -> Self {
        Self::new().span(span)
    }
}

impl From<String> for RichText {
    fn from(text: String) -> Self {
        Span::new(text).into()
    }
}

impl From<&str> for RichText {
    fn from(text: &str) -> Self {
        Span::new(text).into()
    }
}

impl FromIterator<Span> for RichText {
    fn from_iter<I: IntoIterator<Item = Span>>(spans: I) -> Self {
        spans.into_iter().fold(Self::new(), Self::span)
    }
}
