//! Tracks as they are written: typed, plain data.

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{KeyValue, TrackOptions, TrackType, TrackValue, schema, track_types, value};
use crate::Color;
use crate::curve::Easing;

/// Keys for one field of the frame data, with the options that say which characters follow them, and when.
///
/// Each type of track has its own constructor, which fixes the type of its values:
///
/// ```
/// # use kinetype::preset::Track;
/// let spin = Track::rotation().key(0.0, 0.0).key(1.0, 360.0).character_delay(0.05);
/// ```
///
/// ```compile_fail,E0277
/// # use kinetype::preset::Track;
/// let spin = Track::rotation().key(0.0, kinetype::Color::WHITE);
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(bound = "T: TrackValue")]
pub struct Track<T> {
    #[serde(rename = "type")]
    pub(super) track_type: TrackType,
    /// Its values over time.
    #[serde(flatten)]
    pub keys: TrackKeys<T>,
    /// Everything else.
    #[serde(flatten)]
    pub options: TrackOptions,
}

/// A track's values over time: `keyframes`, or `from` and `to`, or one `value`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(bound = "T: TrackValue")]
#[schemars(bound = "", rename = "TrackKeys")]
#[non_exhaustive]
pub struct TrackKeys<T> {
    /// The value at the start. If only `to` is given, it is one that changes nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<KeyValue<T>>,
    /// The value after `duration`. If only `from` is given, it is one that changes nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<KeyValue<T>>,
    /// One value for the whole time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<KeyValue<T>>,
    /// Any number of keys.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keyframes: Vec<Keyframe<T>>,
}

impl<T> TrackKeys<T> {
    fn is_empty(&self) -> bool {
        self.from.is_none() && self.to.is_none() && self.value.is_none() && self.keyframes.is_empty()
    }
}

/// The names of [`TrackKeys`]' fields.
pub(super) const KEY_FIELDS: &[&str] = &["from", "to", "value", "keyframes"];

/// A track's value at one time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(bound = "T: TrackValue")]
#[schemars(bound = "", rename = "Keyframe", deny_unknown_fields, transform = schema::allow_parameters)]
#[non_exhaustive]
pub struct Keyframe<T> {
    /// For your own use.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// In seconds from the unit's start.
    pub time: f64,
    /// The value at that time.
    pub value: KeyValue<T>,
    /// The shape of the segment that leaves this key. Default: the track's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub interp: Option<Easing>,
    /// The slope at which a `cubic` segment arrives, in value per second.
    #[serde(default, deserialize_with = "value::tangent", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<KeyValue<T>>")]
    pub in_tangent: Option<T>,
    /// The slope at which a `cubic` segment leaves, in value per second.
    #[serde(default, deserialize_with = "value::tangent", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<KeyValue<T>>")]
    pub out_tangent: Option<T>,
}

impl<T> Keyframe<T> {
    /// A key at `time` seconds, with the track's easing.
    pub fn new(time: f64, value: impl Into<KeyValue<T>>) -> Self {
        Self { id: None, time, value: value.into(), interp: None, in_tangent: None, out_tangent: None }
    }

    /// Sets the shape of the segment that leaves it.
    #[must_use]
    pub fn interp(self, interp: Easing) -> Self {
        Self { interp: Some(interp), ..self }
    }
}

macro_rules! define_constructors {
    ($($(
        #[doc = $doc:literal] $variant:ident($name:ident) => $field:ident: $type:ty = $identity:expr, $rules:tt
    ),*);*) => {$($(
        impl Track<$type> {
            #[doc = $doc]
            pub fn $name() -> Self {
                Self::empty(TrackType::$variant)
            }
        }
    )*)*};
}
track_types!(define_constructors);

impl<T> Track<T> {
    fn empty(track_type: TrackType) -> Self {
        let keys = TrackKeys { from: None, to: None, value: None, keyframes: Vec::new() };
        Self { track_type, keys, options: TrackOptions::default() }
    }

    /// What it animates.
    pub fn track_type(&self) -> TrackType {
        self.track_type
    }

    /// Adds a key at `time` seconds.
    #[must_use]
    pub fn key(self, time: f64, value: impl Into<KeyValue<T>>) -> Self {
        self.keyframe(Keyframe::new(time, value))
    }

    /// Adds a key that has an easing or tangents of its own.
    #[must_use]
    pub fn keyframe(mut self, keyframe: Keyframe<T>) -> Self {
        self.keys.keyframes.push(keyframe);
        self
    }
}

/// A track of a type that the host registered. It is selected and timed like any other.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CustomTrackSpec {
    #[serde(rename = "type")]
    pub(super) type_name: String,
    #[serde(flatten)]
    pub(super) data: Value,
    /// The fields that every track has.
    #[serde(flatten)]
    pub options: TrackOptions,
}

impl CustomTrackSpec {
    /// The name under which its type was registered.
    pub fn type_name(&self) -> &str {
        &self.type_name
    }

    /// An object of its other fields, with the parameters filled in.
    pub fn data(&self) -> &Value {
        &self.data
    }
}

/// A track of any type.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum AnyTrack {
    /// One whose values are numbers.
    Number(Track<f32>),
    /// One whose values are pairs.
    Vector(Track<Vec2>),
    /// One whose values are colours.
    Color(Track<Color>),
    /// One of the host's.
    Custom(CustomTrackSpec),
}

impl<T: TrackValue> From<Track<T>> for AnyTrack {
    fn from(track: Track<T>) -> Self {
        T::erase(track)
    }
}

impl AnyTrack {
    /// What it animates, unless it is a custom track.
    pub fn track_type(&self) -> Option<TrackType> {
        match self {
            Self::Number(Track { track_type, .. })
            | Self::Vector(Track { track_type, .. })
            | Self::Color(Track { track_type, .. }) => Some(*track_type),
            Self::Custom(_) => None,
        }
    }

    /// Whether it has any value to apply.
    pub(crate) fn has_keys(&self) -> bool {
        match self {
            Self::Number(track) => !track.keys.is_empty(),
            Self::Vector(track) => !track.keys.is_empty(),
            Self::Color(track) => !track.keys.is_empty(),
            Self::Custom(_) => true,
        }
    }

    /// The fields that every track has.
    pub fn options(&self) -> &TrackOptions {
        match self {
            Self::Number(Track { options, .. })
            | Self::Vector(Track { options, .. })
            | Self::Color(Track { options, .. })
            | Self::Custom(CustomTrackSpec { options, .. }) => options,
        }
    }

    /// The fields that every track has, to change them.
    pub fn options_mut(&mut self) -> &mut TrackOptions {
        match self {
            Self::Number(Track { options, .. })
            | Self::Vector(Track { options, .. })
            | Self::Color(Track { options, .. })
            | Self::Custom(CustomTrackSpec { options, .. }) => options,
        }
    }
}
