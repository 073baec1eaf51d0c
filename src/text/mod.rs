//! Fonts, styles, markup and shaping: a string becomes characters with cells and glyphs.
//!
//! [`Layout::new`] takes a [`RichText`], a [`Style`], the [`Fonts`] and a [`Placement`]. The result is
//! plain data in canvas px. Its [`Face`]s give the glyphs' outlines and colour pictures.
//!
//! Of parley, this uses the parts: `parley_engine` for bidi, graphemes and break opportunities, `fontique` for
//! the installed fonts and `harfrust` for shaping. Its own layout is not used, because it spaces joined letters
//! apart, tries emoji fonts last, has no tabs or visible soft hyphens, and carries a script across a change of
//! direction or font, which mismatches brackets.

mod alphabet;
mod character;
mod font;
mod layout;
mod numbers;
mod placement;
mod rich;
pub(crate) mod style;

#[cfg(test)]
mod tests;

pub(crate) use alphabet::alphabet_of;
pub use character::Character;
pub(crate) use font::{ColorBrush, ColorGlyph, ColorNode, Face, FaceKey, Gradient, is_tangled};
pub use font::{FontFamily, Fonts};
pub(crate) use layout::{Attributes, Layout, SubstituteShaper, opens};
pub(crate) use numbers::{Column, Number, find_numbers};
pub use placement::Anchor;
pub(crate) use placement::Placement;
pub use rich::{RichText, Span};
pub(crate) use rich::{Tag, trim_text_file, written_range};
pub use style::{Align, BoxScope, Direction, FillScope, StrokeCap, Style, WordBreak, WritingMode};
