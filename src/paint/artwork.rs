//! A layer at rest, ready to be drawn in any pose.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::bend::Bend;
use super::contacts::Contacts;
use super::form::Form;
use super::pattern::Pattern;
use super::plates::PlateStyle;
use super::scramble::Scrambler;
use super::shadows::Shadows;
use crate::animation::Group;
use crate::text::style::Stroke;
use crate::{Color, Rect};

/// A text, a rectangle or a picture, with its style. Lengths are canvas px.
pub(crate) struct Artwork {
    /// In logical order.
    pub(super) pieces: Vec<Piece>,
    /// Each character's piece.
    pub(super) piece_of: Vec<u32>,
    pub(super) glyphs: Vec<Glyph>,
    pub(super) lines: Vec<Line>,
    /// The pieces of each line in turn, from left to right.
    pub(super) visual_order: Vec<u32>,
    /// For each [`Group`], the box of each piece's group.
    pub(super) group_boxes: [Vec<GroupBox>; 4],
    pub(super) contacts: Contacts,
    /// From the inside out. The first is the one that tracks change, and may have no width.
    pub(super) strokes: Arc<[Stroke]>,
    pub(super) pattern: Option<Pattern>,
    pub(super) shadows: Shadows,
    pub(super) plates: Option<PlateStyle>,
    pub(super) bend: Option<Bend>,
    pub(super) scrambler: Scrambler,
    /// The eye's distance from the canvas.
    pub(super) eye_distance: f32,
    pub(super) has_pictures: bool,
    /// Whether an underline or a joined script ties any pieces together.
    pub(super) has_links: bool,
}

/// What moves as one: a character, or the characters of a ligature.
pub(super) struct Piece {
    /// The character whose frame data it takes.
    pub(super) character: usize,
    /// Its text's first code point, unless that is white space.
    pub(super) letter: Option<char>,
    pub(super) glyphs: Range<usize>,
    pub(super) cell: Rect,
    /// Around its glyphs and their strokes.
    pub(super) ink: Rect,
    pub(super) baseline: f32,
    pub(super) font_size: f32,
    /// The next piece to the right on its line, or `usize::MAX`.
    pub(super) right_neighbor: usize,
    pub(super) joins_right: bool,
    /// White space at the end of a line, which takes no part in its alignment.
    pub(super) hangs: bool,
    pub(super) color: Color,
    /// Whether the artwork's pattern takes the place of `color`.
    pub(super) is_patterned: bool,
}

/// A form in its place: a glyph, an underline, or a whole rectangle or picture.
#[derive(Clone)]
pub(super) struct Glyph {
    pub(super) form: Arc<Form>,
    pub(super) origin: Vec2,
}

pub(super) struct Line {
    /// Among the pieces, and among the visual order too.
    pub(super) pieces: Range<usize>,
    /// The share of any added width that goes to the left: 0, ½ or 1.
    pub(super) alignment: f32,
}

#[derive(Clone, Copy)]
pub(super) struct GroupBox {
    pub(super) cells: Rect,
    /// The cells, and whatever ink leaves them.
    pub(super) ink: Rect,
}

impl Glyph {
    pub(super) fn ink(&self) -> Rect {
        self.form.ink().translated(self.origin)
    }
}

impl Artwork {
    /// The number of characters, and so of frame data in a frame.
    pub(super) fn character_count(&self) -> usize {
        self.piece_of.len()
    }

    pub(super) fn group_box(&self, group: Group, piece: usize) -> GroupBox {
        self.group_boxes[group as usize][piece]
    }

    /// Moves everything by `offset` px, as if it had been laid out there.
    pub(crate) fn translate(&mut self, offset: Vec2) {
        for piece in &mut self.pieces {
            piece.cell = piece.cell.translated(offset);
            piece.ink = piece.ink.translated(offset);
            piece.baseline += offset.y;
        }
        for glyph in &mut self.glyphs {
            glyph.origin += offset;
        }
        for group in self.group_boxes.iter_mut().flatten() {
            *group = GroupBox { cells: group.cells.translated(offset), ink: group.ink.translated(offset) };
        }
        if let Some(bend) = &mut self.bend {
            bend.translate(offset);
        }
    }
}
