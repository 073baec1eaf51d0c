//! A scene layer's animation: stacked presets and cued clips, as a pure function of time.

mod cue;
mod layer;
#[cfg(feature = "studio")]
mod placement;
mod score;
mod slots;
mod stack;
#[cfg(test)]
mod tests;

pub(crate) use cue::ClipCue;
pub(crate) use layer::{Extent, Scratch, Timeline};
#[cfg(feature = "studio")]
pub(crate) use placement::PlacedClip;
pub(crate) use score::{Score, Stacked};
