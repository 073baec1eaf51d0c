//! A style's boxes, with their defaults settled.

use std::ops::Range;

use glam::Vec2;

use crate::animation::Group;
use crate::paint::artwork::Piece;
use crate::text::style::BoxScope;
use crate::{Character, Color, Style};

/// The default padding in ems. A word's leaves some of the space between words open.
const PADDING: Vec2 = Vec2::new(0.35, 0.1);
const WORD_PADDING: Vec2 = Vec2::new(0.09, -0.03);
/// The default radius in ems.
const RADIUS: f32 = 0.18;

pub(in crate::paint) struct PlateStyle {
    pub(super) color: Color,
    /// In px.
    pub(super) padding: Vec2,
    /// In px.
    pub(super) radius: f32,
    /// The pieces of each plate.
    pub(super) groups: Vec<Range<u32>>,
}

impl PlateStyle {
    /// For `pieces` whose strokes reach `stroke_reach` px.
    pub(in crate::paint) fn new(
        style: &Style,
        pieces: &[Piece],
        characters: &[Character],
        stroke_reach: f32,
    ) -> Option<Self> {
        let color = style.box_color.filter(|color| color.a > 0.0)?;
        let em = pieces.iter().map(|piece| piece.font_size).reduce(f32::min)?;
        let usual = if style.box_scope == BoxScope::Word { WORD_PADDING } else { PADDING };
        let padding = style.box_padding.as_ref().map_or(usual * em + stroke_reach, |padding| padding.0);
        let group = match style.box_scope {
            BoxScope::Block => Group::Block,
            BoxScope::Line => Group::Line,
            BoxScope::Word => Group::Word,
        };
        let groups = pieces.chunk_by(|a, b| group.holds_both(&characters[a.character], &characters[b.character]));
        let groups = groups.scan(0, |end, group| Some(std::mem::replace(end, *end + group.len() as u32)..*end));
        Some(Self { color, padding, radius: style.box_radius.unwrap_or(RADIUS * em), groups: groups.collect() })
    }
}
