//! `{name}` variables in a text.

use std::borrow::Cow;
use std::ops::Range;

use super::scope::Scope;
use super::variable::VariableType;
use crate::{Error, Result, RichText, limits};

/// A stretch of a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Segment<'a> {
    Literal(&'a str),
    Variable(&'a str),
}

/// Splits a template at its variables. `{{` and `}}` are braces.
pub(crate) fn segments(template: &str) -> Result<Vec<Segment<'_>>> {
    check_text_bytes(template.len())?;
    let mut segments = Vec::new();
    let mut rest = template;
    while let Some(at) = rest.find(['{', '}']) {
        segments.push(Segment::Literal(&rest[..at]));
        let (brace, after) = rest[at..].split_at(1);
        rest = if let Some(after) = after.strip_prefix(brace).or((brace == "}").then_some(after)) {
            segments.push(Segment::Literal(brace));
            after
        } else {
            let closed = after.split_once('}').filter(|(name, _)| !name.trim().is_empty() && !name.contains('{'));
            let (name, after) = closed.ok_or_else(|| {
                Error::input("a `{` starts no variable").with_help("write {name} for a variable, or {{ for a brace")
            })?;
            segments.push(Segment::Variable(name.trim()));
            after
        };
    }
    segments.push(Segment::Literal(rest));
    Ok(segments)
}

/// The template that gives exactly `text`.
pub(crate) fn escape(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

/// Fills in a template. In one that `is_markup`, each value is escaped, so that it stays literal.
/// There, a list in a `<swap>` gives an alternative for each item.
pub(crate) fn expand(template: &str, scope: &Scope, is_markup: bool) -> Result<String> {
    let (mut text, mut is_in_swap) = (String::new(), false);
    for segment in segments(template)? {
        match segment {
            Segment::Literal(literal) => {
                is_in_swap = is_markup && opens_swap(literal).unwrap_or(is_in_swap);
                text.push_str(literal);
            }
            Segment::Variable(name) => {
                let is_list = scope.find(name).is_some_and(|it| it.variable_type == Some(VariableType::List));
                match (is_in_swap && is_list).then(|| scope.texts_of_list(name)).transpose()?.flatten() {
                    Some(items) => text += &Vec::from_iter(items.iter().map(|item| quoted(item, true))).join("|"),
                    None => text.push_str(&quoted(scope.text(name)?, is_markup)),
                }
            }
        }
        check_text_bytes(text.len())?;
    }
    Ok(text)
}

/// Whether the last `swap` tag of `markup`, if it has one, opens.
fn opens_swap(markup: &str) -> Option<bool> {
    markup.rmatch_indices('<').find_map(|(start, _)| {
        let is = |tag: &str| markup.get(start..start + tag.len()).is_some_and(|it| it.eq_ignore_ascii_case(tag));
        (is("<swap>") || is("</swap>")).then(|| is("<swap>"))
    })
}

/// As [`expand`]. A template that is only a list's name gives a text for each item.
pub(crate) fn expand_each(template: &str, scope: &Scope, is_markup: bool) -> Result<Vec<String>> {
    if let [Segment::Literal(""), Segment::Variable(name), Segment::Literal("")] = segments(template)?[..]
        && let Some(items) = scope.texts_of_list(name)?
    {
        return Ok(items.iter().map(|item| quoted(item, is_markup).into_owned()).collect());
    }
    Ok(vec![expand(template, scope, is_markup)?])
}

/// The bytes of `template` that give these `bytes` of its [expansion](expand).
pub(crate) fn written_range(
    template: &str,
    scope: &Scope,
    is_markup: bool,
    bytes: Range<usize>,
) -> Option<Range<usize>> {
    let (mut written, mut expanded, mut start) = (0, 0, None);
    for segment in segments(template).ok()? {
        let rest = &template[written..];
        let (written_length, length) = match segment {
            Segment::Literal(brace @ ("{" | "}")) => (1 + usize::from(rest[1..].starts_with(brace)), 1),
            Segment::Literal(text) => (text.len(), text.len()),
            Segment::Variable(name) => (rest.find('}')? + 1, quoted(scope.text(name).ok()?, is_markup).len()),
        };
        let is_verbatim = matches!(segment, Segment::Literal(_)) && written_length == length;
        if bytes.start < expanded + length {
            let start = *start.get_or_insert_with(|| written + if is_verbatim { bytes.start - expanded } else { 0 });
            if bytes.end <= expanded + length {
                return Some(start..written + if is_verbatim { bytes.end - expanded } else { written_length });
            }
        }
        (written, expanded) = (written + written_length, expanded + length);
    }
    None
}

fn quoted(value: &str, is_markup: bool) -> Cow<'_, str> {
    // A bar would add an alternative to a `<swap>`.
    if is_markup { RichText::escape(value).replace('|', "&#124;").into() } else { value.into() }
}

pub(crate) fn check_text_bytes(bytes: usize) -> Result<()> {
    if bytes <= limits::TEXT_BYTES {
        return Ok(());
    }
    Err(Error::input(format!("there is more than {} MB of text", limits::TEXT_BYTES >> 20))
        .with_help("split it into parts"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill(template: &str) -> Result<String> {
        let spec = crate::SceneSpec::new().variable("full name", "{Ada}");
        expand(template, &Scope::new(&spec.variables)?, false)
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
