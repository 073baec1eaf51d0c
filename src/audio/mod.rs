//! A sound file becomes levels, bands and beats, once, so that any frame can be drawn alone.

#[cfg(not(target_family = "wasm"))]
mod analysis;
mod levels;
#[cfg(not(target_family = "wasm"))]
mod read;
mod stored;

use std::path::Path;

pub use levels::Levels;

use crate::Result;
use crate::assets::Loader;

/// The levels of the sound at `path`, or of a video's first sound track.
pub(crate) fn load(loader: &Loader, path: &Path) -> Result<Levels> {
    match loader.resolved(path) {
        Some((pack, bytes)) => Levels::from_bytes(bytes)
            .ok_or_else(|| pack.damaged(format_args!("the levels of {} cannot be read", path.display()))),
        #[cfg(not(target_family = "wasm"))]
        None => read::load(loader, path),
        #[cfg(target_family = "wasm")]
        None => Err(crate::Error::input("sound cannot be decoded in WebAssembly").with_help_message(
            crate::message::message!["play a pack, in which ", crate::Term::Packing, " has put the sound's levels"],
        )),
    }
}
