//! An animator's selectors, as the options of its tracks.

use glam::Vec4;
use serde_json::{Map, Value, json};

use super::field::Field;
use super::keys::{KeyWriter, Kind, short};
use super::losses::Losses;
use super::property::{Clock, Property};
use crate::{Result, limits};

/// These count from 1 in a file.
const UNITS: [&str; 4] = ["character", "letter", "word", "line"];
const SHAPES: [&str; 6] = ["square", "ramp_up", "ramp_down", "triangle", "round", "smooth"];
const MODES: [&str; 6] = ["add", "subtract", "intersect", "min", "max", "difference"];

/// The options that select as `selectors` do, or none if one of them is no range.
pub(super) fn read(
    selectors: &Field<'_>,
    clock: Clock,
    keys: &KeyWriter<'_>,
    losses: &mut Losses,
) -> Result<Option<Map<String, Value>>> {
    let (selectors, mut options) = (selectors.items()?, Map::new());
    if selectors.iter().any(|selector| selector.get("t").is_on()) {
        losses.add("an animator with an expression selector is left out; write its formula as a range's `amount`");
        return Ok(None);
    }
    let Some(first) = selectors.first() else { return Ok(Some(options)) };
    let basis = |selector: &Field<'_>| (choose(&selector.get("b"), &UNITS), selector.get("rn").is_on());
    let differ = selectors.iter().any(|selector| basis(selector) != basis(first));
    losses.add_if(differ, "an animator's selectors differ in Based On or Randomize Order, and all follow the first");
    let (unit, is_random) = basis(first);
    options.extend(unit.map(|unit| ("unit".into(), unit.into())));
    options.extend(is_random.then(|| ("order".into(), "random".into())));

    losses.add_if(selectors.len() > limits::RANGES, &format!("an animator keeps only {} selectors", limits::RANGES));
    let ranges = selectors.iter().take(limits::RANGES).map(|selector| range(selector, clock, keys, losses));
    match &ranges.collect::<Result<Vec<_>>>()?[..] {
        [whole] if *whole == json!({}) => {}
        [one] => _ = options.insert("range".into(), one.clone()),
        several => _ = options.insert("range".into(), several.into()),
    }
    Ok(Some(options))
}

/// None for the first, which is our default too.
fn choose(field: &Field<'_>, names: &[&'static str]) -> Option<&'static str> {
    names[1..].get(field.choice().checked_sub(2)?).copied()
}

fn range(selector: &Field<'_>, clock: Clock, keys: &KeyWriter<'_>, losses: &mut Losses) -> Result<Value> {
    let (mut range, shape) = (json!({}), choose(&selector.get("sh"), &SHAPES));
    let is_index = selector.get("r").choice() == 2;
    let names =
        [("mode", choose(&selector.get("m"), &MODES)), ("shape", shape), ("units", is_index.then_some("index"))];
    for (field, name) in names.into_iter().filter_map(|(field, name)| Some((field, name?))) {
        range[field] = name.into();
    }

    let (place, percent) =
        if is_index { ((Kind::Amount, 1.0, limits::KEY_VALUE), 0.0) } else { ((Kind::Factor, 0.01, 10.0), 100.0) };
    let keyed = [
        ("start", "s", 0.0, place),
        ("end", "e", percent, place),
        ("offset", "o", 0.0, place),
        ("amount", "a", 100.0, (Kind::Factor, 0.01, 1.0)),
    ];
    for (field, name, usual, (kind, scale, most)) in
        keyed.into_iter().filter(|(_, name, ..)| selector.get(name).is_given())
    {
        let property = Property::read(&selector.get(name), usual, clock, losses)?;
        let value = |frame| (property.at(frame) * scale).clamp(Vec4::splat(-most), Vec4::splat(most));
        let written = keys.write(kind, &[&property], value)?;
        if written != short(usual * scale) || is_index && field == "end" {
            range[field] = written;
        }
    }

    for (field, name, usual, least) in
        [("ease_high", "xe", 0.0, -1.0), ("ease_low", "ne", 0.0, -1.0), ("smoothness", "sm", 100.0, 0.0)]
    {
        let property = Property::read(&selector.get(name), usual, clock, losses)?;
        losses.add_if(
            property.is_animated(),
            "a selector's Ease and Smoothness cannot have keys, and keep their first values",
        );
        if property.first().x != usual && (name != "sm" || shape.is_none()) {
            range[field] = short((property.first().x / 100.0).clamp(least, 1.0));
        }
    }
    Ok(range)
}
