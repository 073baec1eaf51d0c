//! Fonts, styles, markup and shaping: a string becomes characters with cells and glyphs.
//!
//! [`Layout::new`] takes a [`RichText`], a [`Style`], the [`Fonts`] and a [`Placement`]. The result is
//! plain data in canvas px. Its [`Face`]s give the glyphs' outlines and colour pictures.

mod character;
mod font;
mod layout;
mod placement;
mod rich;
pub(crate) mod style;

pub use character::Character;
pub(crate) use font::{ColorBrush, ColorGlyph, ColorNode, CompositeMode, Extend, Face, FaceKey, Gradient};
pub use font::{FontFamily, Fonts};
pub(crate) use layout::{Attributes, Glyph, Layout, Line, Substitute, TaggedSpan};
pub use placement::Anchor;
pub(crate) use placement::Placement;
pub(crate) use rich::Tag;
pub use rich::{RichText, Span, trim_text_file};
pub use style::{Align, Style};
