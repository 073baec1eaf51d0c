//! Custom tracks in presets.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{CustomTrack, ErasedTrack};
use crate::input::json::{self, Document};
use crate::input::names;
use crate::playback::checks::check_seconds;
use crate::preset::{AnyTrack, CustomTrackSpec, Preset, TrackOptions, TrackType, look_up};
use crate::{Error, Result};

/// Makes a track from the fields of its own.
type Factory = Arc<dyn Fn(&Value) -> Result<ErasedTrack> + Send + Sync>;

/// The custom track types that a preset's JSON may name.
///
/// A preset that it loads carries the types along, so players, graphs and scenes take it like any other.
#[derive(Clone, Default)]
pub struct TrackRegistry {
    factories: Vec<(String, Factory)>,
}

impl TrackRegistry {
    /// One with no types.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets a track have `"type": name`. A `T` is read from the fields that not every track has.
    ///
    /// # Errors
    /// If a built-in or a registered type has that name.
    pub fn register<T: CustomTrack + DeserializeOwned>(&mut self, name: &str) -> Result<()> {
        let mut taken = TrackType::ALL.iter().map(|built_in| built_in.name()).chain(self.names());
        if taken.any(|known| names::same(known, name)) {
            return Err(
                Error::input(format!("there is already a track type `{name}`")).with_help("choose another name")
            );
        }
        drop(taken);
        self.factories.push((name.to_owned(), Arc::new(|fields| json::from_value::<T>(fields).map(ErasedTrack::new))));
        Ok(())
    }

    /// As [`Preset::parse`], with the registered types.
    pub fn parse(&self, name: &str, json: &str) -> Result<Preset> {
        self.preset_of(&Document::parse(name, json)?)
    }

    /// As [`Preset::load`], with the registered types.
    pub fn load(&self, reference: impl AsRef<Path>) -> Result<Preset> {
        let (document, arguments) = look_up(reference.as_ref(), Path::new(""), &crate::assets::Loader::default())?;
        self.preset_of(&document)?.with_arguments(arguments)
    }

    fn preset_of(&self, document: &Document) -> Result<Preset> {
        let mut preset = Preset::from_document(document, &self.names().collect::<Vec<_>>())?;
        self.attach_to(&mut preset);
        tracks_of(&preset).map_err(|error| document.locate(error))?;
        Ok(preset)
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.factories.iter().map(|(name, _)| name.as_str())
    }

    fn attach_to(&self, preset: &mut Preset) {
        preset.set_custom_types(self.names().map(str::to_owned).collect(), Arc::new(self.clone()));
    }

    fn of(preset: &Preset) -> Self {
        preset.custom_registry().and_then(|registry| registry.downcast_ref()).cloned().unwrap_or_default()
    }

    fn make(&self, spec: &CustomTrackSpec) -> Result<ErasedTrack> {
        let Some((_, make)) = self.factories.iter().find(|(name, _)| name == spec.type_name()) else {
            return Err(names::unknown("track type", spec.type_name(), self.names()));
        };
        let track = make(spec.data())?;
        check_seconds("duration", track.duration()).map(|()| track)
    }
}

impl fmt::Debug for TrackRegistry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.names()).finish()
    }
}

impl Preset {
    /// Adds a custom track that was made in code, after the others. `options` select and time it as they do any track.
    /// Those that are not given come from the preset's `defaults`, except that the track keeps its own duration.
    ///
    /// The preset's JSON only names such a track. To save one and load it again, use a [`TrackRegistry`].
    ///
    /// # Errors
    /// If its blend id is taken, or its duration or `options` are out of range.
    pub fn push_custom_track(&mut self, track: impl CustomTrack, mut options: TrackOptions) -> Result<()> {
        check_seconds("duration", *options.duration.get_or_insert(track.duration()))?;
        let (track, mut registry) = (ErasedTrack::new(track), TrackRegistry::of(self));
        let name = format!("code:{}", registry.factories.len());
        registry.factories.push((name.clone(), Arc::new(move |_| Ok(track.clone()))));
        let mut changed = self.clone();
        registry.attach_to(&mut changed);
        changed.push_track(AnyTrack::Custom(CustomTrackSpec::bare(name, options)))?;
        tracks_of(&changed)?;
        *self = changed;
        Ok(())
    }
}

/// Makes the enabled custom tracks of `preset`.
pub(in crate::playback) fn tracks_of(preset: &Preset) -> Result<Vec<ErasedTrack>> {
    let (registry, mut tracks) = (TrackRegistry::of(preset), Vec::<ErasedTrack>::new());
    for (index, spec) in preset.custom_tracks() {
        let locate = |error: Error| error.within(index).within("tracks");
        let track = registry.make(spec).map_err(locate)?;
        if tracks.iter().any(|earlier| earlier.blend_id() == track.blend_id()) {
            return Err(locate(
                Error::input(format!("two custom tracks have the blend id `{}`", track.blend_id()))
                    .with_help("put them in two clips to mix them, or give each its own id"),
            ));
        }
        tracks.push(track);
    }
    Ok(tracks)
}
