//! How lists and numbers are written in a parameter. None needs `=`, which MLT takes for a keyframe.

use kinetype::serde_json::{self, Map, Value};
use kinetype::{Error, Result};

/// A JSON object, or `name: value; name: value`, where `=` does as well as `:`.
///
/// A semicolon or a line break ends a value only before another name, so most texts need no quoting.
pub(crate) fn pairs(text: &str) -> Result<Map<String, Value>> {
    if text.starts_with('{') {
        return serde_json::from_str(text).map_err(not_json);
    }
    let text = text.strip_suffix(';').unwrap_or(text);
    let ends = text.match_indices([';', '\n']).map(|(at, _)| at).filter(|at| pair(&text[at + 1..]).is_some());
    let (mut pairs, mut start) = (Map::new(), 0);
    for end in ends.chain([text.len()]) {
        let (name, value) = pair(&text[start..end]).ok_or_else(|| {
            Error::input(format!("`{}` is not a name and a value", &text[start..end]))
                .with_help("write name: value; name: value. In Kdenlive, Shotcut and MLT, = cuts off all before it")
        })?;
        // With `;` and then a line break, only the line break has ended it.
        let value = if text[end..].starts_with('\n') { value.trim_end().trim_end_matches(';') } else { value };
        pairs.insert(name.to_owned(), value.trim().into());
        start = end + 1;
    }
    Ok(pairs)
}

/// The name that `text` starts with, and all after its `:` or `=`.
fn pair(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches([' ', '\t']);
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && !"_-".contains(c))?);
    let value = rest.trim_start_matches(' ').strip_prefix([':', '='])?;
    // Neither `10:30` nor `https://` starts a pair.
    (name.starts_with(|c: char| c.is_alphabetic() || c == '_') && !rest.starts_with("://")).then_some((name, value))
}

/// A JSON list, or words between spaces. Spaces within parentheses belong to their word.
pub(crate) fn words(text: &str) -> Result<Vec<String>> {
    if text.starts_with('[') {
        return serde_json::from_str(text).map_err(not_json);
    }
    let mut depth = 0;
    let is_gap = |c: char| {
        depth += i64::from(c == '(') - i64::from(c == ')');
        depth <= 0 && c.is_whitespace()
    };
    let words = text.split(is_gap).map(|word| word.trim_end_matches([',', ';']));
    Ok(words.filter(|word| !word.is_empty()).map(str::to_owned).collect())
}

/// A number, a boolean or a list if `text` is one in JSON, and otherwise the text.
pub(crate) fn typed(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|_| text.into())
}

/// MLT writes a number with the decimal mark of the user's locale.
pub(crate) fn seconds(text: &str) -> Result<f64> {
    let number = text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| Error::input(format!("`{text}` is not a number")).with_help("write seconds, such as 2.5"))
}

fn not_json(cause: serde_json::Error) -> Error {
    Error::input(format!("this JSON cannot be read: {cause}")).with_help("put each name and text in double quotes")
}
