//! The boxes of characters, words, lines and the block, at rest.

use crate::preset::{Grouping, Unit};
use crate::{Character, Rect};

/// The characters that share a box: for a pivot, a mask, a wipe or a shine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Group {
    Character,
    /// A word, or the part of it that is on one line.
    Word,
    Line,
    Block,
}

impl Group {
    /// What `grouping` means where the unit is `unit`.
    pub(super) fn new(grouping: Grouping, unit: Unit) -> Self {
        match (grouping, unit) {
            (Grouping::Character, _) | (Grouping::Unit, Unit::Character | Unit::Letter) => Self::Character,
            (Grouping::Word, _) | (Grouping::Unit, Unit::Word) => Self::Word,
            (Grouping::Line, _) | (Grouping::Unit, Unit::Line) => Self::Line,
            (Grouping::Block, _) | (Grouping::Unit, Unit::All) => Self::Block,
        }
    }

    /// Each character's group's bounding box: the union of its cells, without the white space around them.
    pub(crate) fn boxes(self, characters: &[Character]) -> Vec<Rect> {
        let mut boxes = Vec::with_capacity(characters.len());
        for members in self.split(characters) {
            let bounds = Self::bounds(members, |member| member.joint_cell);
            boxes.resize(boxes.len() + members.len(), bounds);
        }
        boxes
    }

    /// Around the `cell` of each of `members`, but for white space, unless they are nothing else.
    pub(super) fn bounds(members: &[Character], cell: impl Fn(&Character) -> Rect) -> Rect {
        let has_ink = members.iter().any(|member| !member.is_white_space);
        let counted = members.iter().filter(|member| !(has_ink && member.is_white_space));
        counted.fold(Rect::EMPTY, |bounds, member| bounds.union(cell(member)))
    }

    /// The groups, in order.
    pub(super) fn split(self, characters: &[Character]) -> impl Iterator<Item = &[Character]> {
        characters.chunk_by(move |a, b| self.holds_both(a, b))
    }

    /// Whether two neighbouring characters are in one group.
    pub(crate) fn holds_both(self, a: &Character, b: &Character) -> bool {
        match self {
            Self::Character => false,
            Self::Word => a.is_in_word_of(b) && a.is_on_line_of(b),
            Self::Line => a.is_on_line_of(b),
            Self::Block => true,
        }
    }
}
