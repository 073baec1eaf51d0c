//! Lengths that are written as a percentage of the canvas.

use glam::Vec2;
use serde_json::{Map, Value};

use crate::input::names::{self, is_any};
use crate::{Error, Result};

/// Fields that hold `[x, y]`. In the last three, one length stands for both.
const PAIRS: &[&str] = &["position", "offset", "rect", "size", "ellipse", "fit", "margin", "padding", "box_padding"];
const PADDINGS: &[&str] = &["margin", "padding", "box_padding"];
const WIDTHS: &[&str] = &["max_width", "tab_stops"];
/// Its axis is its stack's.
const GAP: &str = "gap";
/// These are written in other units, or hold other layers.
const OPAQUE: &[&str] = &["presets", "in", "loop", "out", "clips", "tags"];

/// Whether `text`, under `key`, holds a percentage of the canvas.
pub(super) fn is_in(key: &str, text: &str) -> bool {
    text.contains('%') && (is_any(key, PAIRS) || is_any(key, WIDTHS) || names::same(key, GAP))
}

pub(super) fn resolve_fields(fields: &mut Map<String, Value>, canvas: Option<Vec2>) -> Result<()> {
    let is_row = fields
        .iter()
        .any(|(key, value)| names::same(key, "direction") && names::same(value.as_str().unwrap_or_default(), "row"));
    for (key, value) in fields.iter_mut().filter(|(key, _)| !is_any(key, OPAQUE)) {
        let axis = if names::same(key, GAP) { Some(usize::from(!is_row)) } else { is_any(key, WIDTHS).then_some(0) };
        resolve(value, key, axis, canvas).map_err(|error| error.within(&**key))?;
    }
    Ok(())
}

fn resolve(value: &mut Value, key: &str, axis: Option<usize>, canvas: Option<Vec2>) -> Result<()> {
    match value {
        Value::Object(fields) => match fields.iter_mut().find(|(inner, _)| names::same(inner, "value")) {
            Some((inner, value)) => resolve(value, key, None, canvas).map_err(|error| error.within(&**inner)),
            None => resolve_fields(fields, canvas),
        },
        Value::Array(items) => items.iter_mut().enumerate().try_for_each(|(index, item)| {
            resolve(item, key, axis.or(Some(index.min(1))), canvas).map_err(|error| error.within(index))
        }),
        Value::String(text) if is_in(key, text) => {
            let canvas = canvas.ok_or_else(|| {
                Error::input("a percentage needs a canvas of a given size")
                    .with_help("give the scene a size, and crop it to a region if need be; or write px")
            })?;
            *value = in_px(text, key, axis, canvas);
            Ok(())
        }
        _ => Ok(()),
    }
}

/// What cannot be read is left for the field's own reader to refuse.
fn in_px(text: &str, key: &str, axis: Option<usize>, canvas: Vec2) -> Value {
    let px = |word: &str, axis: usize| {
        let percentage: f64 = word.trim().strip_suffix('%')?.trim().parse().ok()?;
        Some(percentage * f64::from(canvas[axis]) / 100.0).filter(|px| px.is_finite())
    };
    if let Some(px) = axis.and_then(|axis| px(text, axis)).filter(|_| !names::same(key, "tab_stops")) {
        return px.into();
    }
    let spaced = if names::same(key, "fit") {
        text.replace("px", "").replace(['x', '×'], " ")
    } else {
        text.replace(',', " , ")
    };
    let (mut words, is_padding): (Vec<&str>, _) = (spaced.split_whitespace().collect(), is_any(key, PADDINGS));
    if is_padding && words.len() == 1 {
        words.push(words[0]);
    }
    // As in CSS, a padding's first length is the vertical one.
    let axis_of = |index: usize| axis.unwrap_or(usize::from((index > 0) != is_padding));
    let word = |(index, word): (usize, &str)| px(word, axis_of(index)).map_or(word.to_owned(), |px| px.to_string());
    words.into_iter().enumerate().map(word).collect::<Vec<_>>().join(" ").into()
}
