//! The one place where a font's, a picture's or a preset's name becomes bytes.

mod loader;
mod origin;
mod pack;
#[cfg_attr(target_family = "wasm", path = "picture_wasm.rs")]
mod picture;
mod stores;

pub(crate) use loader::{FileVersion, Loader};
pub(crate) use origin::Origin;
#[cfg(not(target_family = "wasm"))]
pub(crate) use pack::PackWriter;
pub(crate) use pack::{FONTS_ENTRY, Pack, SCENE_ENTRY};
pub(crate) use picture::{decode_glyph, decode_picture};
pub use stores::{Assets, FolderAssets, MemoryAssets};
