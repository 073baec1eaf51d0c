//! A scene layer's animation: stacked presets and mixed clips, as a pure function of time.

mod copies;
mod cue;
mod layer;
mod mixed;
#[cfg(feature = "studio")]
mod placement;
mod slots;
mod spec;
mod stack;
#[cfg(test)]
mod tests;

pub(crate) use copies::LayerCopy;
pub(crate) use cue::Cue;
pub(crate) use layer::{Extent, Scratch, Timeline};
pub(crate) use mixed::ClipSpec;
#[cfg(feature = "studio")]
pub(crate) use placement::PlacedClip;
pub(crate) use slots::Recurrence;
pub(crate) use spec::{CuedPreset, StackedPreset, TimelineSpec};
