//! Rows as JSON objects: one on each line, or all in one list.

use std::collections::HashSet;

use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions};

use super::table::{Row, Rows, Table, find_columns};
use crate::input::json::{Document, check_size};
use crate::{Error, Result, limits};

fn is_comment(line: &str) -> bool {
    line.starts_with("//") || line.starts_with('#')
}

/// A CSV's header or title may start with a bracket too, but not like this.
pub(super) fn is_json(text: &str) -> bool {
    let lines = text.lines().map(str::trim).filter(|line| !is_comment(line));
    let start: String = lines.flat_map(str::chars).filter(|c| !c.is_whitespace()).take(64).collect();
    let key = start.strip_prefix('{').and_then(|rest| rest.split([',', '}']).next());
    start.starts_with("[{") || start == "[]" || key.is_some_and(|key| key.contains(':') || key.starts_with('"'))
}

/// Reads no more than `most` rows.
pub(super) fn rows(table: &Table, wanted: &[&str], most: usize) -> Result<Rows> {
    let text = &*table.text;
    let mut reader = Reader { wanted, columns: Vec::new(), seen: HashSet::new() };
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty() && !is_comment(line));
    let rows = if lines().next().is_some_and(|first| first.starts_with('[') || first == "{") {
        let items = match parse(table.name(), text)? {
            Value::Array(list) => list.elements,
            one => vec![one],
        };
        items
            .iter()
            .take(most)
            .map(|item| Row { span: item.start()..item.end(), values: reader.values(item) })
            .collect()
    } else {
        let row = |line: &str| {
            let start = line.as_ptr().addr() - text.as_ptr().addr();
            let item = parse("it", line.trim_start_matches('\u{feff}').trim_end_matches(','));
            let values = item.map_err(|error| unplaced(&error)).and_then(|item| reader.values(&item));
            Row { span: start..start + line.len(), values }
        };
        lines().take(most).map(row).collect()
    };
    Ok(Rows { columns: reader.columns, rows })
}

/// The syntax tree keeps a number as it was written, so that 1.50 is not shown as 1.5.
fn parse<'a>(name: &str, text: &'a str) -> Result<Value<'a>> {
    check_size(name, text, limits::JSON_DATA_VALUES)?;
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options);
    parsed
        .ok()
        .and_then(|parsed| parsed.value)
        .ok_or_else(|| Document::parse(name, text).err().unwrap_or_else(no_object))
}

fn no_object() -> Error {
    Error::input("it is not an object").with_help("write a row like { \"name\": \"Ada\" }")
}

/// A line's error, without the place that counts from that line.
fn unplaced(error: &Error) -> Error {
    Error::input(error.message()).with_help(error.help().unwrap_or("put one whole object on each line"))
}

struct Reader<'a> {
    wanted: &'a [&'a str],
    /// Every key so far, in order.
    columns: Vec<String>,
    seen: HashSet<String>,
}

impl Reader<'_> {
    fn values(&mut self, item: &Value) -> Result<Vec<Option<String>>> {
        let Value::Object(Object { properties, .. }) = item else { return Err(no_object()) };
        let keys: Vec<&str> = properties.iter().map(|property| property.name.as_str()).collect();
        self.columns.extend(keys.iter().map(|&key| key.to_owned()).filter(|key| self.seen.insert(key.clone())));
        let text_of = |index: usize| match &properties[index].value {
            Value::StringLit(text) => Ok(text.value.to_string()),
            Value::NumberLit(number) => Ok(number.value.to_owned()),
            Value::BooleanLit(flag) => Ok(flag.value.to_string()),
            Value::NullKeyword(_) => Ok(String::new()),
            Value::Object(_) | Value::Array(_) => {
                Err(Error::input(format!("`{}` is not a text or a number", keys[index]))
                    .with_help("write it in quotes"))
            }
        };
        find_columns(&keys, self.wanted)?.into_iter().map(|index| index.map(text_of).transpose()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Vec<Option<Vec<String>>> {
        let rows = Table::parse("a.jsonl", text).unwrap().rows(&["name", "fee"]).unwrap().rows;
        rows.into_iter().map(|row| row.values.ok().map(|values| values.into_iter().flatten().collect())).collect()
    }

    #[test]
    fn lines_and_a_list_give_the_same_rows() {
        let (a, b) = (r#"{"Name": "Ada", "fee": 1.50, "tags": []}"#, r#"{"fee": null, "name": "\u00e9"}"#);
        for text in [format!("{a}\n\n{b}"), format!("// list\n{a},\n{b},\n"), format!("[\n{a},\n{b}\n]")] {
            assert_eq!(read(&text), [Some(vec!["Ada".into(), "1.50".into()]), Some(vec!["é".into(), "".into()])]);
        }
    }

    #[test]
    fn a_broken_line_is_bad_alone() {
        let text = "{\"name\": \"a\n[1]\n{\"name\": [1]}\n{\"name\": 1, \"NAME\": 2}\n{\"name\": \"b\"}";
        assert_eq!(read(text), [None, None, None, None, Some(vec!["b".into()])]);
    }

    #[test]
    fn a_header_in_brackets_is_not_json() {
        assert!(!is_json("{name},{role}\na,b") && !is_json("[Draft] speakers\nname\na"));
    }
}
