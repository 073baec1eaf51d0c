//! Work that is more than one scene: [`Captions`] for a transcript, a [`Batch`] for a table, and a
//! [`FarmCommand`] that shares either out among many machines.

mod batch;
mod captions;
mod farm;

pub use batch::{Batch, BatchReport, Table};
pub use captions::{Captions, Look, Transcript};
pub use farm::{Chunks, FarmCommand};
