//! A scene as it is written: plain data that reads from and saves to JSON.

mod arrangement;
mod canvas;
mod clip;
mod compositing;
mod deferred;
mod flat;
mod keyed;
mod layer;
mod layer_getters;
mod layer_setters;
mod library;
mod mentions;
mod misplaced;
mod percent;
mod preset_list;
mod root;
mod root_getters;
mod scope;
mod shape;
pub(crate) mod template;

fn check_count(what: &str, count: usize, most: usize) -> crate::Result<()> {
    match count > most {
        true => {
            Err(crate::Error::input(format!("{count} {what} are too many")).with_help(format!("use at most {most}")))
        }
        false => Ok(()),
    }
}

#[cfg(test)]
mod tests;
mod variable;
mod variant;
mod view;

pub use arrangement::{CameraKey, Scroll, ScrollDirection, Sequence, Stack, StackAlign, StackDirection};
pub(crate) use canvas::{Background, CanvasSize, MotionBlur};
pub use clip::LayerClip;
pub use compositing::{LayerBlend, MatteMode};
pub(crate) use flat::{FlatLayer, Ids, LayerPath, lineage};
pub(crate) use keyed::Keyed;
pub use layer::Content;
pub use layer::Layer;
pub(crate) use preset_list::PresetList;
pub use preset_list::PresetSource;
pub use root::SceneSpec;
pub(crate) use scope::Scope;
pub use shape::{ImageSpec, RectSpec, ShapeSpec};
pub use variable::{Variable, VariableType};
pub use view::View;
pub(crate) use view::Viewport;

/// For leaving a field out of a saved file.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
