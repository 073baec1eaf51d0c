//! Presets in a scene: by name, by path or written out.

use std::borrow::Cow;
use std::path::Path;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::assets::Loader;
use crate::input::json::{from_value, via_value};
use crate::preset::Preset;
use crate::{Error, Result};

/// A preset's name or path, with any parameters ("rise:distance=80"), or the preset itself.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum PresetSource {
    /// A built-in preset's name or a file's path, with any parameters. It is loaded when the scene is built.
    Reference(String),
    /// The preset itself.
    Inline(Box<Preset>),
}

impl PresetSource {
    /// A path counts from `folder`.
    pub(crate) fn load(&self, folder: &Path, loader: &Loader) -> Result<Preset> {
        match self {
            Self::Reference(reference) => Preset::load_in(reference.as_ref(), folder, loader),
            Self::Inline(preset) => {
                loader.count_file(preset.file.clone());
                Ok((**preset).clone())
            }
        }
    }
}

impl From<&str> for PresetSource {
    fn from(reference: &str) -> Self {
        Self::Reference(reference.to_owned())
    }
}

impl From<Preset> for PresetSource {
    fn from(preset: Preset) -> Self {
        Self::Inline(Box::new(preset))
    }
}

impl<'de> Deserialize<'de> for PresetSource {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        via_value(deserializer, |value| match &value {
            Value::String(reference) => Ok(Self::Reference(reference.clone())),
            inline => from_value(inline).map(Self::Inline),
        })
    }
}

/// One preset, or a list of them that stack.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct PresetList(pub(crate) Vec<PresetSource>);

impl PresetList {
    /// The presets that are written out.
    pub(crate) fn loaded(&self) -> impl Iterator<Item = &Preset> {
        self.0.iter().filter_map(|source| match source {
            PresetSource::Inline(preset) => Some(&**preset),
            PresetSource::Reference(_) => None,
        })
    }

    /// Says that `error` is about the preset at `index`. A lone one is not written as a list.
    pub(crate) fn locate(&self, error: Error, index: usize) -> Error {
        if self.0.len() == 1 { error } else { error.within(index) }
    }
}

impl Serialize for PresetList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0[..] {
            [one] => one.serialize(serializer),
            all => all.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for PresetList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        via_value(deserializer, |value| match &value {
            Value::Null => Ok(Self::default()),
            Value::Array(_) => from_value(&value).map(Self),
            one => from_value(one).map(|source| Self(vec![source])),
        })
    }
}

impl JsonSchema for PresetList {
    fn schema_name() -> Cow<'static, str> {
        "PresetList".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let one = generator.subschema_for::<PresetSource>();
        json_schema!({ "anyOf": [one, { "type": "array", "items": one }] })
    }
}
