//! Typed tracks as plain data; reading, checking and writing them; the built-in library.

mod track_type;

pub use track_type::TrackType;
pub(crate) use track_type::{Lanes, Stacking, TrackTypes, ValueKind, track_types};
