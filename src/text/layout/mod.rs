//! From a text and its style to placed glyphs.
//!
//! `analyze` finds the clusters and `faces` their fonts, `shape` gives them glyphs, `joins` and `words` group
//! them, `wrap` breaks lines, `fit` repeats all that at smaller sizes, `place` puts the lines on the canvas,
//! and `lock_up` enlarges them to one width. `ruby` sets readings on their bases, and `phrases` keeps Japanese words on
//! one line. For columns, `orientation` says what stands upright, and `turn` turns the finished lines.

mod analyze;
mod cluster;
#[cfg(target_family = "wasm")]
mod dictionary;
mod faces;
mod fit;
mod fixed_width;
mod joins;
mod lock_up;
mod order;
mod orientation;
mod output;
mod phrases;
mod place;
mod ruby;
mod shape;
mod substitute;
mod turn;
mod warnings;
mod words;
mod wrap;

pub(crate) use output::{Attributes, Layout};
pub(crate) use substitute::SubstituteShaper;
pub(crate) use words::opens;
