//! XML, within bounds.

use roxmltree::{Document, ParsingOptions};

use crate::limits::XML_DEPTH;
use crate::{Error, Place, Result};

/// The parser recurses, so a file that is too deep is refused first.
pub(crate) fn parse<'a>(name: &str, text: &'a str) -> Result<Document<'a>> {
    if let Some(at) = too_deep(text) {
        let error = Error::input(format!("elements are nested more than {XML_DEPTH} deep"));
        return Err(error.with_help("close each one that is opened").at(Place::new(name, text, at..at + 1)));
    }
    let options = ParsingOptions { allow_dtd: has_only_plain_entities(text), ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|cause| {
        let position = cause.pos();
        let line: usize = text.split_inclusive('\n').take(position.row as usize - 1).map(str::len).sum();
        let at = match cause {
            roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => text.trim_end().len(),
            _ => line + text[line..].chars().take(position.col as usize - 1).map(char::len_utf8).sum::<usize>(),
        };
        Error::input(format!("this is not valid XML: {}", cause.to_string().replace(&format!(" at {position}"), "")))
            .with_help("check that each tag is closed, and that a < in the text is written &lt;")
            .at(Place::new(name, text, at..at + 1))
    })
}

/// Illustrator names its namespaces by entities. One that is long, or holds others, could make a small file huge.
fn has_only_plain_entities(text: &str) -> bool {
    const LONGEST: usize = 120;
    let is_plain = |rest: &str| {
        let quote = rest.find(['"', '\'']).map(|at| (&rest[at..=at], &rest[at + 1..]));
        let value = quote.and_then(|(quote, rest)| rest.split_once(quote));
        value.is_some_and(|(value, _)| value.len() <= LONGEST && !value.contains(['&', '<']))
    };
    text.split("<!ENTITY").skip(1).all(is_plain)
}

/// Where the first element starts that lies too deep.
fn too_deep(text: &str) -> Option<usize> {
    let (mut depth, mut end) = (0usize, 0);
    while let Some(at) = text[end..].find('<').map(|at| end + at) {
        let rest = &text[at..];
        let skipped = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")]
            .into_iter()
            .find(|(start, _)| rest.starts_with(start));
        if let Some((start, closer)) = skipped {
            end = at + start.len() + rest[start.len()..].find(closer)?;
            continue;
        }
        if rest.starts_with("<!") {
            end = at + 1;
            continue;
        }
        let mut quote = None;
        let length = rest.find(|c| {
            match quote {
                None if c == '"' || c == '\'' => quote = Some(c),
                Some(open) if c == open => quote = None,
                _ => {}
            }
            c == '>' && quote.is_none()
        })?;
        match rest.as_bytes()[..length] {
            [_, b'/', ..] => depth = depth.saturating_sub(1),
            [.., b'/'] => {}
            _ if depth == XML_DEPTH => return Some(at),
            _ => depth += 1,
        }
        end = at + length;
    }
    None
}
