//! Fonts, styles, markup and shaping: a string becomes characters with cells and glyphs.

mod character;

pub use character::Character;
