//! XML as subtitle tools write it.

use std::borrow::Cow;

use roxmltree::{Document, ParsingOptions};

use super::tags::replace_entities;
use crate::{Error, Place, Result};

/// Elements within elements. The parser recurses, so a deeper file is refused first.
const DEEPEST: usize = 64;

/// Whether `text`, which starts with `<`, is XML and not a cue's tag.
pub(super) fn is_document(text: &str) -> bool {
    let name = text[1..].split(|c: char| c.is_whitespace() || c == '>').next().unwrap_or_default();
    name.starts_with(['?', '!']) || name == "tt" || name.ends_with(":tt")
}

/// `text` with HTML's entities and bare ampersands made valid, and nothing before its declaration. Lines keep their numbers.
pub(super) fn mended(text: &str) -> Cow<'_, str> {
    let spell =
        |characters: Cow<str>| characters.chars().map(|c| format!("&#{};", u32::from(c))).collect::<String>().into();
    let text = if text.contains("<![CDATA[") { text.into() } else { replace_entities(text, spell) };
    match text.split_once("<?xml").filter(|(before, _)| !before.is_empty() && before.trim().is_empty()) {
        Some((before, rest)) => format!("<?xml{}", rest.replacen("?>", &format!("?>{before}"), 1)).into(),
        None => text,
    }
}

pub(super) fn parse<'a>(name: &str, text: &'a str) -> Result<Document<'a>> {
    if let Some(at) = too_deep(text) {
        let error = Error::input(format!("elements are nested more than {DEEPEST} deep"));
        return Err(error.with_help("close each one that is opened").at(Place::new(name, text, at..at + 1)));
    }
    let options = ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..ParsingOptions::default() };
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
            _ if depth == DEEPEST => return Some(at),
            _ => depth += 1,
        }
        end = at + length;
    }
    None
}
