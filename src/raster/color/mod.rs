//! Paints, and how they are laid on a surface. The hot loops are in `blend`.

mod blend;
mod colors;
mod gradient;
mod image;
mod light;
mod modes;
mod paint;

pub(super) use blend::{Shade, Target, blend_shaded, blend_solid};
pub(super) use colors::Colors;
pub(super) use light::Light;
pub(super) use modes::combine;
pub(super) use paint::Shader;
