//! A scene as it is written: plain data that reads from and saves to JSON.

mod canvas;
mod clip;
mod layer;
mod misplaced;
mod preset_list;
mod root;
mod shape;
#[cfg(test)]
mod tests;

pub(crate) use canvas::{Background, CanvasSize, MotionBlur};
pub(crate) use clip::ClipSpec;
pub(crate) use layer::Content;
pub use layer::Layer;
pub(crate) use preset_list::{PresetList, PresetSource};
pub use root::SceneSpec;
pub(crate) use shape::{ImageSpec, RectSpec};

/// For leaving a field out of a saved file.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
