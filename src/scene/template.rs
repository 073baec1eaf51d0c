//! `{name}` variables in a text.

use std::collections::BTreeMap;

use super::budget::check_text_bytes;
use crate::input::names;
use crate::message::{Term, message};
use crate::{Error, Result};

/// A stretch of a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece<'a> {
    Literal(&'a str),
    Variable(&'a str),
}

/// Splits a template at its variables. `{{` and `}}` are braces.
pub(crate) fn pieces(template: &str) -> Result<Vec<Piece<'_>>> {
    check_text_bytes(template.len())?;
    let mut pieces = Vec::new();
    let mut rest = template;
    while let Some(at) = rest.find(['{', '}']) {
        pieces.push(Piece::Literal(&rest[..at]));
        let (brace, after) = rest[at..].split_at(1);
        rest = if let Some(after) = after.strip_prefix(brace).or((brace == "}").then_some(after)) {
            pieces.push(Piece::Literal(brace));
            after
        } else {
            let closed = after.split_once('}').filter(|(name, _)| !name.trim().is_empty() && !name.contains('{'));
            let (name, after) = closed.ok_or_else(|| {
                Error::input("a `{` starts no variable").with_help("write {name} for a variable, or {{ for a brace")
            })?;
            pieces.push(Piece::Variable(name.trim()));
            after
        };
    }
    pieces.push(Piece::Literal(rest));
    Ok(pieces)
}

/// The template that gives exactly `text`.
pub(crate) fn escape(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

/// Fills in a template. Each value goes through `quote`, so that it stays literal wherever it lands.
pub(crate) fn expand(
    template: &str,
    variables: &BTreeMap<String, String>,
    quote: impl Fn(&str) -> String,
) -> Result<String> {
    let mut text = String::new();
    for piece in pieces(template)? {
        match piece {
            Piece::Literal(literal) => text.push_str(literal),
            Piece::Variable(name) => text.push_str(&quote(value_of(name, variables)?)),
        }
        check_text_bytes(text.len())?;
    }
    Ok(text)
}

fn value_of<'a>(name: &str, variables: &'a BTreeMap<String, String>) -> Result<&'a str> {
    let loosely = || variables.iter().find(|(known, _)| names::same(known, name)).map(|(_, value)| value);
    variables.get(name).or_else(loosely).map(String::as_str).ok_or_else(|| {
        let help = match names::near(name, variables.keys().map(String::as_str)).first() {
            Some(nearest) => format!("did you mean {{{nearest}}}?").into(),
            None => message!["give it one with ", Term::Variable(name.to_owned()), ", or write {{ for a brace"],
        };
        Error::input(format!("the variable {{{name}}} has no value")).with_help_message(help)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill(template: &str) -> Result<String> {
        expand(template, &[("full name".into(), "{Ada}".into())].into(), str::to_owned)
    }

    #[test]
    fn a_value_is_not_expanded_again() {
        assert_eq!(fill("{{{Full_Name}}} }").unwrap(), "{{Ada}} }");
    }

    #[test]
    fn escaped_text_comes_back_as_it_was() {
        for text in ["{x}", "}{", "{{a}}}", "é{"] {
            assert_eq!(fill(&escape(text)).unwrap(), text);
        }
    }

    #[test]
    fn an_open_brace_or_an_unknown_name_is_an_error() {
        assert!(fill("a { b").is_err() && fill("{}").is_err());
        assert_eq!(fill("{ful name}").unwrap_err().help(), Some("did you mean {full name}?"));
    }
}
