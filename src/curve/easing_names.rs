//! Easings as text.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Easing;
use super::easing::Function;
use super::formulas::{FORMULAS, Formula};
use super::penner::{Family, Mode};
use super::piecewise::Piecewise;
use crate::input::names;
use crate::{Error, Result, limits};

/// The easings that have names of their own. Of two names for one easing, the first is written.
static NAMED: LazyLock<Vec<(String, Easing)>> = LazyLock::new(|| {
    use Family::{Back, Bounce, Circ, Cubic, Elastic, Expo, Quad, Quart, Quint, Sine};
    let bezier = |points| call(&format!("cubic-bezier({points})")).expect("CSS's own curves are valid");
    let plain = [
        ("linear", Easing::LINEAR),
        ("constant", Easing::CONSTANT),
        ("step", Easing::CONSTANT),
        ("hold", Easing::CONSTANT),
        ("cubic", Easing::CUBIC),
        ("cubicspline", Easing::CUBIC),
        ("cubic_in_out", Easing::CUBIC_IN_OUT),
        ("ease", bezier("0.25, 0.1, 0.25, 1")),
        ("ease_in", bezier("0.42, 0, 1, 1")),
        ("ease_out", bezier("0, 0, 0.58, 1")),
        ("ease_in_out", bezier("0.42, 0, 0.58, 1")),
    ];
    let penner = [Sine, Quad, Cubic, Quart, Quint, Expo, Circ, Back, Elastic, Bounce].into_iter().flat_map(|family| {
        [("in", Mode::In), ("out", Mode::Out), ("in_out", Mode::InOut)].map(|(name, mode)| {
            (format!("ease_{name}_{family:?}").to_lowercase(), Easing(Function::Penner(family, mode)))
        })
    });
    plain.into_iter().map(|(name, easing)| (name.to_owned(), easing)).chain(penner).collect()
});

/// CSS's keywords for calls.
const ALIASES: [(&str, &str); 2] = [("step-start", "steps(1, start)"), ("step-end", "steps(1, end)")];

pub(crate) fn known_names() -> impl Iterator<Item = &'static str> {
    NAMED.iter().map(|(name, _)| name.as_str()).chain(FORMULAS.iter().map(|formula| formula.example))
}

impl FromStr for Easing {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        NAMED.iter().find(|(name, _)| names::same(name, text)).map_or_else(|| call(text), |(_, easing)| Ok(*easing))
    }
}

/// Reads a call of `linear` or of one of the formulas.
fn call(text: &str) -> Result<Easing> {
    let text = ALIASES.iter().find(|(alias, _)| names::same(alias, text)).map_or(text, |(_, call)| call);
    let (name, words) = match text.split_once('(') {
        Some((name, list)) => {
            (name, list.trim_end().strip_suffix(')').map(|it| it.split(',').map(str::trim).collect()))
        }
        None => (text, Some(Vec::new())),
    };
    let refuse = |help: &str| Error::input(format!("`{text:.80}` is not an easing")).with_help(help);
    if names::same(name, "linear") {
        let help = format!("write linear(0, 0.8 30%, 1), with 2 to {} numbers from -100 to 100", limits::EASING_POINTS);
        let points = words.and_then(|words| Piecewise::parse(&words)).ok_or_else(|| refuse(&help))?;
        return Ok(Easing(Function::Piecewise(points)));
    }
    let Some((row, formula)) = (0..).zip(FORMULAS).find(|(_, formula)| names::same(formula.name(), name)) else {
        return Err(names::unknown("easing", text, known_names().chain(ALIASES.map(|(alias, _)| alias))));
    };
    let arguments = words.and_then(|words| formula.read(&words)).ok_or_else(|| refuse(formula.help))?;
    Ok(Easing(Function::Formula(row, arguments)))
}

impl fmt::Display for Easing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMED.iter().find(|(_, easing)| easing == self), self.0) {
            (None, Function::Formula(row, arguments)) => f.write_str(&FORMULAS[usize::from(row)].write(arguments)),
            (None, Function::Piecewise(points)) => points.fmt(f),
            (named, _) => f.write_str(named.map_or("", |(name, _)| name)),
        }
    }
}

impl fmt::Debug for Easing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Easing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Easing {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl schemars::JsonSchema for Easing {
    fn schema_name() -> Cow<'static, str> {
        "Easing".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let calls = FORMULAS.iter().map(Formula::name).collect::<Vec<_>>().join("|");
        schemars::json_schema!({
            "description": "The shape of the way from one key to the next.",
            "anyOf": [
                { "enum": known_names().collect::<Vec<_>>() },
                { "type": "string", "pattern": format!(r"^((linear|{calls})\(.+\)|step[-_](start|end))$") }
            ]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_easing_is_read_back_from_its_name() {
        for name in known_names() {
            let easing: Easing = name.parse().unwrap();
            assert_eq!(easing.to_string().parse::<Easing>().unwrap(), easing, "{name}");
        }
        assert_eq!("easeOutBack".parse::<Easing>().unwrap().to_string(), "ease_out_back");
    }

    #[test]
    fn wrong_numbers_are_refused_with_the_form_to_write() {
        for text in [
            "cubic-bezier(2,0,0,1)",
            "cubic-bezier(0,NaN,0,1)",
            "steps(0)",
            "steps(1.5)",
            "spring",
            "spring(1)",
            "steps(1, jump-none)",
            "steps(4, middle)",
            "steps(4, 1)",
            "steps(4",
            "spring(0.1, end)",
            "linear()",
            "linear(1)",
            "linear(0, NaN)",
            "linear(0, 1 2)",
            "linear(0, 1 1% 2% 3%)",
        ] {
            assert!(text.parse::<Easing>().unwrap_err().help().unwrap().starts_with("write "), "{text}");
        }
    }
}
