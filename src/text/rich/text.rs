//! A text with its formats, pauses and named spans.

use std::ops::Range;

use super::{Span, SpanFormat, markup};
use crate::input::check_range;
use crate::{Place, Result, limits};

pub(super) const RUBY_TAG: &str = "ruby";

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
    /// The bytes at which a dialogue waits.
    pub(in crate::text) waits: Vec<usize>,
    /// The bytes of each `<swap>`'s chosen alternative, and how many it has.
    pub(in crate::text) swaps: Vec<(Range<usize>, usize)>,
    /// The bytes that counters cover, in order and apart.
    tabular: Vec<Range<usize>>,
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
    /// Whether its arguments are a reading of its span. A scene may have a tag of its own by that name.
    pub(crate) is_ruby: bool,
}

impl PartialEq for Tag {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.arguments, self.is_ruby) == (&other.name, &other.arguments, other.is_ruby)
    }
}

impl RichText {
    /// An empty text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Parses `markup`, which errors call `source_name`. Besides the formats, the `tag_names` are tags.
    pub(crate) fn from_markup(markup: &str, source_name: &str, tag_names: &[&str]) -> Result<Self> {
        Self::from_markup_choosing(markup, source_name, tag_names, &[])
    }

    /// As [`from_markup`](Self::from_markup), where each `<swap>` shows its one of `choices`, or else its first.
    pub(crate) fn from_markup_choosing(
        markup: &str,
        source_name: &str,
        tag_names: &[&str],
        choices: &[usize],
    ) -> Result<Self> {
        markup::parse(markup, source_name, tag_names, choices)
    }

    /// Has tabular figures set: in all of it if it `is_all`, and else within the tags that `count`.
    pub(crate) fn set_tabular(&mut self, is_all: bool, mut counts: impl FnMut(&Tag) -> bool) {
        let tagged = self.tags.iter().filter(|(_, tag)| !is_all && counts(tag)).map(|(bytes, _)| bytes.clone());
        for bytes in is_all.then_some(0..self.text.len()).into_iter().chain(tagged) {
            match self.tabular.last_mut().filter(|last| bytes.start <= last.end) {
                Some(last) => last.end = last.end.max(bytes.end),
                None => self.tabular.push(bytes),
            }
        }
    }

    /// Without its waits and its swaps, which only markup can give.
    #[cfg(any(test, fuzzing))]
    pub(crate) fn without_choices(self) -> Self {
        Self { waits: Vec::new(), swaps: Vec::new(), ..self }
    }

    pub(in crate::text) fn is_tabular(&self, byte: usize) -> bool {
        self.tabular.get(self.tabular.partition_point(|bytes| bytes.end <= byte)).is_some_and(|it| it.start <= byte)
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
            let tag = Tag { name: name.to_owned(), arguments: arguments.to_owned(), place: None, is_ruby: false };
            self.tags.push((start..self.text.len(), tag));
        }
        if let Some(arguments) = span.ruby {
            let tag = Tag { name: RUBY_TAG.to_owned(), arguments, place: None, is_ruby: true };
            self.tags.push((start..self.text.len(), tag));
        }
        self
    }

    /// The text without its formats.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The bytes of each base, and the tag with its reading. They are in order, and do not overlap.
    pub(in crate::text) fn rubies(&self) -> impl Iterator<Item = &(Range<usize>, Tag)> {
        self.tags.iter().filter(|(_, tag)| tag.is_ruby)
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
