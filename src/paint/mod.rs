//! Characters and their frame data become calls on a canvas.
//!
//! An [`Artwork`] is a layer at rest, built once and shared between threads. For each frame a [`Painter`] sets a
//! `stage`: it poses every piece, reshapes the glyphs that need it, and gathers touching pieces into clusters. Then it
//! draws the passes: `plates`, `shadows`, `strokes` and `fills`.

mod artwork;
mod bend;
mod bounds;
mod brush;
mod build;
mod clusters;
mod coat;
mod contacts;
mod fills;
mod form;
mod glow;
mod painter;
mod pattern;
mod picture;
mod plates;
mod pose;
mod reshape;
mod scramble;
mod shadows;
mod spacing;
mod stage;
mod strokes;
mod trim;
mod typeface;
pub(crate) mod vector;

pub(crate) use artwork::Artwork;
pub(crate) use painter::Painter;
pub(crate) use picture::{PictureFit, load_picture};
