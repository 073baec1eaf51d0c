//! From a text and its style to placed glyphs.
//!
//! `faces` gives each character a face, `shape` turns paragraphs into clusters with glyphs, `joins` and
//! `words` group them, `wrap` breaks lines, `fit` repeats all that at smaller sizes, and `place` puts the
//! lines on the canvas.

mod cluster;
mod faces;
mod fit;
mod joins;
mod output;
mod place;
mod shape;
mod substitute;
#[cfg(test)]
mod tests;
mod warnings;
mod words;
mod wrap;

pub(crate) use output::{Attributes, Glyph, Layout, Line, TaggedSpan};
pub(crate) use substitute::Substitute;
