//! Listing and setting a preset's parameters, and the four that every preset has.

use std::fmt::Display;

use serde_json::{Value, json};

use super::normalize::Object;
use super::{Parameter, ParameterType, ParameterValue, Preset, PresetSettings};
use crate::expression::name_length;
use crate::input::names;
use crate::{Error, Result};

impl Preset {
    /// Its parameters: those that it declares, and then `speed`, `unit`, `order` and `reverse`.
    ///
    /// Those four are stored as plain fields of the preset, so the `default` of each is its present value.
    pub fn parameters(&self) -> Vec<Parameter> {
        let is_free = |common: &Parameter| !self.parameters.iter().any(|own| names::same(&own.name, &common.name));
        self.parameters.iter().cloned().chain(self.common_parameters().into_iter().filter(is_free)).collect()
    }

    /// Sets a parameter to what `value` reads as: `80`, `"word"`, `true`, `"#f80"`.
    ///
    /// # Errors
    /// If there is no such parameter, or it cannot take the value. The preset is then unchanged.
    pub fn set_parameter(&mut self, name: &str, value: impl Display) -> Result<()> {
        self.set_parameters([(name, value.to_string().as_str())])
    }

    /// Sets all at once, so that only the final combination has to be valid.
    pub(super) fn set_parameters<'a>(&mut self, arguments: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<()> {
        let (parameters, mut source) = (self.parameters(), self.source.clone());
        for (name, text) in arguments {
            let Some(index) = parameters.iter().position(|parameter| names::same(&parameter.name, name)) else {
                return Err(names::unknown("parameter", name, parameters.iter().map(|known| known.name.as_str())));
            };
            let (name, value) = (parameters[index].name.as_str(), json!(parameters[index].parse(text)?));
            if index < self.parameters.len() {
                if let Some(declaration) = source["parameters"][name].as_object_mut() {
                    declaration.retain(|key, _| !names::same(key, "value"));
                    declaration.insert("value".to_owned(), value);
                }
            } else if matches!(name, "unit" | "order") {
                set_on_tracks(&mut source, name, value);
            } else {
                source.insert(name.to_owned(), value);
            }
        }
        self.replace_source(source)
    }

    fn common_parameters(&self) -> [Parameter; 4] {
        let common = |name: &str, parameter_type, description: &str, default| Parameter {
            name: name.to_owned(),
            parameter_type,
            description: Some(description.to_owned()),
            default,
            value: None,
            min: None,
            max: None,
            options: Vec::new(),
        };
        let choice = |name, description, current: Value, options: [&str; 5]| {
            let current = ParameterValue::Text(current.as_str().unwrap_or(options[0]).to_owned());
            Parameter {
                options: options.map(str::to_owned).into(),
                ..common(name, ParameterType::Choice, description, current)
            }
        };
        let [min, max] = PresetSettings::SPEEDS.map(Some);
        let speed = common("speed", ParameterType::Number, "How fast it plays.", ParameterValue::Number(self.speed()));
        let is_reversed = ParameterValue::Boolean(self.is_reversed());
        let order = self.settings.defaults.as_ref().and_then(|defaults| defaults.order);
        let order = order.or(self.resolved.first().map(|track| track.timing.order));
        [
            Parameter { min, max, ..speed },
            choice(
                "unit",
                "What moves as one piece.",
                json!(self.unit()),
                ["character", "letter", "word", "line", "all"],
            ),
            choice(
                "order",
                "Which piece goes first.",
                json!(order),
                ["forward", "reverse", "center_out", "edges_in", "random"],
            ),
            common("reverse", ParameterType::Boolean, "Plays it backwards: an entrance becomes an exit.", is_reversed),
        ]
    }
}

/// Sets `field` for every track, but for those that depart on purpose from a value in `defaults`.
fn set_on_tracks(source: &mut Object, field: &str, value: Value) {
    let defaults = source.entry("defaults").or_insert(Value::Null);
    let old = std::mem::replace(&mut defaults[field], value);
    let follows = |own: &Value| old.as_str().zip(own.as_str()).is_none_or(|(old, own)| names::same(old, own));
    let tracks = source.get_mut("tracks").and_then(Value::as_array_mut).into_iter().flatten();
    for track in tracks.filter_map(Value::as_object_mut) {
        track.retain(|key, own| key != field || !follows(own));
    }
}

/// Splits `rise:distance=80,reverse` into the preset and its arguments. The colon of `C:\a.json` is not such a one.
pub(crate) fn split_reference(reference: &str) -> (&str, &str) {
    let starts_arguments = |at: &usize| {
        let rest = reference[at + 1..].trim_start();
        let after = rest.trim_start_matches(|c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | ' '));
        rest.is_empty() || name_length(rest) > 0 && (after.is_empty() || after.starts_with(['=', ',']))
    };
    match reference.match_indices(':').map(|(at, _)| at).find(starts_arguments) {
        Some(at) => (&reference[..at], &reference[at + 1..]),
        None => (reference, ""),
    }
}

/// The names and values in `distance=80,tint=rgb(1,2,3),reverse`. A name alone is set to true.
pub(crate) fn split_arguments(arguments: &str) -> Result<Vec<(&str, &str)>> {
    let mut depth = 0;
    let pieces = arguments.split(|c| {
        depth += i64::from(c == '(') - i64::from(c == ')');
        c == ',' && depth <= 0
    });
    let split = |piece| match str::split_once(piece, '=') {
        Some((name, value)) => Ok((name.trim(), value.trim())),
        None if name_length(piece) > 0 => Ok((piece, "true")),
        None => Err(Error::input(format!("`{piece}` sets no parameter"))
            .with_help("write name=value, with commas between them and a point in 1.5")),
    };
    pieces.map(str::trim).filter(|piece| !piece.is_empty()).map(split).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_colon_before_a_name_starts_the_arguments() {
        for (reference, expected) in [
            ("rise", ("rise", "")),
            ("rise:reverse", ("rise", "reverse")),
            (r"C:\a b\x.json", (r"C:\a b\x.json", "")),
            (r"C:\x.json: speed = 2,set=a:b", (r"C:\x.json", " speed = 2,set=a:b")),
            ("take:two.json", ("take:two.json", "")),
        ] {
            assert_eq!(split_reference(reference), expected);
        }
    }

    #[test]
    fn a_comma_in_brackets_belongs_to_the_value() {
        let arguments = split_arguments("tint=rgb(1,2,3), reverse,").unwrap();
        assert_eq!(arguments, [("tint", "rgb(1,2,3)"), ("reverse", "true")]);
        assert!(split_arguments("speed=1,5").is_err());
    }
}
