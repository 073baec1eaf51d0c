//! A preset's normalized JSON becomes typed, checked tracks.

use std::collections::HashSet;

use glam::Vec2;
use serde_json::Value;

use super::normalize::{self, Object, PRESET_FIELDS, TRACK_FIELDS};
use super::{
    AnyTrack, CopySet, CustomTrackSpec, Preset, PresetSettings, Track, TrackOptions, TrackType, TrackValue, ValueKind,
    parameter, resolve, substitute,
};
use crate::error::Step;
use crate::input::{json, names};
use crate::message::{Term, message};
use crate::{Color, Error, Result, limits};

/// The newest version of the format.
pub(super) const VERSION: u64 = 1;

pub(super) fn read(source: Object, custom_types: Vec<String>) -> Result<Preset> {
    check_version(&source).map_err(|error| error.within("version"))?;
    if let Some(layers) = source.keys().find(|key| names::same(key, "layers")) {
        let error =
            Error::input("this is a scene, not a preset").with_help_message(message!["give it ", Term::AsScene]);
        return Err(error.within(&**layers));
    }
    refuse_unknown(&source, &PRESET_FIELDS.concat())?;
    let parameters = parameter::read_all(source.get("parameters")).map_err(|error| error.within("parameters"))?;
    let filled = substitute::substitute(&source, "", &parameters)?;
    if let Some(Value::Object(defaults)) = filled.get("defaults") {
        refuse_unknown(defaults, TrackOptions::KEYS).map_err(|error| error.within("defaults"))?;
    }
    let settings: PresetSettings = json::from_value(&select(&filled, |key| PresetSettings::KEYS.contains(&key)))?;
    settings.check()?;

    let written = list_tracks(&filled).map_err(|error| error.within("tracks"))?;
    let (mut tracks, mut resolved) = (Vec::new(), Vec::new());
    for (index, fields) in written.iter().enumerate() {
        let track = read_track(fields, &custom_types).map_err(|error| error.within(index).within("tracks"))?;
        resolved.extend(resolve::resolve(index, &track, &settings).map_err(|error| locate(error, index, &filled))?);
        tracks.push(track);
    }
    check_ids(&tracks)?;
    let copies = read_copies(&source, &filled).map_err(|error| error.within("copies"))?;
    Ok(Preset {
        source,
        custom_types,
        custom_registry: None,
        settings,
        parameters,
        tracks,
        resolved,
        copies,
        file: None,
    })
}

/// Each set's tracks become a preset of their own, with the settings that time and scale them.
fn read_copies(source: &Object, filled: &Object) -> Result<Vec<(CopySet, Preset)>> {
    const EXAMPLE: &str = "write, for example, \"copies\": [{\"count\": 5, \"delay\": 0.03, \"opacity\": [0.5, 0.1]}]";
    const SHARED: [&str; 12] = [
        "parameters",
        "defaults",
        "phase",
        "frame_rate",
        "reference_size",
        "seed",
        "speed",
        "reverse",
        "pivot_group",
        "pivot_on_baseline",
        "mirror_rtl",
        "turn_vertical",
    ];
    let Some(sets) = filled.get("copies") else { return Ok(Vec::new()) };
    let sets = sets.as_array().ok_or_else(|| Error::input("`copies` must be a list").with_help(EXAMPLE))?;
    let mut draws = 0;
    let mut read_set = |set: &Value, written: &Value| {
        let fields =
            set.as_object().ok_or_else(|| Error::input("a set of copies is an object in { }").with_help(EXAMPLE))?;
        if let Some(key) = fields.keys().find(|key| !CopySet::KEYS.contains(&key.as_str()) && !json::is_annotation(key))
        {
            return Err(names::unknown("field", key, CopySet::KEYS.iter().copied()).within(&**key));
        }
        let set: CopySet = json::from_value(&select(fields, |key| key != "tracks" && !json::is_annotation(key)))?;
        set.check()?;
        draws += set.draws().max(1);
        if draws > limits::COPIES {
            return Err(Error::input(format!("a preset cannot have more than {} copies", limits::COPIES))
                .with_help("lower `count`, or use fewer sets"));
        }
        let shared = SHARED.into_iter().filter_map(|key| Some((key.to_owned(), source.get(key)?.clone())));
        let tracks = written.get("tracks").map(|tracks| ("tracks".to_owned(), tracks.clone()));
        Ok((set, read(shared.chain(tracks).chain([("reveal".to_owned(), false.into())]).collect(), Vec::new())?))
    };
    let sets = sets.iter().enumerate();
    sets.map(|(index, set)| read_set(set, &source["copies"][index]).map_err(|error| error.within(index))).collect()
}

/// A later version has been refused already.
fn check_version(source: &Object) -> Result<()> {
    match source.get("version").map_or(Ok(VERSION), json::from_value)? {
        1..=VERSION => Ok(()),
        other => {
            Err(Error::input(format!("there is no version {other}")).with_help(format!("write \"version\": {VERSION}")))
        }
    }
}

fn refuse_unknown(fields: &Object, known: &[&str]) -> Result<()> {
    let Some(key) = fields.keys().find(|key| !known.contains(&key.as_str()) && !json::is_annotation(key)) else {
        return Ok(());
    };
    let error = normalize::unknown("field", key, known).within(&**key);
    Err(match TRACK_FIELDS.iter().position(|fields| fields.iter().any(|field| names::same(field, key))) {
        Some(2) => error.with_help("it belongs on a track, or in `defaults`"),
        Some(_) => error.with_help("it belongs on a track"),
        None if PresetSettings::KEYS.contains(&key.as_str()) => error.with_help("it belongs at the top of the preset"),
        None => error,
    })
}

/// An object of the fields that are `wanted`.
fn select(fields: &Object, wanted: impl Fn(&str) -> bool) -> Value {
    fields.iter().filter(|(key, _)| wanted(key)).map(|(key, value)| (key.clone(), value.clone())).collect()
}

fn list_tracks(preset: &Object) -> Result<&[Value]> {
    match preset.get("tracks") {
        None => Ok(&[]),
        Some(Value::Array(tracks)) if tracks.len() <= limits::TRACKS => Ok(tracks),
        Some(Value::Array(tracks)) => Err(Error::input(format!("a preset cannot have {} tracks", tracks.len()))
            .with_help(format!("use at most {}", limits::TRACKS))),
        Some(_) => Err(Error::input("`tracks` must be a list").with_help("put the tracks in [ ]")),
    }
}

fn read_track(track: &Value, custom_types: &[String]) -> Result<AnyTrack> {
    const EXAMPLE: &str = "write, for example, {\"type\": \"opacity\", \"from\": 0, \"duration\": 1}";
    let fields = track.as_object().ok_or_else(|| Error::input("a track is an object in { }").with_help(EXAMPLE))?;
    let Some(type_name) = fields.get("type") else {
        refuse_unknown(fields, &TRACK_FIELDS.concat())?;
        return Err(Error::input("this track has no `type`").with_help(EXAMPLE));
    };
    let type_name: &str = json::from_value(type_name).map_err(|error| error.within("type"))?;
    let is_option = |key: &str| TrackOptions::KEYS.contains(&key);
    let own = select(fields, |key| key != "type" && !is_option(key) && !json::is_annotation(key));
    let options = || json::from_value::<TrackOptions>(&select(fields, is_option));

    if let Some(&track_type) = TrackType::ALL.iter().find(|known| names::same(known.name(), type_name)) {
        refuse_unknown(fields, &TRACK_FIELDS.concat())?;
        return match track_type.kind() {
            ValueKind::Number => typed::<f32>(track_type, &own, options()?),
            ValueKind::Vector => typed::<Vec2>(track_type, &own, options()?),
            ValueKind::Color => typed::<Color>(track_type, &own, options()?),
        };
    }
    if let Some(known) = custom_types.iter().find(|known| names::same(known, type_name)) {
        return Ok(AnyTrack::Custom(CustomTrackSpec { type_name: known.clone(), data: own, options: options()? }));
    }
    let known = TrackType::ALL.iter().map(|known| known.name()).chain(custom_types.iter().map(String::as_str));
    Err(normalize::unknown("track type", type_name, &known.collect::<Vec<_>>()).within("type"))
}

fn typed<T: TrackValue>(track_type: TrackType, keys: &Value, options: TrackOptions) -> Result<AnyTrack> {
    Ok(Track::<T> { track_type, keys: json::from_value(keys)?, options }.into())
}

/// Puts an error in a track's field where that field was written: on the track, or in `defaults`.
fn locate(error: Error, index: usize, preset: &Object) -> Error {
    let is_inherited =
        matches!(error.steps().first(), Some(Step::Key(field)) if preset["tracks"][index][field].is_null());
    if is_inherited { error.within("defaults") } else { error.within(index).within("tracks") }
}

fn check_ids(tracks: &[AnyTrack]) -> Result<()> {
    let mut seen = HashSet::new();
    for (index, track) in tracks.iter().enumerate() {
        if let Some(id) = track.options().id.as_ref().filter(|id| !seen.insert(*id)) {
            let error = Error::input(format!("two tracks have the id `{id}`")).with_help("give each its own id");
            return Err(error.within("id").within(index).within("tracks"));
        }
    }
    Ok(())
}
