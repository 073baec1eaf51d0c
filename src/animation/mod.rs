//! Units, selection, timing and blending: a preset and a text give frame data.
//!
//! A [`Clip`] has a channel for each field that it animates. Each of a channel's tracks is a selector (which
//! characters, at what local time and weight) and a sampler (what value at that time).

mod binding;
mod channel;
mod clip;
mod context;
mod copies;
mod counter;
mod coverage;
mod deformers;
mod field_settings;
mod frame_data;
mod group;
mod highlight;
mod lints;
mod mirror;
mod piece_clip;
mod piece_clock;
mod piece_motion;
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
mod turn;
mod units;
mod variation;

pub(crate) use binding::{Binding, CustomTiming};
pub(crate) use clip::{Clip, ClipTime};
pub(crate) use copies::{TextCopy, separation};
pub(crate) use counter::Figure;
pub(crate) use deformers::{DEFORMED, DEFORMERS, Field, Rebuild, Warp, noise};
pub use frame_data::{AnimationFrameData, FAnimationFrameData};
pub(crate) use group::Group;
pub(crate) use highlight::{Focus, Highlight, SpokenWord, Syllable, WordHighlight, overshoot};
pub(crate) use piece_clip::{CutUnit, PieceClip};
pub(crate) use piece_motion::{PieceMotion, PieceState, PieceTime, check_piece_count};
pub(crate) use selector::WeightedTime;
pub(crate) use settings::{PaintSettings, ScrambleSet};
pub(crate) use transform::{Transform, direction};

/// How many characters are evaluated together. Their frame data fits in the L1 cache.
const CHUNK: usize = crate::expression::BATCH;
