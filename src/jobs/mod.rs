//! Work that is more than one scene: [`Captions`] for a transcript, and a [`Batch`] for a table.

mod batch;
mod captions;

pub use batch::{Batch, BatchReport, Table};
#[cfg(feature = "cli")]
pub(crate) use captions::has_caption_extension;
pub use captions::{Captions, Cue, Look, Transcript};
