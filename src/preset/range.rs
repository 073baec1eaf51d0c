//! Range selectors, as they are written.

use glam::Vec2;
use schemars::{JsonSchema, Schema, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::{RangeMode, RangeShape, RangeUnits, RangeValue, schema};
use crate::expression::Expression;
use crate::input::{check_range, json, names};
use crate::{Error, Result, limits};

const MIDDLE: RangeValue<Vec2> = RangeValue::Fixed(Vec2::splat(0.5));
const RADIUS: RangeValue = RangeValue::Fixed(0.5);
const FULL: RangeValue = RangeValue::Fixed(1.0);

/// Scales a track's weight for each unit, by the unit's place in the text: 0 is its start and 1 its end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, remote = "Self")]
#[schemars(rename = "RangeSelector", deny_unknown_fields, transform = schema::allow_parameters, transform = allow_list)]
#[non_exhaustive]
pub struct RangeSelector {
    /// Where the range starts.
    pub start: RangeValue,
    /// Where it ends.
    pub end: RangeValue,
    /// Added to both.
    pub offset: RangeValue,
    /// How the weight runs between them.
    pub shape: RangeShape,
    /// From −1 to 1. Above 0, the weight lingers near full.
    pub ease_high: f32,
    /// From −1 to 1. Above 0, the weight lingers near none.
    pub ease_low: f32,
    /// Selects what the range leaves out.
    pub invert: bool,
    /// What it is measured in. Default: `fraction`.
    #[serde(skip_serializing_if = "is_default")]
    pub units: RangeUnits,
    /// From 0 to 1: how gradual the edge of a square or a circle is. Default: 1.
    #[serde(skip_serializing_if = "is_one")]
    pub smoothness: f32,
    /// From −1 to 1: a factor on its weight. Default: 1.
    #[serde(skip_serializing_if = "is_full")]
    pub amount: RangeValue,
    /// How it combines with the ranges before it. Default: `add`.
    #[serde(skip_serializing_if = "is_default")]
    pub mode: RangeMode,
    /// A circle's middle, in fractions of the block from its top left. Without it, the block's middle.
    #[serde(skip_serializing_if = "is_middle")]
    pub center: RangeValue<Vec2>,
    /// A circle's radius. Default: 0.5.
    #[serde(skip_serializing_if = "is_usual_radius")]
    pub radius: RangeValue,
    /// Those that follow it in a list. None of them has any of its own.
    #[serde(skip)]
    rest: Vec<RangeSelector>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn is_one(value: &f32) -> bool {
    *value == 1.0
}

fn is_full(value: &RangeValue) -> bool {
    *value == FULL
}

fn is_middle(value: &RangeValue<Vec2>) -> bool {
    *value == MIDDLE
}

fn is_usual_radius(value: &RangeValue) -> bool {
    *value == RADIUS
}

fn allow_list(schema: &mut Schema) {
    let (description, one) = (schema.remove("description"), schema.clone());
    let list = json_schema!({ "type": "array", "items": one, "minItems": 1, "maxItems": limits::RANGES });
    *schema = json_schema!({ "description": description, "anyOf": [one, list] });
}

impl Default for RangeSelector {
    fn default() -> Self {
        Self {
            start: RangeValue::Fixed(0.0),
            end: RangeValue::Fixed(1.0),
            offset: RangeValue::Fixed(0.0),
            shape: RangeShape::Square,
            ease_high: 0.0,
            ease_low: 0.0,
            invert: false,
            units: RangeUnits::Fraction,
            smoothness: 1.0,
            amount: FULL,
            mode: RangeMode::Add,
            center: MIDDLE,
            radius: RADIUS,
            rest: Vec::new(),
        }
    }
}

/// A range without those that follow it.
struct One<T>(T);

impl Serialize for One<&RangeSelector> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RangeSelector::serialize(self.0, serializer)
    }
}

impl<'de> Deserialize<'de> for One<RangeSelector> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        RangeSelector::deserialize(deserializer).map(Self)
    }
}

impl Serialize for RangeSelector {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.rest.is_empty() { One(self).serialize(serializer) } else { serializer.collect_seq(self.all().map(One)) }
    }
}

impl<'de> Deserialize<'de> for RangeSelector {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        json::via_value(deserializer, |value| {
            let Value::Array(items) = &value else { return Self::read(&value) };
            let ranges = items.iter().enumerate().map(|(index, item)| Self::read(item).map_err(|it| it.within(index)));
            ranges.collect::<Result<Vec<_>>>()?.into_iter().reduce(Self::followed_by).ok_or_else(|| {
                Error::input("this list has no range").with_help("write one in { }, or leave `range` out")
            })
        })
    }
}

impl RangeSelector {
    /// A list of this range and then `next`, which combines with all before it by its [`mode`](Self::mode).
    #[must_use]
    pub fn followed_by(mut self, mut next: Self) -> Self {
        let rest = std::mem::take(&mut next.rest);
        self.rest.push(next);
        self.rest.extend(rest);
        self
    }

    /// This range, and then each that follows it in its list.
    pub fn all(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.rest)
    }

    fn read(value: &Value) -> Result<Self> {
        let Value::Object(fields) = value else {
            return Err(Error::input("a range is an object in { }").with_help("write {\"start\": 0, \"end\": 0.5}"));
        };
        let mut range = json::from_value::<One<Self>>(value)?.0;
        if range.units == RangeUnits::Index && !fields.keys().any(|key| names::same(key, "end")) {
            range.end = RangeValue::Expression("count".parse()?);
        }
        Ok(range)
    }

    fn numbers(&self) -> [&RangeValue; 5] {
        [&self.start, &self.end, &self.offset, &self.amount, &self.radius]
    }

    /// The time of its list's last key, in seconds.
    pub(super) fn last_key_time(&self) -> f64 {
        let time = |it: &Self| it.numbers().map(RangeValue::end).into_iter().fold(it.center.end(), f64::max);
        self.all().map(time).fold(0.0, f64::max)
    }

    /// Whether its list needs the track to have a duration.
    pub(super) fn sweeps(&self) -> bool {
        self.all().any(|it| it.center.is_sweep() || it.numbers().into_iter().any(RangeValue::is_sweep))
    }

    /// Those of its whole list.
    pub(super) fn expressions(&self) -> impl Iterator<Item = &Expression> {
        self.all().flat_map(|it| it.edge_expressions().chain(it.amount.expression()))
    }

    /// Those that say where this one range lies.
    pub(crate) fn edge_expressions(&self) -> impl Iterator<Item = &Expression> {
        let numbers = [&self.start, &self.end, &self.offset, &self.radius].map(RangeValue::expression);
        numbers.into_iter().chain([self.center.expression()]).flatten()
    }

    /// Whether it has a circle's fields, which its shape does not use.
    pub(crate) fn ignores_circle(&self) -> bool {
        self.shape != RangeShape::Circle && (self.center != MIDDLE || self.radius != RADIUS)
    }

    /// Checks its whole list.
    pub(super) fn check(&self) -> Result<()> {
        if self.rest.is_empty() {
            return self.check_one();
        }
        if self.rest.len() >= limits::RANGES {
            return Err(Error::input(format!("a track cannot have {} ranges", self.rest.len() + 1))
                .with_help(format!("use at most {}", limits::RANGES)));
        }
        self.all().enumerate().try_for_each(|(index, range)| range.check_one().map_err(|error| error.within(index)))
    }

    fn check_one(&self) -> Result<()> {
        // Far outside the text, someone has written After Effects' percentages.
        const FRACTIONS: (f32, &str) = (10.0, "write a fraction of the text: 0.5 for 50%");
        check_range("ease_high", self.ease_high, -1.0..=1.0)?;
        check_range("ease_low", self.ease_low, -1.0..=1.0)?;
        check_range("smoothness", self.smoothness, 0.0..=1.0)?;
        let refuse_units = |message, help| Err(Error::input(message).with_help(help).within("units"));
        let lengths = match (self.units, self.shape == RangeShape::Circle) {
            (RangeUnits::Fraction, _) => FRACTIONS,
            (RangeUnits::Index, true) => {
                return refuse_units("a circle is not counted in units", "use `em` or `fraction`");
            }
            (RangeUnits::Em, false) => {
                return refuse_units("only a circle is measured in ems", "use `index` or `fraction`");
            }
            _ => (limits::KEY_VALUE, "use a smaller number"),
        };
        let fields = [("start", &self.start), ("end", &self.end), ("offset", &self.offset), ("radius", &self.radius)];
        fields.into_iter().try_for_each(|(field, value)| value.check(field, lengths))?;
        self.amount.check("amount", (1.0, "write a fraction: 0.5 for 50%"))?;
        self.center.check("center", FRACTIONS)
    }
}
