//! A JSON file, and the text that it came from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{from_value, refuse_later_version, syntax};
use crate::error::Step;
use crate::input::{decode_file, read_bytes, unfenced};
use crate::{Error, Place, Result, limits};

/// Parsed JSON that can say where in its text a fault lies.
#[derive(Clone, Debug)]
pub(crate) struct Document {
    root: Value,
    /// The name and the text, unless it was made from a value.
    source: Option<(Arc<str>, Arc<str>)>,
    path: Option<PathBuf>,
}

impl Document {
    /// Reads a file, however it was saved.
    pub(crate) fn read(path: &Path) -> Result<Self> {
        Self::decode(path, &read_bytes(path, limits::TEXT_FILE_BYTES)?)
    }

    /// Reads the `bytes` of the file at `path`.
    pub(crate) fn decode(path: &Path, bytes: &[u8]) -> Result<Self> {
        let name = path.display().to_string();
        Ok(Self { path: Some(path.to_owned()), ..Self::parse(&name, unfenced(&decode_file(&name, bytes)?))? })
    }

    /// Parses `text`, which errors call `name`.
    pub(crate) fn parse(name: &str, text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        syntax::check_size(name, text, limits::JSON_VALUES)?;
        let root = syntax::parse(text).map_err(|(error, span)| error.at(Place::new(name, text, span)))?;
        Ok(Self { root, source: Some((name.into(), text.into())), path: None })
    }

    /// A document with no text. Its errors name the field instead of a place.
    pub(crate) fn from_value(root: Value) -> Self {
        Self { root, source: None, path: None }
    }

    /// That of the file which it was read from.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The plain value.
    pub(crate) fn value(&self) -> &Value {
        &self.root
    }

    /// Refuses a `kind` of file ("scene") from a later release.
    pub(crate) fn check_version(&self, kind: &str, newest: u32) -> Result<()> {
        refuse_later_version(&self.root, kind, newest.into()).map_err(|error| self.locate(error))
    }

    /// Reads the whole document as a `T`.
    pub(crate) fn deserialize<T: DeserializeOwned>(&self) -> Result<T> {
        from_value(&self.root).map_err(|error| self.locate(error))
    }

    /// Gives `error` the place that its steps lead to, unless it has one. This parses the text again.
    pub(crate) fn locate(&self, error: Error) -> Error {
        let steps = error.steps().to_vec();
        self.locate_at(error, &steps)
    }

    /// As [`locate`](Self::locate), with `steps` in place of the error's own.
    pub(crate) fn locate_at(&self, error: Error, steps: &[Step]) -> Error {
        let Some((name, text)) = self.source.as_ref().filter(|_| error.place().is_none()) else { return error };
        match syntax::find(text, steps) {
            Some(span) => {
                let part =
                    error.part_of(&text[span.clone()]).map(|part| span.start + part.start..span.start + part.end);
                error.at(Place::new(name.clone(), text.clone(), part.unwrap_or(span)))
            }
            None => error,
        }
    }

    /// Moves an error from its place in one of the document's strings to the same words in the file. Where escapes
    /// or variables hide them, it points at the whole string.
    pub(crate) fn locate_inside_string(&self, mut error: Error) -> Error {
        let Some(inner) = self.source.as_ref().and_then(|_| error.take_place()) else { return error };
        let mut error = self.locate(error);
        let Some(outer) = error.take_place() else { return error.at(inner) };
        let words = &inner.text()[inner.span()];
        let earlier = inner.text()[..inner.span().start].matches(words).count();
        let found = outer.text()[outer.span()].match_indices(words).nth(earlier).map(|(at, _)| outer.span().start + at);
        error
            .at(found.map_or(outer.clone(), |start| Place::new(outer.name(), outer.text(), start..start + words.len())))
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;
    use crate::Color;

    #[derive(Debug, Default, Deserialize, PartialEq)]
    #[serde(default)]
    struct Sample {
        font_size: f32,
        count: u32,
        color: Option<Color>,
        size: [f32; 2],
        sides: Vec<Side>,
    }

    #[derive(Debug, Deserialize, PartialEq)]
    #[serde(rename_all = "snake_case")]
    enum Side {
        TopLeft,
        Inset { by: f32 },
    }

    fn read(text: &str) -> Result<Sample> {
        Document::parse("a.json", text)?.deserialize()
    }

    #[test]
    fn a_file_as_people_write_it_reads_like_a_clean_one() {
        let clean = read(r#"{"font_size": 0.5, "count": 3, "sides": ["top_left", {"inset": {"by": 1}}]}"#).unwrap();
        let untidy = "\u{feff}{ // size\n \"$schema\": \"x\", 'Font Size': .5, count: 3.0, /* and */
            \"SIDES\": [\"Top-Left\", {\"Inset\": {\"By\": +1}},], }";
        assert_eq!(read(untidy).unwrap(), clean);
        assert_eq!(clean.sides, [Side::TopLeft, Side::Inset { by: 1.0 }]);
    }

    #[test]
    fn each_fault_has_its_place_and_its_fix() {
        for (text, expected) in [
            ("", "a.json:1:1: there is no JSON here"),
            ("{\n \"font_sise\": 1}", "a.json:2:2: unknown field `font_sise`; did you mean `font_size`?"),
            (r#"{"sides": ["top_left", "top_lft"]}"#, "a.json:1:24: unknown value `top_lft`; did you mean"),
            (r#"{"sides": [{"inset": {}}]}"#, "a.json:1:13: `by` is missing"),
            (r#"{"count": 1, "count": 2}"#, "a.json:1:14: `count` is given twice"),
            (r#"{"count": 1, "Count": 2}"#, "a.json:1:2: `count` is given twice"),
            (r#"{"count": -1}"#, "a.json:1:2: expected a whole number from 0"),
            (r#"{"font_size": "3"}"#, "a.json:1:2: expected a number, but found the text \"3\"; write the number with"),
            (r#"{"font_size": 1e999}"#, "a.json:1:15: 1e999 is not a finite number"),
            (r#"{"font_size": NaN}"#, "a.json:1:15: NaN is not a finite number"),
            (r#"{"font_size": 1e60}"#, "a.json:1:2: 1e60 is too large"),
            (r#"{"size": [1, 2, 3]}"#, "a.json:1:2: this list cannot have 3 values; write 2 values"),
            (r#"{"size": [1 -2]}"#, "a.json:1:12: a comma is missing"),
            (r#"{"sides": [{} {}]}"#, "a.json:1:14: a comma is missing"),
            ("{“count”: 1}", "a.json:1:2: curly quotes"),
            ("{\"count”: 1}", "a.json:1:2: curly quotes"),
            ("{\"count\": 1", "a.json:1:1: this { is never closed"),
            ("```json\n{}\n```", "a.json:1:1: a Markdown fence"),
            ("[]", "a.json:1:1: expected an object in { }, but found a list"),
        ] {
            let error = read(text).unwrap_err();
            assert!(error.to_string().starts_with(expected) && error.help().is_some(), "{text}: {error}");
        }
    }

    #[test]
    fn deep_nesting_is_refused() {
        for text in ["[".repeat(100_000), "{\"a\":".repeat(100_000), "[".repeat(65) + &"]".repeat(65)] {
            assert!(read(&text).unwrap_err().message().contains("nested"));
        }
        assert!(Document::parse("", &("[".repeat(64) + "1" + &"]".repeat(64))).is_ok());
    }

    #[test]
    fn our_own_error_keeps_its_help_apart() {
        let error = read(r#"{"color": "a; b"}"#).unwrap_err();
        assert_eq!(error.message(), "`a; b` is not a colour");
        assert!(error.help().unwrap().starts_with("write a CSS colour"));
    }

    #[test]
    fn a_later_check_finds_its_place_however_the_name_was_spelt() {
        let document = Document::parse("a.json", "{\"Big List\": [1,\n  22]}").unwrap();
        let error = document.locate(Error::input("no").within(1).within("big_list"));
        let place = error.place().unwrap();
        assert_eq!((place.line(), &place.text()[place.span()]), (2, "22"));
    }
}
