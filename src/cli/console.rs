//! Results on standard output; errors, warnings and notes on standard error.

use std::fmt::{self, Display};
use std::io::{self, IsTerminal, Write};

use miette::{Diagnostic, GraphicalReportHandler, GraphicalTheme, LabeledSpan, NamedSource, SourceCode};

use super::words;
use crate::error::Step;
use crate::{Error, Place, Result, Warning};

/// A longer line, as in minified JSON, is not shown under its error.
const LONGEST_QUOTED_LINE: usize = 400;

/// Prints a listing. A reader that stops early, as `head` does, is no failure.
pub(super) fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(stdout_error(&cause)),
        _ => Ok(()),
    }
}

pub(super) fn stdout_error(cause: &io::Error) -> Error {
    Error::io("write to", "standard output".as_ref(), cause)
}

/// Prints one line on standard error.
pub(super) fn note(message: impl Display) {
    // A closed stream leaves nowhere to complain to.
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

pub(super) fn warnings(warnings: &[Warning]) {
    for warning in warnings {
        note(format_args!("warning: {}", warning.reworded(words::as_options)));
    }
}

pub(super) fn error(error: &Error) {
    let error = &error.reworded(words::as_options);
    let place = error.place().map(Place::to_string).or_else(|| option_at_fault(error));
    note(format_args!("error: {}{}", place.map_or(String::new(), |place| place + ": "), error.message()));
    if let Some(quote) = error.place().and_then(quote) {
        let _ = write!(io::stderr(), "{quote}");
    }
    if let Some(help) = error.help() {
        note(format_args!("  help: {help}"));
    }
}

/// Users' text must not be able to drive the terminal.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "?")
}

/// A faulty field that no file holds came from the option of its name.
fn option_at_fault(error: &Error) -> Option<String> {
    let field = error.steps().iter().rev().find_map(|step| match step {
        Step::Key(key) => Some(key.as_str()),
        Step::Index(_) => None,
    })?;
    match field {
        "layers" | "text" | "style" | "presets" => None,
        "shutter" => Some("--motion-blur".to_owned()),
        "samples" => Some("--motion-blur-samples".to_owned()),
        option => Some(words::flag(option)),
    }
}

/// The lines around `place`, with it underlined.
fn quote(place: &Place) -> Option<String> {
    let (text, span) = (place.text(), place.span());
    let mut nearby = text.lines().skip(place.line().saturating_sub(2)).take(3);
    if text.trim().is_empty() || nearby.any(|line| line.len() > LONGEST_QUOTED_LINE) {
        return None;
    }
    let length = text[span.clone()].lines().next().map_or(0, str::len);
    // Each replaced control character keeps its length, so the span stays true.
    let shown: String = text
        .chars()
        .map(|c| if c.is_control() && !c.is_whitespace() { "?".repeat(c.len_utf8()) } else { c.into() })
        .collect();
    let quote = Quote {
        source: NamedSource::new(printable(place.name()), shown),
        label: LabeledSpan::at(span.start..span.start + length, "here"),
    };
    let has_color = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let theme = if has_color { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
    let mut report = String::new();
    GraphicalReportHandler::new_themed(theme).render_report(&mut report, &quote).ok()?;
    // The report opens with its own message and the place, which have been printed already.
    let source_lines = report.lines().skip_while(|line| !line.contains('╭')).skip(1);
    Some(
        source_lines
            .filter(|line| !line.contains('╰') || line.contains("here"))
            .flat_map(|line| [line, "\n"])
            .collect(),
    )
}

#[derive(Debug)]
struct Quote {
    source: NamedSource<String>,
    label: LabeledSpan,
}

impl Display for Quote {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

impl std::error::Error for Quote {}

impl Diagnostic for Quote {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.source)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(std::iter::once(self.label.clone())))
    }
}
