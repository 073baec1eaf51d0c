//! Parameter substitution: `"$distance"`, `"1 - $amount / 2"`, `"spring($bounce)"`.

use serde_json::Value;

use super::normalize::Object;
use super::{Parameter, ParameterValue};
use crate::expression::{self, name_length};
use crate::input::{json, names};
use crate::{Error, Result, limits};

/// The fields that may hold `{ "expression": … }`. Elsewhere, that name is a custom track's own.
const COMPUTED: &[&str] = &["from", "to", "value", "start", "end", "offset", "amount", "center", "radius"];

/// The `fields` of the object under `parent`, with every mention of a parameter replaced by its value.
pub(super) fn substitute(fields: &Object, parent: &str, parameters: &[Parameter]) -> Result<Object> {
    let substitute_field = |(key, value): (&String, &Value)| {
        let filled = match key.as_str() {
            "id" | "name" | "description" | "tags" | "parameters" => Ok(value.clone()),
            _ if json::is_annotation(key) => Ok(value.clone()),
            // A dollar is a likely character in a scramble.
            "characters" => {
                Ok(value.as_str().and_then(|text| whole(text, parameters)).unwrap_or_else(|| value.clone()))
            }
            _ if names::same(key, "expression") && names::is_any(parent, COMPUTED) => {
                fill_expression(value, parameters)
            }
            _ => substitute_value(value, key, parameters),
        };
        filled.map(|filled| (key.clone(), filled)).map_err(|error| error.within(&**key))
    };
    fields.iter().map(substitute_field).collect()
}

fn substitute_value(value: &Value, key: &str, parameters: &[Parameter]) -> Result<Value> {
    match value {
        Value::Object(fields) => substitute(fields, key, parameters).map(Value::Object),
        Value::Array(items) => (items.iter().enumerate())
            .map(|(index, item)| substitute_value(item, key, parameters).map_err(|error| error.within(index)))
            .collect(),
        Value::String(text) if text.contains('$') => {
            whole(text, parameters).map_or_else(|| expand(text, parameters), Ok)
        }
        _ => Ok(value.clone()),
    }
}

/// An expression takes numbers and booleans, or is a whole parameter.
fn fill_expression(value: &Value, parameters: &[Parameter]) -> Result<Value> {
    let number = |name: &str| match find(name, parameters) {
        Some(ParameterValue::Number(number)) => Ok(*number),
        Some(ParameterValue::Boolean(boolean)) => Ok(f64::from(*boolean)),
        Some(ParameterValue::Text(_)) => Err(Error::input(format!("`${name}` is not a number"))
            .with_help("use a parameter of the type `number`, `integer` or `boolean`")),
        None => Err(undeclared(name, parameters)),
    };
    match value {
        Value::Array(items) => (items.iter().enumerate())
            .map(|(index, item)| fill_expression(item, parameters).map_err(|error| error.within(index)))
            .collect(),
        Value::String(text) if !parameters.is_empty() || text.contains('$') => {
            whole(text, parameters).map_or_else(|| expression::with_parameters(text, &number).map(Value::from), Ok)
        }
        _ => Ok(value.clone()),
    }
}

fn find<'a>(name: &str, parameters: &'a [Parameter]) -> Option<&'a ParameterValue> {
    parameters.iter().find(|parameter| names::same(&parameter.name, name)).map(Parameter::current)
}

/// The value of the parameter, if `text` names one and is nothing more.
fn whole(text: &str, parameters: &[Parameter]) -> Option<Value> {
    let name = text.strip_prefix('$').filter(|name| name_length(name) == name.len())?;
    find(name, parameters).map(|value| serde_json::json!(value))
}

/// Writes the values into `text`, and evaluates the result if it is arithmetic.
fn expand(text: &str, parameters: &[Parameter]) -> Result<Value> {
    if text.len() > limits::MENTION_BYTES {
        return Err(Error::input("this expression is too long")
            .with_help(format!("keep it within {} characters", limits::MENTION_BYTES)));
    }
    let mut pieces = text.split('$');
    let mut expanded = pieces.next().unwrap_or_default().to_owned();
    // Brackets keep "2$a" from becoming a longer number.
    let mut sum = expanded.clone();
    for piece in pieces {
        let (name, rest) = piece.split_at(name_length(piece));
        let value = match find(name, parameters) {
            _ if name.is_empty() => "$".to_owned(),
            Some(value) => value.to_string(),
            None => return Err(undeclared(name, parameters)),
        };
        expanded.extend([&value, rest]);
        sum.extend(["(", &value, ")", rest]);
    }
    let is_arithmetic = sum.chars().all(|c| c.is_ascii_digit() || "+-*/(). ".contains(c));
    match expression::constant(&sum) {
        Some(number) if number.is_finite() => Ok(number.into()),
        Some(_) => Err(Error::input(format!("`{text}` has no finite value"))
            .with_help("set the parameter's `min` so that nothing is divided by 0")),
        None if !is_arithmetic => Ok(expanded.into()),
        None => Err(Error::input(format!("`{text}` cannot be worked out"))
            .with_help("use numbers, parameters, + - * / and brackets, as in \"1 - $amount / 2\"")),
    }
}

fn undeclared(name: &str, parameters: &[Parameter]) -> Error {
    let error = names::unknown("parameter", name, parameters.iter().map(|parameter| parameter.name.as_str()));
    if parameters.is_empty() { error.with_help("declare it in the preset's `parameters`") } else { error }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn filled(text: &str) -> Result<Value> {
        let declared =
            json!({ "a": { "type": "number", "default": -3 }, "tint": { "type": "color", "default": "red" } });
        substitute_value(&json!(text), "", &crate::preset::parameter::read_all(Some(&declared)).unwrap())
    }

    #[test]
    fn parameters_are_copied_worked_out_or_written_in() {
        for (text, expected) in [
            ("$a", json!(-3.0)),
            ("-$A", json!(3.0)),
            ("1 - $a * (2 + 2) / 8 - 1", json!(1.5)),
            ("$a-1", json!(-4.0)),
            ("max($a, 2) + abs($a)", json!(5.0)),
            ("$a < 0 ? 1 : 2", json!(1.0)),
            ("steps($a)", json!("steps(-3)")),
            ("$a%", json!("-3%")),
            ("$tint", json!("red")),
            ("hsl($a 80% 60%)", json!("hsl(-3 80% 60%)")),
            ("costs $5", json!("costs $5")),
        ] {
            assert_eq!(filled(text).unwrap(), expected, "{text}");
        }
    }

    #[test]
    fn a_faulty_expression_is_refused() {
        for text in
            ["$b", "2$a", "$a +", "($a", "1 / ($a + 3)", &("(".repeat(200) + "$a"), &("-".repeat(99_999) + "$a")]
        {
            assert!(filled(text).unwrap_err().help().is_some(), "{text}");
        }
    }
}
