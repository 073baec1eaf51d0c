//! JSON written as a person would: what fits on a line stays on one.

use serde::Serialize;
use serde_json::Value;

const LINE_WIDTH: usize = 120;

/// `value` as the text of a file.
pub(crate) fn pretty(value: &Value) -> String {
    spread(value, 0) + "\n"
}

/// `data` as a value. It goes by way of text, where an `f32` such as 0.1 keeps its short form.
pub(crate) fn to_value(data: &impl Serialize) -> Value {
    serde_json::to_string(data).and_then(|text| text.parse()).unwrap_or_default()
}

/// Each entry's value, and what is written before it.
fn entries(value: &Value) -> Vec<(String, &Value)> {
    match value {
        Value::Object(fields) => {
            fields.iter().map(|(key, value)| (format!("{}: ", Value::from(&**key)), value)).collect()
        }
        Value::Array(items) => items.iter().map(|item| (String::new(), item)).collect(),
        _ => Vec::new(),
    }
}

fn inline(value: &Value) -> String {
    let entries: Vec<String> = entries(value).into_iter().map(|(label, value)| label + &inline(value)).collect();
    match value {
        _ if entries.is_empty() => value.to_string(),
        Value::Array(_) => format!("[{}]", entries.join(", ")),
        _ => format!("{{ {} }}", entries.join(", ")),
    }
}

/// One entry on each line, for a value whose own line starts after `indent` spaces.
fn spread(value: &Value, indent: usize) -> String {
    let line = |(label, value): (String, &Value)| {
        let (start, short) = (" ".repeat(indent + 2) + &label, inline(value));
        let fits = start.len() + short.len() < LINE_WIDTH;
        start + &if fits { short } else { spread(value, indent + 2) }
    };
    let lines: Vec<String> = entries(value).into_iter().map(line).collect();
    if lines.is_empty() {
        return value.to_string();
    }
    let (open, close) = if value.is_array() { ('[', ']') } else { ('{', '}') };
    format!("{open}\n{}\n{}{close}", lines.join(",\n"), " ".repeat(indent))
}
