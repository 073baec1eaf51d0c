//! From a text and its style to placed glyphs.
//!
//! `analyze` finds the clusters and `faces` their fonts, `shape` gives them glyphs, `joins` and `words` group
//! them, `wrap` breaks lines, `fit` repeats all that at smaller sizes, `place` puts the lines on the canvas,
//! and `lock_up` enlarges them to one width.

mod analyze;
mod cluster;
mod faces;
mod fit;
mod joins;
mod lock_up;
mod output;
mod place;
mod shape;
mod substitute;
mod warnings;
mod words;
mod wrap;

pub(crate) use output::{Attributes, Layout};
pub(crate) use substitute::SubstituteShaper;
pub(crate) use words::opens;
