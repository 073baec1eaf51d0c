//! XML as subtitle tools write it.

use std::borrow::Cow;

use super::tags::replace_entities;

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
