#![doc = include_str!("../../docs/scenes.md")]

// A `SceneSpec` is what was written. Building it lays out each layer's subject, binds its presets and
// settles the timing, which gives a `Scene`. From then on a frame is a pure function of its time.

mod advice;
mod alpha_mode;
mod auto_size;
mod binding;
mod budget;
mod build;
mod data;
mod fingerprint;
mod frame;
mod frame_rate;
mod frame_source;
mod layer;
mod named_files;
mod renderer;
mod resolved;
pub(crate) mod spec;
mod subject;
pub(crate) mod template;
mod timing;

pub use alpha_mode::AlphaMode;
pub use frame::Frame;
pub use frame_rate::FrameRate;
pub(crate) use frame_source::{FrameRenderer, FrameSource, existing_frames};
pub(crate) use layer::BoundLayer;
pub use renderer::Renderer;
pub(crate) use resolved::Backdrop;
pub use resolved::Scene;
pub use spec::{Layer, SceneSpec};
pub(crate) use subject::{Subject, resolve_paths};
