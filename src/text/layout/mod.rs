//! From a text and its style to placed glyphs.
//!
//! `analyze` finds the clusters and `faces` their fonts, `shape` gives them glyphs, `joins` and `words` group
//! them, `wrap` breaks lines, `fit` repeats all that at smaller sizes, and `place` puts the lines on the canvas.

mod analyze;
mod cluster;
mod faces;
mod fit;
mod joins;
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
