//! Tracks that a host writes.

mod blends;
mod erased;
mod registry;
mod track;

pub(super) use blends::Blends;
pub(super) use erased::{ErasedTrack, Input};
pub use registry::TrackRegistry;
pub(super) use registry::tracks_of;
pub use track::{CharacterTarget, CustomTrack};
