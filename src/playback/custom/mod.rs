//! Tracks that a host writes.

mod blend_ids;
mod erased;
mod registry;
mod track;

pub(super) use blend_ids::BlendIds;
pub(super) use erased::{ErasedTrack, Input};
pub use registry::TrackRegistry;
pub(super) use registry::tracks_of;
pub use track::{CharacterTarget, CustomTrack};
