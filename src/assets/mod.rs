//! The one place where a font's, a picture's or a preset's name becomes bytes.

mod loader;
mod origin;
mod picture;
mod stores;

pub(crate) use loader::{FileVersion, Loader};
pub(crate) use origin::Origin;
pub(crate) use picture::decode_picture;
pub use stores::{Assets, FolderAssets, MemoryAssets};
