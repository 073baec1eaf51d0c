//! Easings as text.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::easing::Shape;
use super::penner::{Ends, Family};
use super::{Bezier, Easing};
use crate::input::names;
use crate::{Error, Result};

/// Every easing that takes no numbers. Of two names for one easing, the first is written.
static NAMED: LazyLock<Vec<(String, Easing)>> = LazyLock::new(|| {
    use Family::{Back, Bounce, Circ, Cubic, Elastic, Expo, Quad, Quart, Quint, Sine};
    let bezier = |points| Easing(Shape::Bezier(Bezier(points)));
    let plain = [
        ("linear", Easing::LINEAR),
        ("constant", Easing::CONSTANT),
        ("step", Easing::CONSTANT),
        ("hold", Easing::CONSTANT),
        ("cubic", Easing::CUBIC),
        ("cubicspline", Easing::CUBIC),
        ("cubic_in_out", Easing::CUBIC_IN_OUT),
        ("ease", bezier([0.25, 0.1, 0.25, 1.0])),
        ("ease_in", bezier([0.42, 0.0, 1.0, 1.0])),
        ("ease_out", bezier([0.0, 0.0, 0.58, 1.0])),
        ("ease_in_out", bezier([0.42, 0.0, 0.58, 1.0])),
    ];
    let penner = [Sine, Quad, Cubic, Quart, Quint, Expo, Circ, Back, Elastic, Bounce].into_iter().flat_map(|family| {
        [("in", Ends::In), ("out", Ends::Out), ("in_out", Ends::InOut)]
            .map(|(name, ends)| (format!("ease_{name}_{family:?}").to_lowercase(), Easing(Shape::Penner(family, ends))))
    });
    plain.into_iter().map(|(name, easing)| (name.to_owned(), easing)).chain(penner).collect()
});

/// An example of each easing that takes numbers.
const CALLS: [&str; 3] = ["cubic-bezier(0.2, 0, 0, 1)", "steps(4)", "spring(0.4)"];

pub(crate) fn known_names() -> impl Iterator<Item = &'static str> {
    NAMED.iter().map(|(name, _)| name.as_str()).chain(CALLS)
}

impl FromStr for Easing {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some((_, easing)) = NAMED.iter().find(|(name, _)| names::same(name, text)) {
            return Ok(*easing);
        }
        let (function, arguments) = text.split_once('(').unwrap_or((text, ""));
        let numbers: Option<Vec<f32>> = (arguments.trim_end().strip_suffix(')'))
            .and_then(|list| list.split(',').map(|number| number.trim().parse().ok()).collect());
        let (shape, help) = match numbers.unwrap_or_default().as_slice() {
            numbers if names::same(function, "cubic-bezier") => {
                (bezier(numbers), "write cubic-bezier(x1, y1, x2, y2), with each x from 0 to 1 and y from -100 to 100")
            }
            numbers if names::same(function, "steps") => {
                (steps(numbers), "write steps(n), with a whole n from 1 to 10000")
            }
            numbers if names::same(function, "spring") => {
                (spring(numbers), "write spring(bounce), with a bounce from 0 to 0.9")
            }
            _ => return Err(names::unknown("easing", text, known_names())),
        };
        shape.map(Self).ok_or_else(|| Error::input(format!("`{text}` is not an easing")).with_help(help))
    }
}

fn bezier(numbers: &[f32]) -> Option<Shape> {
    let points: [f32; 4] = numbers.try_into().ok()?;
    let is_valid = points.chunks(2).all(|point| (0.0..=1.0).contains(&point[0]) && point[1].abs() <= 100.0);
    is_valid.then_some(Shape::Bezier(Bezier(points)))
}

fn steps(numbers: &[f32]) -> Option<Shape> {
    let [count] = *numbers else { return None };
    ((1.0..=10_000.0).contains(&count) && count.fract() == 0.0).then_some(Shape::Steps(count as u32))
}

fn spring(numbers: &[f32]) -> Option<Shape> {
    let [bounce] = *numbers else { return None };
    (0.0..=0.9).contains(&bounce).then_some(Shape::Spring(bounce))
}

impl fmt::Display for Easing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMED.iter().find(|(_, easing)| easing == self), self.0) {
            (None, Shape::Bezier(Bezier([a, b, c, d]))) => write!(f, "cubic-bezier({a}, {b}, {c}, {d})"),
            (None, Shape::Steps(count)) => write!(f, "steps({count})"),
            (None, Shape::Spring(bounce)) => write!(f, "spring({bounce})"),
            (named, _) => f.write_str(named.map_or("", |(name, _)| name)),
        }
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
        schemars::json_schema!({
            "description": "The shape of the way from one key to the next.",
            "anyOf": [
                { "enum": known_names().collect::<Vec<_>>() },
                { "type": "string", "pattern": r"^(cubic-bezier|steps|spring)\(.+\)$" }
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
