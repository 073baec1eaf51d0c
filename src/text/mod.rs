//! Fonts, styles, markup and shaping: a string becomes characters with cells and glyphs.

mod character;
pub(crate) mod style;

pub use character::Character;
pub use style::{Align, Style};
