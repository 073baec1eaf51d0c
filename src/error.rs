//! The one error type, and warnings.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::message::{Message, Term, message};

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Whose fault an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file, an option or a call is wrong, and the caller can mend it.
    Input,
    /// The machine or another program failed: a full disk, a closed pipe, ffmpeg.
    Io,
    /// The caller asked to stop.
    Cancelled,
}

/// What went wrong, where, and how to mend it.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: Message,
    help: Option<Message>,
    place: Option<Place>,
    field: Vec<Step>,
    /// The part of the field's text that is at fault.
    part: Option<Place>,
}

/// One step of the way from a document's root to a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Key(String),
    Index(usize),
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl Error {
    fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            help: None,
            place: None,
            field: Vec::new(),
            part: None,
        }))
    }

    /// An error in what the caller gave.
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message.into())
    }

    /// A failure of the machine or of another program.
    pub(crate) fn failure(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Io, message.into())
    }

    /// A failure to `action` ("write", "create the folder") at `path`.
    pub(crate) fn io(action: &str, path: &Path, cause: &std::io::Error) -> Self {
        use std::io::ErrorKind as Io;
        let error = Self::failure(format!("cannot {action} {}: {cause}", path.display()));
        match cause.kind() {
            Io::StorageFull | Io::QuotaExceeded => error.with_help("free some space, or write to another disk"),
            Io::PermissionDenied | Io::ReadOnlyFilesystem => {
                error.with_help("check the permissions, or choose another place")
            }
            Io::NotADirectory | Io::AlreadyExists | Io::IsADirectory => {
                error.with_help("something else has that name: choose another path")
            }
            _ => error,
        }
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "cancelled")
    }

    /// Adds the fix.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        self.with_help_message(help.into())
    }

    /// Adds a fix that names [`Term`]s.
    #[must_use]
    pub(crate) fn with_help_message(mut self, help: impl Into<Message>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Puts `context` ("row 3: ") before the message.
    #[must_use]
    pub(crate) fn prefixed(mut self, context: &str) -> Self {
        self.0.message = message![context, std::mem::take(&mut self.0.message)];
        self
    }

    /// The same error, with a front end's own `words` for each [`Term`] that it has them for.
    #[must_use]
    pub fn reworded(&self, words: impl Fn(&Term) -> Option<String>) -> Self {
        let (message, help) = (self.0.message.reworded(&words), self.0.help.as_ref().map(|help| help.reworded(&words)));
        Self(Box::new(Details { message, help, ..(*self.0).clone() }))
    }

    /// Points at a place in a file. The first place given stays, since it is the innermost.
    #[must_use]
    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place.get_or_insert(place);
        self
    }

    /// Says that the faulty value lies under `step`. Callers add their step as the error rises, and
    /// the document that was read turns the whole way into a [`Place`].
    #[must_use]
    pub(crate) fn within(mut self, step: impl Into<Step>) -> Self {
        self.0.field.insert(0, step.into());
        self
    }

    #[must_use]
    pub(crate) fn without_steps(mut self) -> Self {
        self.0.field.clear();
        self
    }

    /// Narrows the fault to the `bytes` of its field's value, which is `text`.
    #[must_use]
    pub(crate) fn in_string(mut self, text: &str, bytes: Range<usize>) -> Self {
        self.0.part = Some(Place::new("", text, bytes));
        self
    }

    /// The bytes of `field`, which is the faulty field as its file has it, that the fault was narrowed to.
    pub(crate) fn part_of(&self, field: &str) -> Option<Range<usize>> {
        let part = self.0.part.as_ref()?;
        let start = field.rfind(part.text())?;
        Some(start + part.span.start..start + part.span.end).filter(|bytes| !bytes.is_empty())
    }

    pub(crate) fn take_place(&mut self) -> Option<Place> {
        self.0.place.take()
    }

    pub(crate) fn steps(&self) -> &[Step] {
        &self.0.field
    }

    /// Whose fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What went wrong, without the place or the fix.
    pub fn message(&self) -> &str {
        self.0.message.as_str()
    }

    /// The fix, where one is known.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_ref().map(Message::as_str)
    }

    /// Where in a file the fault is.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The faulty field, such as `tracks[2].weight`.
    pub fn field(&self) -> Option<String> {
        self.0.field_path()
    }
}

impl Details {
    fn field_path(&self) -> Option<String> {
        let path: String = self
            .field
            .iter()
            .map(|step| match step {
                Step::Key(key) => format!(".{key}"),
                Step::Index(index) => format!("[{index}]"),
            })
            .collect();
        (!path.is_empty()).then(|| path.trim_start_matches('.').to_owned())
    }
}

impl fmt::Display for Details {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        } else if let Some(field) = self.field_path() {
            write!(f, "{field}: ")?;
        }
        f.write_str(self.message.as_str())?;
        match &self.help {
            Some(help) => write!(f, "; {}", help.as_str()),
            None => Ok(()),
        }
    }
}

/// A stretch of a text that the user wrote.
#[derive(Clone)]
pub struct Place {
    name: Arc<str>,
    text: Arc<str>,
    span: Range<usize>,
}

impl Place {
    /// `span` is in bytes of `text`, and is moved onto character boundaries inside it.
    pub(crate) fn new(name: impl Into<Arc<str>>, text: impl Into<Arc<str>>, span: Range<usize>) -> Self {
        let text = text.into();
        let start = text.floor_char_boundary(span.start);
        let span = start..text.ceil_char_boundary(span.end).max(start);
        Self { name: name.into(), text, span }
    }

    /// The file's path, or what else the text is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The stretch, in bytes of [`text`](Self::text).
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.text[..self.span.start].matches('\n').count() + 1
    }

    /// The column in code points, from 1.
    pub fn column(&self) -> usize {
        self.text[..self.span.start].chars().rev().take_while(|&c| c != '\n').count() + 1
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.name, self.line(), self.column())
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What a [`Warning`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarningKind {
    /// No font has a character, or its font leaves it blank.
    MissingGlyph,
    /// Text at rest runs off the canvas, or out of its box.
    CutOff,
    /// The input is valid, but probably not what was meant.
    LikelyMistake,
    /// The output will differ from what was asked for, or sits beside stale files.
    Output,
}

/// Something that the user should know, though the work goes on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    kind: WarningKind,
    message: Message,
}

impl Warning {
    /// `message` says what is wrong, and then the fix.
    pub(crate) fn new(kind: WarningKind, message: impl Into<Message>) -> Self {
        Self { kind, message: message.into() }
    }

    /// Puts `context` (`in layers[2], `) before the message. Formatting the two together would lose its [`Term`]s.
    pub(crate) fn prefixed(&self, context: &str) -> Self {
        Self::new(self.kind, message![context, self.message.clone()])
    }

    /// As an error, for a batch, where it spoils a row.
    pub(crate) fn to_error(&self) -> Error {
        Error::new(ErrorKind::Input, self.message.clone())
    }

    /// The same warning, with a front end's own `words` for each [`Term`] that it has them for.
    #[must_use]
    pub fn reworded(&self, words: impl Fn(&Term) -> Option<String>) -> Self {
        Self::new(self.kind, self.message.reworded(&words))
    }

    /// What it is about.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_has_the_place_the_fault_and_the_fix() {
        let place = Place::new("a.json", "{\n é: 3", 7..8);
        let error = Error::input("too heavy").with_help("use 1").at(place);
        assert_eq!(error.to_string(), "a.json:2:5: too heavy; use 1");
    }

    #[test]
    fn without_a_place_the_field_is_named() {
        let error = Error::input("too heavy").within("weight").within(2).within("tracks");
        assert_eq!(error.to_string(), "tracks[2].weight: too heavy");
    }
}
