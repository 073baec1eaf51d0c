//! A whole preset: reading it, asking about it and writing it.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::normalize::{self, Object};
use super::{AnyTrack, CopySet, CustomTrackSpec, Parameter, Phase, PresetSettings, ResolvedTrack, Unit, read};
use crate::Result;
use crate::input::json::{self, Document};

/// The version of a preset that names none.
const DEFAULT_VERSION: u64 = 1;

/// An animation that suits any text: tracks, and the settings that they share. It is always valid.
///
/// The default one is empty. Two presets are equal if they are written alike.
#[derive(Clone, Debug, Default)]
pub struct Preset {
    /// As it was written, under our own field names. The rest follows from this, so saving it loses nothing.
    pub(super) source: Object,
    pub(super) custom_types: Vec<String>,
    pub(super) custom_registry: Option<super::custom::Registry>,
    pub(super) settings: PresetSettings,
    /// Those that it declares.
    pub(super) parameters: Vec<Parameter>,
    pub(super) tracks: Vec<AnyTrack>,
    /// Those of the tracks that have an effect.
    pub(super) resolved: Vec<ResolvedTrack>,
    /// Each with a preset of its tracks.
    pub(crate) copies: Vec<(CopySet, Preset)>,
    /// The file on disk that it was loaded from, which an export must spare.
    pub(crate) file: Option<std::path::PathBuf>,
}

impl Preset {
    /// Reads a preset's JSON, which errors call `name`.
    ///
    /// # Errors
    /// If it is not a valid preset.
    pub fn parse(name: &str, json: &str) -> Result<Self> {
        Self::from_document(&Document::parse(name, json)?, &[])
    }

    pub(crate) fn from_document(document: &Document, custom_types: &[&str]) -> Result<Self> {
        Self::from_value(document.value(), custom_types).map_err(|error| document.locate(error))
    }

    /// Reads a preset that may have tracks of the `custom_types`. An error has the steps to its fault.
    pub(crate) fn from_value(written: &Value, custom_types: &[&str]) -> Result<Self> {
        json::refuse_later_version(written, "preset", read::VERSION)?;
        let custom_types = custom_types.iter().map(|name| (*name).to_owned()).collect();
        (normalize::normalize(written).and_then(|source| read::read(source, custom_types)))
            .map_err(|error| normalize::as_written(error, written))
    }

    /// The text of its file. It names its version, and keeps everything but `//` and `/* */` comments.
    pub fn to_json(&self) -> String {
        let mut fields = self.source.clone();
        if !fields.contains_key("version") {
            fields.shift_insert(0, "version".to_owned(), DEFAULT_VERSION.into());
        }
        json::pretty(&Value::Object(fields))
    }

    /// Its name, for people.
    pub fn name(&self) -> Option<&str> {
        self.settings.name.as_deref()
    }

    /// What it does, for people.
    pub fn description(&self) -> Option<&str> {
        self.settings.description.as_deref()
    }

    /// Words to find it by. The first of a built-in preset is its group in the gallery.
    pub fn tags(&self) -> &[String] {
        self.settings.tags.as_deref().unwrap_or_default()
    }

    /// Whether it plays as an entrance, a loop or an exit, with `reverse` taken into account.
    pub fn phase(&self) -> Phase {
        self.phase_in(None)
    }

    /// Its fields other than the tracks and the parameters, as they were given.
    pub fn settings(&self) -> &PresetSettings {
        &self.settings
    }

    /// Its tracks, with the parameters filled in.
    pub fn tracks(&self) -> &[AnyTrack] {
        &self.tracks
    }

    /// Its sets of copies, each with its tracks.
    pub fn copies(&self) -> impl ExactSizeIterator<Item = (&CopySet, &[AnyTrack])> {
        self.copies.iter().map(|(set, preset)| (set, preset.tracks()))
    }

    /// The phase that it plays as. One that names none takes that of its `slot`.
    pub(crate) fn phase_in(&self, slot: Option<Phase>) -> Phase {
        match (self.settings.phase, slot) {
            (None, Some(slot)) => slot,
            (named, _) if self.is_reversed() => named.unwrap_or_default().reversed(),
            (named, _) => named.unwrap_or_default(),
        }
    }

    /// Whether it counts numbers.
    pub(crate) fn counts(&self) -> bool {
        self.resolved
            .iter()
            .filter_map(|track| track.keys.as_ref())
            .any(|keys| keys.track_type == super::TrackType::Count)
    }

    pub(crate) fn speed(&self) -> f64 {
        self.settings.speed.unwrap_or(1.0)
    }

    pub(crate) fn is_reversed(&self) -> bool {
        self.settings.reverse == Some(true)
    }

    /// The unit in `defaults`, or else that of the first track.
    pub(crate) fn unit(&self) -> Unit {
        let named = self.settings.defaults.as_ref().and_then(|defaults| defaults.unit);
        named.or(self.resolved.first().map(|track| track.timing.unit)).unwrap_or_default()
    }

    pub(crate) fn resolved_tracks(&self) -> &[ResolvedTrack] {
        &self.resolved
    }

    /// The enabled custom tracks, each with its index among all the tracks.
    pub(crate) fn custom_tracks(&self) -> impl Iterator<Item = (usize, &CustomTrackSpec)> {
        self.resolved.iter().filter_map(|resolved| match &self.tracks[resolved.index] {
            AnyTrack::Custom(track) => Some((resolved.index, track)),
            _ => None,
        })
    }
}

impl PartialEq for Preset {
    fn eq(&self, other: &Self) -> bool {
        let unnamed = Value::from(DEFAULT_VERSION);
        let is_within = |a: &Object, b: &Object| {
            a.iter().all(|(name, value)| b.get(name).or((name == "version").then_some(&unnamed)) == Some(value))
        };
        is_within(&self.source, &other.source) && is_within(&other.source, &self.source)
    }
}

impl Serialize for Preset {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.source.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Preset {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        json::via_value(deserializer, |written| Self::from_value(&written, &[]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_in_an_inline_preset_is_placed_in_the_outer_file() {
        let text = "[{},\n {\"tracks\": [{\"type\": \"scale\",\n  \"TrackWeight\": 3}]}]";
        let error = Document::parse("scene.json", text).unwrap().deserialize::<Vec<Preset>>().unwrap_err();
        assert_eq!(error.to_string(), "scene.json:3:3: `weight` cannot be 3; use a number from 0 to 1");
    }
}
