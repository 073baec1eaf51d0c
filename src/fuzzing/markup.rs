//! Markup that is read, written and read again.

use crate::RichText;

/// Escaped text stays literal, a refusal has a place, and what is written of a text reads back as that text.
pub fn check_markup(markup: &str) {
    let parse = |markup: &str| RichText::from_markup(markup, "text", &["wave", "shake"]);
    assert_eq!(parse(&RichText::escape(markup)).unwrap(), markup.into());
    let text = match parse(markup) {
        Ok(text) => text.without_choices(),
        Err(error) => return assert!(error.place().is_some(), "{error}"),
    };
    let written = text.to_markup();
    let again = parse(&written).unwrap();
    assert_eq!(again.as_str(), text.as_str());
    // A colour that has no hex form comes back rounded in its last place.
    assert!(again == text || written.contains("<color=rgb("), "{written}");
}
