//! Work that is more than one scene: [`Captions`] for a transcript, and a [`Batch`] for a table.

#[cfg(not(target_family = "wasm"))]
mod batch;
mod captions;

#[cfg(not(target_family = "wasm"))]
pub use batch::{Batch, BatchReport, Table};
pub use captions::{Captions, Cue, Look, Transcript};
