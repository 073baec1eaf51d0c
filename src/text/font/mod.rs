//! Finding and loading fonts, choosing one for each character, and reading glyphs from them.

mod bitmap;
mod blank;
mod chooser;
mod color;
mod face;
mod family;
mod file;
mod installed;
#[cfg_attr(target_family = "wasm", path = "inter_wasm.rs")]
mod inter;
mod library;
mod named;
mod names;
mod packed;
mod static_outline;
mod system;
mod tangle;
#[cfg(not(target_family = "wasm"))]
mod woff;

#[cfg(target_family = "wasm")]
use crate::host::decompressed_font as decompress;
#[cfg(not(target_family = "wasm"))]
use woff::decompress;

pub(super) use blank::Blank;
pub(super) use chooser::{Chain, Chooser, is_ignorable};
pub(crate) use color::{ColorBrush, ColorGlyph, ColorNode, Gradient};
pub(super) use face::Metrics;
pub(crate) use face::{Face, FaceKey};
pub use family::FontFamily;
pub(super) use family::Wanted;
pub(super) use file::Font;
pub use library::Fonts;
pub(super) use named::{Member, NamedFont};
pub(super) use names::Instance;
pub(crate) use tangle::is_tangled;
