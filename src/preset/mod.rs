//! Typed tracks as plain data; reading, checking and writing them; the built-in library.
//!
//! A [`Preset`] is loaded by name or from JSON, or built from [`Track`]s. `docs/preset-format.md` says what each
//! field means.
//!
//! ```
//! use kinetype::preset::{Preset, Track};
//!
//! let mut preset = Preset::load("rise:distance=80,unit=word")?;
//! preset.push_track(Track::rotation().id("tilt").key(0.0, -20.0).key(0.5, 0.0).interp("ease_out_back".parse()?))?;
//! preset.set_weight("tilt", 0.5)?;
//! assert_eq!(Preset::parse("saved", &preset.to_json())?, preset);
//! # Ok::<(), kinetype::Error>(())
//! ```

mod arguments;
mod copies;
mod custom;
mod definition;
mod edit;
mod library;
mod modes;
mod normalize;
mod options;
mod parameter;
mod pieces;
mod range;
mod range_value;
mod read;
mod resolve;
mod schema;
mod settings;
mod substitute;
mod track;
mod track_type;
mod value;

pub use crate::expression::Expression;
pub(crate) use arguments::{split_arguments, split_reference};
pub use copies::{CopyLook, CopySet};
pub use definition::Preset;
pub(crate) use library::CHANGES;
pub(crate) use library::look_up;
pub use modes::{
    ApplicationMode, BlendMode, CountMode, FillMode, Grouping, LoopMode, Order, Phase, RangeMode, RangeShape,
    RangeUnits, TimingMode, Unit, WrapMode,
};
pub use options::TrackOptions;
pub use parameter::{Parameter, ParameterType, ParameterValue};
pub use pieces::{PieceShape, Pieces, TrackTarget};
pub use range::RangeSelector;
pub use range_value::RangeValue;
#[cfg(feature = "studio")]
pub(crate) use resolve::expand_shorthands;
pub(crate) use resolve::{ResolvedKeys, ResolvedTrack, Selection, Timing};
pub use settings::PresetSettings;
pub use track::{AnyTrack, CustomTrackSpec, Keyframe, Track, TrackKeys};
pub use track_type::TrackType;
pub(crate) use track_type::{Lanes, Mirroring, Stacking, TrackTypes, ValueKind, track_types};
pub use value::{KeyValue, TrackValue};

/// Runs the reference's Rust example as a doctest.
#[cfg(doctest)]
#[doc = include_str!("../../docs/preset-format.md")]
struct PresetFormat;
