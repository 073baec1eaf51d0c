//! Normalizes a preset's JSON: aliases, letter case and Unreal's dumps become our field names.

use serde_json::{Map, Value};

use super::track::KEY_FIELDS;
use super::{CopySet, PresetSettings, TrackOptions, TrackType, ValueKind};
use crate::error::Step;
use crate::input::{json, names};
use crate::{Error, Result};

pub(super) type Object = Map<String, Value>;

pub(super) const PRESET_FIELDS: [&[&str]; 2] = [&["version", "parameters", "tracks", "copies"], PresetSettings::KEYS];
pub(super) const TRACK_FIELDS: [&[&str]; 3] = [&["type"], KEY_FIELDS, TrackOptions::KEYS];
const KEYFRAME_FIELDS: &[&str] = &["id", "time", "value", "interp", "in_tangent", "out_tangent"];

/// Unreal's names for our fields.
const ALIASES: [(&str, &str); 9] = [
    ("TrackId", "id"),
    ("TrackName", "name"),
    ("TrackType", "type"),
    ("TrackWeight", "weight"),
    ("bEnabled", "enabled"),
    ("bInvertOpacity", "invert_opacity"),
    ("bApplyToFirstChar", "apply_to_first_char"),
    ("KeyId", "id"),
    ("InterpType", "interp"),
];

/// An Unreal key holds a value of each kind.
const TYPED_VALUES: [(&str, ValueKind); 3] =
    [("FloatValue", ValueKind::Number), ("Vector2DValue", ValueKind::Vector), ("ColorValue", ValueKind::Color)];

/// What other tools call our fields and track types. These are suggested, not accepted.
const HINTS: [(&str, &str); 13] = [
    ("position", "translation"),
    ("position_offset", "translation"),
    ("move", "translation"),
    ("alpha", "opacity"),
    ("fade", "opacity"),
    ("skew", "shear"),
    ("tracking", "letter_spacing"),
    ("ease", "interp"),
    ("easing", "interp"),
    ("delay", "character_delay"),
    ("stagger", "character_delay"),
    ("keys", "keyframes"),
    ("repeat", "loop"),
];

/// The error for a `name` that is not among the `known`.
pub(super) fn unknown(what: &str, name: &str, known: &[&str]) -> Error {
    let error = names::unknown(what, name, known.iter().copied());
    match HINTS.iter().find(|(other, ours)| names::same(other, name) && known.contains(ours)) {
        Some((_, ours)) => error.with_help(format!("did you mean `{ours}`?")),
        None => error,
    }
}

/// Whether `key` in a file means our `field`.
fn means(key: &str, field: &str) -> bool {
    names::same(key, field) || ALIASES.iter().any(|(alias, ours)| *ours == field && names::same(alias, key))
}

/// Gives the known fields their own names, and leaves the rest for the reader to refuse.
pub(super) fn normalize(written: &Value) -> Result<Object> {
    let mut preset = match wrap_bare_tracks(written) {
        Value::Object(fields) => rename(fields, &PRESET_FIELDS.concat())?,
        _ => {
            return Err(Error::input("a preset is an object in { }")
                .with_help("write {\"tracks\": [{\"type\": \"opacity\", \"from\": 0, \"duration\": 1}]}"));
        }
    };
    if let Some(Value::Object(defaults)) = preset.get_mut("defaults") {
        *defaults = rename(std::mem::take(defaults), TrackOptions::KEYS).map_err(|error| error.within("defaults"))?;
    }
    each_object(&mut preset, "tracks", normalize_track)?;
    each_object(&mut preset, "copies", |set| {
        let mut set = rename(set, CopySet::KEYS)?;
        each_object(&mut set, "tracks", normalize_track).map(|()| set)
    })?;
    Ok(preset)
}

/// A dump may be one track, or a list of them, with no preset around it.
fn wrap_bare_tracks(written: &Value) -> Value {
    match bare_depth(written) {
        0 => written.clone(),
        1 => serde_json::json!({ "tracks": written }),
        _ => serde_json::json!({ "tracks": [written] }),
    }
}

/// How many steps into a preset `written` belongs.
fn bare_depth(written: &Value) -> usize {
    let has = |fields: &Object, field| fields.keys().any(|key| means(key, field));
    match written {
        Value::Array(_) => 1,
        Value::Object(fields) if has(fields, "type") && !has(fields, "tracks") => 2,
        _ => 0,
    }
}

fn each_object(parent: &mut Object, list: &str, change: impl Fn(Object) -> Result<Object>) -> Result<()> {
    for (index, item) in parent.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten().enumerate() {
        if let Value::Object(fields) = item {
            *fields = change(std::mem::take(fields)).map_err(|error| error.within(index).within(list))?;
        }
    }
    Ok(())
}

fn normalize_track(track: Object) -> Result<Object> {
    let mut track = rename(track, &TRACK_FIELDS.concat())?;
    if let Some(Ok(track_type)) = track.get("type").map(json::from_value::<TrackType>) {
        each_object(&mut track, "keyframes", |key| rename(pick_value(key, track_type.kind()), KEYFRAME_FIELDS))?;
    }
    Ok(track)
}

fn typed_value_kind(key: &str) -> Option<ValueKind> {
    TYPED_VALUES.iter().find(|(name, _)| names::same(name, key)).map(|(_, kind)| *kind)
}

fn pick_value(key: Object, wanted: ValueKind) -> Object {
    let pick = |(name, value): (String, Value)| match typed_value_kind(&name) {
        Some(kind) => (kind == wanted).then(|| ("value".to_owned(), value)),
        None => Some((name, value)),
    };
    key.into_iter().filter_map(pick).collect()
}

fn rename(fields: Object, known: &[&str]) -> Result<Object> {
    let mut renamed = Object::new();
    for (key, mut value) in fields {
        let field = known.iter().find(|field| **field == key).or_else(|| known.iter().find(|field| means(&key, field)));
        match (field, &mut value) {
            (Some(&"id"), Value::String(id)) if is_null_guid(id) => continue,
            (Some(&"id"), Value::Number(id)) => value = id.to_string().into(),
            (None | Some(&("id" | "name" | "description" | "characters")), _) => {}
            (Some(_), Value::String(text)) => strip_enum_prefix(text),
            _ => {}
        }
        let name = field.map_or(key.as_str(), |field| field);
        if renamed.insert(name.to_owned(), value).is_some() {
            return Err(json::repeated(name).within(&*key));
        }
    }
    Ok(renamed)
}

fn is_null_guid(id: &str) -> bool {
    id.is_empty() || id.matches('0').count() == 32 && id.chars().all(|c| "0-{}()".contains(c))
}

/// `EBlendMode::Additive` becomes `Additive`.
fn strip_enum_prefix(text: &mut String) {
    if let Some((_, name)) = text.split_once("::").filter(|(prefix, _)| prefix.starts_with(['E', 'e'])) {
        *text = name.to_owned();
    }
}

/// Turns the steps of an error in the normalized preset into steps in the preset as it was `written`.
pub(super) fn as_written(error: Error, written: &Value) -> Error {
    let mut at = Some(written);
    let mut steps = Vec::new();
    for step in error.steps().iter().skip(bare_depth(written)) {
        let (step, next) = match step {
            Step::Index(index) => (step.clone(), at.and_then(|list| list.get(index))),
            Step::Key(field) => match at.and_then(Value::as_object).and_then(|fields| written_field(fields, field)) {
                Some((key, value)) => (Step::Key(key.clone()), Some(value)),
                None => (step.clone(), None),
            },
        };
        steps.push(step);
        at = next;
    }
    steps.into_iter().rev().fold(error.without_steps(), Error::within)
}

fn written_field<'a>(fields: &'a Object, field: &str) -> Option<(&'a String, &'a Value)> {
    fields.get_key_value(field).or_else(|| fields.iter().find(|(key, _)| means(key, field)))
}
