#![doc = include_str!("../../docs/scenes.md")]
#![doc = include_str!("../../docs/shots.md")]
#![doc = include_str!("../../docs/variables.md")]
#![doc = include_str!("../../docs/changes.md")]
#![doc = include_str!("../../docs/sound.md")]
#![doc = include_str!("../../docs/packs.md")]
#![doc = include_str!("../../docs/live.md")]

// A `SceneSpec` is what was written. Building it lays out each layer, binds its presets and settles the timing, which
// gives a `Scene`: a `tree` of layers. The `evaluator` gives the `frame_state` of a time, which the `recorder` turns into a display list.

mod advice;
mod alpha_mode;
mod auto_size;
mod binding;
mod budget;
mod build;
mod built;
mod camera;
mod change;
mod closing;
mod content;
mod copies;
mod culling;
mod data;
#[cfg(feature = "studio")]
mod editing;
mod evaluator;
mod expressions;
mod fingerprint;
mod frame;
mod frame_rate;
mod frame_source;
mod frame_state;
mod layer;
mod layout;
mod live;
mod memory;
mod motion;
mod named_files;
#[cfg(not(target_family = "wasm"))]
mod packer;
mod piece_data;
mod poser;
mod query;
mod reading;
mod recorder;
mod renderer;
mod scene_source;
mod schedule;
mod sound;
pub(crate) mod spec;
mod timing;
mod tree;

pub use alpha_mode::AlphaMode;
pub use built::Scene;
pub(crate) use content::LayerContent;
#[cfg(feature = "studio")]
pub(crate) use editing::SourcedCharacter;
pub use frame::Frame;
pub use frame_rate::FrameRate;
pub(crate) use frame_source::{FrameRenderer, FrameSource, existing_frames};
pub(crate) use layer::BoundLayer;
pub use live::{Live, LivePhase};
pub(crate) use memory::renderer_bytes;
#[cfg(feature = "cli")]
pub(crate) use packer::PackOptions;
pub use query::SceneLayer;
pub(crate) use recorder::SceneRecorder;
pub use renderer::Renderer;
pub(crate) use spec::template;
pub use spec::{
    CameraKey, Content, ImageSpec, Layer, LayerBlend, LayerClip, MatteMode, PresetSource, RectSpec, SceneSpec, Scroll,
    ScrollDirection, Sequence, ShapeSpec, Stack, StackAlign, StackDirection, Variable, VariableType, View,
};
pub(crate) use tree::Pages;
