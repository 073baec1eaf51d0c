//! The box behind the spoken word, at rest.

use glam::Vec2;

use crate::animation::{SpokenWord, WordHighlight};
use crate::text::Layout;
use crate::{Color, Rect};

pub(crate) struct HighlightBox {
    pub(crate) color: Color,
    /// In px.
    pub(crate) radius: f32,
    pub(crate) words: Vec<BoxedWord>,
}

/// The part of a word that is on its last line.
pub(crate) struct BoxedWord {
    pub(crate) line: usize,
    /// For each character, its cluster and its padded cell.
    pub(crate) cells: Vec<(u32, Rect)>,
}

impl HighlightBox {
    /// `cluster_of` gives each character's cluster.
    pub(crate) fn new(highlight: &WordHighlight, layout: &Layout, cluster_of: &[u32]) -> Option<Self> {
        let (style, color) = (&highlight.style, highlight.style.box_color?);
        let boxed = |word: &SpokenWord| {
            let cell = |index: usize| {
                let character = &layout.characters[index];
                let to_one_em = Vec2::new(0.0, (character.font_size - character.cell.size().y) / 2.0);
                let padded = character.cell.inflated(Vec2::from(style.box_padding) * character.font_size + to_one_em);
                (!character.is_white_space && character.line() == word.line).then_some((cluster_of[index], padded))
            };
            BoxedWord { line: word.line, cells: word.characters.clone().filter_map(cell).collect() }
        };
        Some(Self {
            color,
            radius: style.box_radius * layout.font_size,
            words: highlight.words.iter().map(boxed).collect(),
        })
    }
}
