//! Units, selection, timing and blending: a preset and a text give frame data.

mod frame_data;
mod group;
mod random;
mod settings;

pub use frame_data::{AnimationFrameData, FAnimationFrameData};
pub(crate) use group::Group;
pub(crate) use settings::{PaintSettings, ScrambleSet, ScrambleSettings, ShineSettings, WipeSettings};
