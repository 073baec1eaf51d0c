//! A laid-out character: all that animation needs to know of text.

use std::ops::Range;

use glam::Vec2;

use crate::Rect;

/// One extended grapheme cluster, laid out. Spaces are characters; line breaks are not.
#[derive(Clone, Debug, PartialEq)]
pub struct Character {
    pub(crate) text: Box<str>,
    pub(crate) is_white_space: bool,
    /// Its layer's index in a scene's characters. Lines and words are counted within a layer.
    pub(crate) layer: u32,
    /// Counts only lines that hold a character.
    pub(crate) line: u32,
    /// White space has the word before it, or the first word at the start of the text.
    pub(crate) word: u32,
    pub(crate) font_size: f32,
    pub(crate) origin: Vec2,
    pub(crate) cell: Rect,
    /// The character whose frame data moves this one: itself, or the first of a ligature.
    pub(crate) leader: u32,
    /// The cell that it turns about: its own, or the joint cell of all that share its leader.
    pub(crate) joint_cell: Rect,
    /// Whether it is joined to the character on its right, so that no gap may open there.
    pub(crate) joins_right: bool,
    pub(crate) is_in_rtl_paragraph: bool,
    /// Whether its line is a column. Its right is then below it.
    pub(crate) is_vertical: bool,
    /// Its glyphs among the layout's.
    pub(crate) glyphs: Range<u32>,
}

impl Character {
    /// A lone character that stands for a bar, a plate or a picture. Presets scale by `font_size`.
    pub(crate) fn of_box(cell: Rect, font_size: f32) -> Self {
        Self {
            text: "".into(),
            is_white_space: false,
            layer: 0,
            line: 0,
            word: 0,
            font_size,
            origin: Vec2::new(cell.min.x, cell.max.y),
            cell,
            leader: 0,
            joint_cell: cell,
            joins_right: false,
            is_in_rtl_paragraph: false,
            is_vertical: false,
            glyphs: 0..0,
        }
    }

    /// As [`of_box`](Self::of_box), for the one at `index` among several, each of which is a word.
    pub(crate) fn of_part(cell: Rect, font_size: f32, index: usize) -> Self {
        Self { word: index as u32, leader: index as u32, ..Self::of_box(cell, font_size) }
    }

    pub(crate) fn translate(&mut self, offset: Vec2) {
        self.origin += offset;
        self.cell = self.cell.translated(offset);
        self.joint_cell = self.joint_cell.translated(offset);
    }

    /// This character as one of a scene's, in the layer at `index`.
    pub(crate) fn in_layer(&self, index: usize) -> Self {
        Self { layer: index as u32, ..self.clone() }
    }

    /// Its px along its line.
    pub(crate) fn advance(&self) -> f32 {
        self.cell.size()[usize::from(self.is_vertical)]
    }

    /// The y on which it stands. In a column, that is where an upright character has its baseline.
    pub(crate) fn baseline(&self) -> f32 {
        const IDEOGRAPH_DESCENT: f32 = 0.12;
        if self.is_vertical { self.joint_cell.max.y - IDEOGRAPH_DESCENT * self.font_size } else { self.origin.y }
    }

    pub(crate) fn is_in_word_of(&self, other: &Self) -> bool {
        (self.layer, self.word) == (other.layer, other.word)
    }

    pub(crate) fn is_on_line_of(&self, other: &Self) -> bool {
        (self.layer, self.line) == (other.layer, other.line)
    }

    /// The cluster's text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The index of its line, among those of its layer that hold a character.
    pub fn line(&self) -> usize {
        self.line as usize
    }

    /// The index of its word in its layer. White space goes with the word before it.
    pub fn word(&self) -> usize {
        self.word as usize
    }

    /// The em size in px.
    pub fn font_size(&self) -> f32 {
        self.font_size
    }

    /// The point on the baseline at the cell's left, in its layer's px. In a column, the middle of the cell's top.
    pub fn origin(&self) -> Vec2 {
        self.origin
    }

    /// Its advance by the first font's ascent and descent, in its layer's px.
    pub fn cell(&self) -> Rect {
        self.cell
    }
}
