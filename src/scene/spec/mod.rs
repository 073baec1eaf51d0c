//! A scene as it is written: plain data that reads from and saves to JSON.

mod canvas;
mod clip;
mod compositing;
mod flat;
mod layer;
mod layer_getters;
mod layer_setters;
mod misplaced;
mod preset_list;
mod root;
mod root_getters;
mod shape;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use canvas::{Background, CanvasSize, MotionBlur};
pub use clip::Clip;
pub use compositing::{Blend, MatteMode};
pub(crate) use flat::{FlatLayer, LayerPath};
pub use layer::Content;
pub use layer::Layer;
pub(crate) use preset_list::PresetList;
pub use preset_list::PresetSource;
pub use root::SceneSpec;
pub use shape::{ImageSpec, RectSpec};
pub use view::View;
pub(crate) use view::Viewport;

/// For leaving a field out of a saved file.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
