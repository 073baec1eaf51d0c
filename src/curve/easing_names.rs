//! Easings as text.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::easing::Function;
use super::formulas::{Arguments, FORMULAS, Formula};
use super::penner::{Family, Mode};
use super::{Easing, Interpolate};
use crate::input::names;
use crate::{Error, Result};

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

pub(crate) fn known_names() -> impl Iterator<Item = &'static str> {
    NAMED.iter().map(|(name, _)| name.as_str()).chain(FORMULAS.iter().map(|formula| formula.example))
}

impl FromStr for Easing {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        NAMED.iter().find(|(name, _)| names::same(name, text)).map_or_else(|| call(text), |(_, easing)| Ok(*easing))
    }
}

/// Reads a call of one of the formulas.
fn call(text: &str) -> Result<Easing> {
    let (name, list) = text.split_once('(').map_or((text, None), |(name, list)| (name, Some(list)));
    let Some((row, formula)) = (0..).zip(FORMULAS).find(|(_, formula)| names::same(formula.name(), name)) else {
        return Err(names::unknown("easing", text, known_names()));
    };
    let numbers = list.map_or(Some(Vec::new()), read_numbers).filter(|given| given.len() == formula.number_count());
    let numbers = numbers.map(|given| -> Arguments { std::array::from_fn(|index| given.component(index)) });
    match numbers.filter(|&numbers| (formula.accepts)(numbers)) {
        Some(numbers) => Ok(Easing(Function::Formula(row, numbers))),
        None => Err(Error::input(format!("`{text}` is not an easing")).with_help(formula.help)),
    }
}

/// Reads what follows an opening bracket.
fn read_numbers(list: &str) -> Option<Vec<f32>> {
    list.trim_end().strip_suffix(')')?.split(',').map(|number| number.trim().parse().ok()).collect()
}

impl fmt::Display for Easing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMED.iter().find(|(_, easing)| easing == self), self.0) {
            (None, Function::Formula(row, numbers)) => {
                let formula = &FORMULAS[usize::from(row)];
                let list: Vec<String> = numbers[..formula.number_count()].iter().map(f32::to_string).collect();
                f.write_str(formula.name())?;
                if list.is_empty() { Ok(()) } else { write!(f, "({})", list.join(", ")) }
            }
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
                { "type": "string", "pattern": format!(r"^({calls})\(.+\)$") }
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
        for text in
            ["cubic-bezier(2,0,0,1)", "cubic-bezier(0,NaN,0,1)", "steps(0)", "steps(1.5)", "spring", "spring(1)"]
        {
            assert!(text.parse::<Easing>().unwrap_err().help().unwrap().starts_with("write "), "{text}");
        }
    }
}
