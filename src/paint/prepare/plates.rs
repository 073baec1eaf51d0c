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
    pub(crate) fn new(style: &Style, clusters: &[GlyphCluster], characters: &[Character]) -> Option<Self> {
        let color = style.box_color.filter(|color| color.a > 0.0)?;
        let em = clusters.iter().map(|cluster| cluster.font_size).reduce(f32::min)?;
        let padding = plate_padding(style, em);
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

/// The px between a text whose smallest letters have this `em` and its box: none, if it has no box.
pub(crate) fn plate_padding(style: &Style, em: f32) -> Vec2 {
    if style.box_color.is_none_or(|color| color.a <= 0.0) {
        return Vec2::ZERO;
    }
    let usual = if style.box_scope == BoxScope::Word { WORD_PADDING } else { PADDING };
    let usual = if style.is_vertical() { Vec2::new(usual.y, usual.x) } else { usual };
    let stroke_reach = style.stroke.iter().fold(style.stroke_width, |reach, stroke| reach + stroke.width);
    style.box_padding.as_ref().map_or(usual * em + stroke_reach, |padding| padding.0)
}
