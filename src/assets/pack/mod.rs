//! The archive that holds a scene and its assets: a zip file, with a list of what the scene calls each entry.

mod manifest;
mod read;
#[cfg(not(target_family = "wasm"))]
mod write;

pub(crate) use manifest::{FONTS_ENTRY, SCENE_ENTRY};
pub(crate) use read::Pack;
#[cfg(not(target_family = "wasm"))]
pub(crate) use write::PackWriter;
