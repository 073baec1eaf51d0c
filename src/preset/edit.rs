//! Changing a preset from code. Each change is written into its JSON, which is then read again.

use serde::Serialize;
use serde_json::Value;

use super::normalize::Object;
use super::{AnyTrack, CopySet, Preset, PresetSettings, read};
use crate::input::names;
use crate::{Error, Result};

/// A change that would make the preset invalid is an error, and leaves it as it was. Fields that a change does not
/// touch keep their spelling and their parameters.
impl Preset {
    /// The track with this id, or else the first with this name.
    pub fn track(&self, id_or_name: &str) -> Option<&AnyTrack> {
        self.find_track(id_or_name).ok().map(|index| &self.tracks[index])
    }

    /// Sets a track's weight.
    ///
    /// # Errors
    /// If there is no such track, or the weight is not from 0 to 1.
    pub fn set_weight(&mut self, id_or_name: &str, weight: f32) -> Result<()> {
        self.edit_track(id_or_name, |track| track.options_mut().weight = Some(weight))
    }

    /// Turns a track on or off.
    ///
    /// # Errors
    /// If there is no such track.
    pub fn set_enabled(&mut self, id_or_name: &str, enabled: bool) -> Result<()> {
        self.edit_track(id_or_name, |track| track.options_mut().enabled = Some(enabled))
    }

    /// Changes anything about a track.
    ///
    /// # Errors
    /// If there is no such track, or it is not valid afterwards.
    pub fn edit_track(&mut self, id_or_name: &str, edit: impl FnOnce(&mut AnyTrack)) -> Result<()> {
        let index = self.find_track(id_or_name)?;
        let (mut track, mut source) = (self.tracks[index].clone(), self.source.clone());
        edit(&mut track);
        patch(&mut source["tracks"][index], &track_value(&self.tracks[index])?, track_value(&track)?);
        self.replace_source(source)
    }

    /// Adds a track after the others.
    ///
    /// # Errors
    /// If it is not valid, or its id is taken.
    pub fn push_track(&mut self, track: impl Into<AnyTrack>) -> Result<()> {
        let track = track_value(&track.into())?;
        self.edit_track_list(|tracks| tracks.push(track))
    }

    /// Takes a track out.
    ///
    /// # Errors
    /// If there is no such track.
    pub fn remove_track(&mut self, id_or_name: &str) -> Result<()> {
        let index = self.find_track(id_or_name)?;
        self.edit_track_list(|tracks| drop(tracks.remove(index)))
    }

    /// Adds a set of copies, with the `tracks` that move them.
    ///
    /// # Errors
    /// If the set or a track is not valid, or there are too many copies.
    pub fn push_copies(&mut self, set: &CopySet, tracks: &[AnyTrack]) -> Result<()> {
        let (mut set, mut source) = (to_value(set)?, self.source.clone());
        if !tracks.is_empty() {
            set["tracks"] = tracks.iter().map(track_value).collect::<Result<_>>()?;
        }
        if let Value::Array(sets) = source.entry("copies").or_insert(Value::Array(Vec::new())) {
            sets.push(set);
        }
        self.replace_source(source)
    }

    /// Changes its name, phase, defaults or any other setting.
    ///
    /// # Errors
    /// If the preset is not valid afterwards.
    pub fn edit_settings(&mut self, edit: impl FnOnce(&mut PresetSettings)) -> Result<()> {
        let (mut settings, mut source) = (self.settings.clone(), self.source.clone());
        edit(&mut settings);
        if let (Value::Object(before), Value::Object(after)) = (to_value(&self.settings)?, to_value(&settings)?) {
            patch_fields(&mut source, &before, after);
        }
        self.replace_source(source)
    }

    fn edit_track_list(&mut self, edit: impl FnOnce(&mut Vec<Value>)) -> Result<()> {
        let mut source = self.source.clone();
        if let Value::Array(tracks) = source.entry("tracks").or_insert(Value::Array(Vec::new())) {
            edit(tracks);
        }
        self.replace_source(source)
    }

    pub(super) fn replace_source(&mut self, source: Object) -> Result<()> {
        let changed = read::read(source, self.custom_types.clone())?;
        *self = Self { custom_registry: self.custom_registry.take(), file: self.file.take(), ..changed };
        Ok(())
    }

    fn find_track(&self, id_or_name: &str) -> Result<usize> {
        let ids = self.tracks.iter().map(|track| track.options().id.as_deref()).enumerate();
        let labels = ids.chain(self.tracks.iter().map(|track| track.options().name.as_deref()).enumerate());
        match labels.clone().find(|(_, label)| *label == Some(id_or_name)) {
            Some((index, _)) => Ok(index),
            None => Err(names::unknown("track", id_or_name, labels.filter_map(|(_, label)| label))),
        }
    }
}

/// A custom track's own fields are JSON already, and may hold nulls.
fn track_value(track: &AnyTrack) -> Result<Value> {
    let AnyTrack::Custom(custom) = track else { return to_value(track) };
    let mut value = to_value(&custom.options)?;
    value["type"] = custom.type_name.as_str().into();
    for (key, field) in custom.data.as_object().into_iter().flatten() {
        value[key] = field.clone();
    }
    Ok(value)
}

fn to_value(value: &impl Serialize) -> Result<Value> {
    let written = crate::input::json::to_value(value);
    refuse_nulls(&written).map(|()| written)
}

/// A field that is `None` is left out, so a null is a number that was not finite. It would read as "not given".
fn refuse_nulls(value: &Value) -> Result<()> {
    match value {
        Value::Null => Err(Error::input("this is not a finite number").with_help("use a number of ordinary size")),
        Value::Array(items) => items.iter().try_for_each(refuse_nulls),
        Value::Object(fields) => {
            fields.iter().try_for_each(|(key, value)| refuse_nulls(value).map_err(|error| error.within(&**key)))
        }
        _ => Ok(()),
    }
}

/// Makes in `source` the changes that turn `before` into `after`.
fn patch(source: &mut Value, before: &Value, after: Value) {
    match (source, before, after) {
        (_, before, after) if *before == after => {}
        (Value::Object(source), Value::Object(before), Value::Object(after))
            if before.keys().all(|key| source.contains_key(key)) =>
        {
            patch_fields(source, before, after);
        }
        (Value::Array(source), Value::Array(before), Value::Array(after))
            if source.len() == before.len() && before.len() <= after.len() =>
        {
            source.resize(after.len(), Value::Null);
            for (index, after) in after.into_iter().enumerate() {
                patch(&mut source[index], before.get(index).unwrap_or(&Value::Null), after);
            }
        }
        (source, _, after) => *source = after,
    }
}

fn patch_fields(source: &mut Object, before: &Object, after: Object) {
    source.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
    for (key, after) in after {
        let before = before.get(&key).unwrap_or(&Value::Null);
        patch(source.entry(key).or_insert(Value::Null), before, after);
    }
}
