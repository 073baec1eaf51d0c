//! Timed text becomes animated captions.
//!
//! A file is `read` into cues, and `shapes` leaves one for each line. The `styler` applies the rules of the look.
//! The `pager` splits each into pages that fit the
//! `look`, and `stacking` moves those that overlap apart. A page is small, so all are kept. Each lane of pages is a
//! sequence in the scene, which builds a `page_layer` when it is needed and drops it when the page has passed.

mod cue;
mod direction;
mod language;
mod layout;
mod library;
mod look;
mod page_layer;
mod pager;
mod read;
mod rule;
mod shapes;
mod source;
mod split;
mod stacking;
mod styler;
mod transcript;

pub use cue::Cue;
pub use look::Look;
#[cfg(feature = "cli")]
pub(crate) use read::has_caption_extension;
pub use source::Captions;
pub use transcript::Transcript;
