//! Texts for tests, without fonts.

use crate::{Character, Rect};

/// One line with a cell of 50 by 100 px for each code point.
pub(super) fn characters(text: &str) -> Vec<Character> {
    let (mut word, mut follows_space) = (0, false);
    let character = |(c, index): (char, u16)| {
        let is_white_space = c == ' ';
        word += u32::from(follows_space && !is_white_space);
        follows_space = is_white_space;
        let left = 50.0 * f32::from(index);
        let cell = Rect::new(left, 0.0, left + 50.0, 100.0);
        Character {
            text: c.to_string().into(),
            is_white_space,
            word,
            leader: index.into(),
            ..Character::of_box(cell, cell.size().y)
        }
    };
    text.chars().zip(0..).map(character).collect()
}
