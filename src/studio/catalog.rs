//! What the engine offers, from which the page makes its menus and controls.

use schemars::schema_for;
use serde_json::{Map, Value, json};

use super::target::Target;
use super::{easing, strip};
use crate::curve::Easing;
use crate::preset::{Preset, TrackType, ValueKind};
use crate::{Color, Result, SceneSpec};

pub(super) fn describe() -> Result<Value> {
    let presets: Vec<Value> = Preset::builtin_names().map(preset).collect::<Result<_>>()?;
    Ok(json!({
        "presets": presets,
        "track_types": TrackType::ALL.iter().map(|&each| track_type(each)).collect::<Vec<_>>(),
        "easings": easings()?,
        "targets": Target::all(),
        "strip": { "height": strip::HEIGHT, "fps": strip::FPS },
        "scene_schema": schema_for!(SceneSpec),
        "preset_schema": schema_for!(Preset),
    }))
}

fn preset(name: &str) -> Result<Value> {
    let source = Preset::builtin_source(name)?;
    let preset = Preset::parse(name, source)?;
    let description = preset.description().unwrap_or_default();
    let (phase, tags) = (preset.phase(), preset.tags());
    Ok(json!({ "name": name, "description": description, "tags": tags, "phase": phase, "source": source }))
}

fn track_type(track_type: TrackType) -> Value {
    let lanes = track_type.identity();
    let (kind, identity) = match track_type.kind() {
        ValueKind::Number => ("number", json!(lanes.x)),
        ValueKind::Vector => ("vector", json!([lanes.x, lanes.y])),
        ValueKind::Color => ("color", json!(Color::from(lanes))),
    };
    json!({ "name": track_type.name(), "kind": kind, "identity": identity, "is_px": track_type.is_px() })
}

/// The samples of each, under only the first of its names.
fn easings() -> Result<Map<String, Value>> {
    let entry = |name: &str| name.parse().map(|known: Easing| (known.to_string(), json!(easing::samples(known))));
    crate::curve::known_easings().map(entry).collect()
}
