#![doc = include_str!("../../docs/playback.md")]

mod bound_clip;
mod checks;
mod clip_options;
mod custom;
mod dialogue;
mod event;
mod fade;
#[cfg(test)]
mod fixtures;
mod graph;
mod id;
mod intervals;
mod mixer;
mod pace;
mod passes;
mod play_queue;
mod player;
mod punctuation;
mod state;
mod timeline;
mod weights;

pub(crate) use checks::check_time;
pub use clip_options::ClipOptions;
pub use custom::{CharacterTarget, CustomTrack, TrackRegistry};
pub use dialogue::Dialogue;
pub(crate) use dialogue::Waited;
pub use event::{Event, TimedEvent};
pub use graph::{Graph, NodeContext, NodeId, PlayState, Playable};
pub use pace::Pace;
pub use play_queue::PlayQueue;
pub use player::{ClipId, ClipKey, Player};
pub use state::{AnimationState, Status};
#[cfg(feature = "studio")]
pub(crate) use timeline::PlacedClip;
pub(crate) use timeline::{
    ClipSpec, Cue, CuedPreset, Extent, LayerCopy, Recurrence, Scratch, StackedPreset, Timeline, TimelineSpec,
};

use crate::Result;
pub use crate::preset::WrapMode;
