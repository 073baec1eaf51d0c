//! Parameter substitution: `"$distance"`, `"1 - $amount / 2"`, `"spring($bounce)"`.

use serde_json::Value;

use super::normalize::Object;
use super::parameter::name_length;
use super::{Parameter, ParameterValue};
use crate::input::{json, names};
use crate::{Error, Result, limits};

/// `fields`, with every mention of a parameter replaced by its value.
pub(super) fn substitute(fields: &Object, parameters: &[Parameter]) -> Result<Object> {
    let substitute_field = |(key, value): (&String, &Value)| {
        let filled = match key.as_str() {
            "id" | "name" | "description" | "parameters" => Ok(value.clone()),
            _ if json::is_annotation(key) => Ok(value.clone()),
            // A dollar is a likely character in a scramble.
            "characters" => {
                Ok(value.as_str().and_then(|text| whole(text, parameters)).unwrap_or_else(|| value.clone()))
            }
            _ => substitute_value(value, parameters),
        };
        filled.map(|filled| (key.clone(), filled)).map_err(|error| error.within(&**key))
    };
    fields.iter().map(substitute_field).collect()
}

fn substitute_value(value: &Value, parameters: &[Parameter]) -> Result<Value> {
    match value {
        Value::Object(fields) => substitute(fields, parameters).map(Value::Object),
        Value::Array(items) => (items.iter().enumerate())
            .map(|(index, item)| substitute_value(item, parameters).map_err(|error| error.within(index)))
            .collect(),
        Value::String(text) if text.contains('$') => {
            whole(text, parameters).map_or_else(|| expand(text, parameters), Ok)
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
    if text.len() > limits::EXPRESSION_BYTES {
        return Err(Error::input("this expression is too long")
            .with_help(format!("keep it within {} characters", limits::EXPRESSION_BYTES)));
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
    if !sum.chars().all(|c| c.is_ascii_digit() || "+-*/(). ".contains(c)) {
        return Ok(expanded.into());
    }
    match Parser(&sum).all() {
        Some(number) if number.is_finite() => Ok(number.into()),
        Some(_) => Err(Error::input(format!("`{text}` has no finite value"))
            .with_help("set the parameter's `min` so that nothing is divided by 0")),
        None => Err(Error::input(format!("`{text}` cannot be worked out"))
            .with_help("use numbers, parameters, + - * / and brackets, as in \"1 - $amount / 2\"")),
    }
}

fn undeclared(name: &str, parameters: &[Parameter]) -> Error {
    let error = names::unknown("parameter", name, parameters.iter().map(|parameter| parameter.name.as_str()));
    if parameters.is_empty() { error.with_help("declare it in the preset's `parameters`") } else { error }
}

/// A recursive-descent parser of arithmetic, over the unread text. The limit on its length bounds the recursion.
struct Parser<'a>(&'a str);

impl Parser<'_> {
    fn all(mut self) -> Option<f64> {
        self.sum().filter(|_| self.0.trim().is_empty())
    }

    fn take(&mut self, signs: &[char]) -> Option<char> {
        let rest = self.0.trim_start();
        self.0 = rest.strip_prefix(signs)?;
        rest.chars().next()
    }

    fn sum(&mut self) -> Option<f64> {
        let mut total = self.product()?;
        while let Some(sign) = self.take(&['+', '-']) {
            total += self.product()? * if sign == '+' { 1.0 } else { -1.0 };
        }
        Some(total)
    }

    fn product(&mut self) -> Option<f64> {
        let mut total = self.factor()?;
        while let Some(sign) = self.take(&['*', '/']) {
            total = if sign == '*' { total * self.factor()? } else { total / self.factor()? };
        }
        Some(total)
    }

    fn factor(&mut self) -> Option<f64> {
        match self.take(&['+', '-', '(']) {
            Some('+') => self.factor(),
            Some('-') => self.factor().map(|value| -value),
            Some(_) => self.sum().filter(|_| self.take(&[')']).is_some()),
            None => {
                let rest = self.0.trim_start();
                let length = rest.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(rest.len());
                self.0 = &rest[length..];
                rest[..length].parse().ok()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn filled(text: &str) -> Result<Value> {
        let declared =
            json!({ "a": { "type": "number", "default": -3 }, "tint": { "type": "color", "default": "red" } });
        substitute_value(&json!(text), &crate::preset::parameter::read_all(Some(&declared)).unwrap())
    }

    #[test]
    fn parameters_are_copied_worked_out_or_written_in() {
        for (text, expected) in [
            ("$a", json!(-3.0)),
            ("-$A", json!(3.0)),
            ("1 - $a * (2 + 2) / 8 - 1", json!(1.5)),
            ("$a-1", json!(-4.0)),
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
