//! A style's boxes, with their defaults settled.

use std::ops::Range;

use glam::Vec2;

use super::cluster::GlyphCluster;
use crate::animation::Group;
use crate::text::style::BoxScope;
use crate::{Character, Color, Style};

/// The default padding in ems. A word's leaves some of the space between words open.
const PADDING: Vec2 = Vec2::new(0.35, 0.1);
const WORD_PADDING: Vec2 = Vec2::new(0.09, -0.03);
/// The default radius in ems.
const RADIUS: f32 = 0.18;

pub(crate) struct PlateStyle {
    pub(crate) color: Color,
    /// In px.
    pub(crate) padding: Vec2,
    /// In px.
    pub(crate) radius: f32,
    /// The clusters of each plate.
    pub(crate) groups: Vec<Range<u32>>,
}

impl PlateStyle {
    /// For `clusters` whose strokes reach `stroke_reach` px.
    pub(crate) fn new(
        style: &Style,
        clusters: &[GlyphCluster],
        characters: &[Character],
        stroke_reach: f32,
    ) -> Option<Self> {
        let color = style.box_color.filter(|color| color.a > 0.0)?;
        let em = clusters.iter().map(|cluster| cluster.font_size).reduce(f32::min)?;
        let usual = if style.box_scope == BoxScope::Word { WORD_PADDING } else { PADDING };
        let padding = style.box_padding.as_ref().map_or(usual * em + stroke_reach, |padding| padding.0);
        let group = match style.box_scope {
            BoxScope::Block => Group::Block,
            BoxScope::Line => Group::Line,
            BoxScope::Word => Group::Word,
        };
        let groups = clusters.chunk_by(|a, b| group.holds_both(&characters[a.character], &characters[b.character]));
        let groups = groups.scan(0, |end, group| Some(std::mem::replace(end, *end + group.len() as u32)..*end));
        Some(Self { color, padding, radius: style.box_radius.unwrap_or(RADIUS * em), groups: groups.collect() })
    }
}
