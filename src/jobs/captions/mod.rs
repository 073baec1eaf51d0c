//! Timed text becomes animated captions.
//!
//! A file is `read` into cues. The `pager` splits each into pages that fit the `look`, and `stacking` moves those
//! that overlap apart. A page is small, so all are kept; its `card`, the scene that shows it, is built by the
//! `projector` that needs it and dropped when the page has passed.

mod card;
mod cue;
mod footage;
mod highlight;
mod library;
mod look;
mod marker;

mod pager;
mod projector;
mod read;
mod restyle;
mod screen;
mod split;
mod stacking;
mod transcript;

pub use cue::Cue;
pub use footage::Captions;
pub use look::Look;
pub use transcript::Transcript;
