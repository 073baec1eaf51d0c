//! Units, selection, timing and blending: a preset and a text give frame data.
//!
//! A [`Clip`] has a channel for each field that it animates. Each of a channel's tracks is a selector (which
//! characters, at what local time and weight) and a sampler (what value at that time).

mod binding;
mod channel;
mod clip;
mod coverage;
mod frame_data;
mod group;
mod highlight;
mod lints;
mod mirror;
mod pivot;
pub(crate) mod random;
#[cfg(feature = "studio")]
mod runs;
mod sampler;
mod schedule;
mod selector;
mod settings;

#[cfg(test)]
mod tests;
mod transform;
mod units;
mod variation;

pub(crate) use binding::{Binding, CustomTiming};
pub(crate) use clip::Clip;
pub use frame_data::{AnimationFrameData, FAnimationFrameData};
pub(crate) use group::Group;
pub(crate) use highlight::{Focus, Highlight, SpokenWord, Syllable, WordHighlight, overshoot};
pub(crate) use selector::WeightedTime;
pub(crate) use settings::{PaintSettings, ScrambleSet};
pub(crate) use transform::{Transform, direction};

/// How many characters are evaluated together. Their frame data fits in the L1 cache.
const CHUNK: usize = 64;
