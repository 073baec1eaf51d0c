//! A layer at rest, ready to be drawn in any pose.

use std::sync::Arc;

use glam::Vec2;

use super::bend::Bend;
use super::cluster::{Glyph, GlyphCluster, GroupBox, Line};
use super::contacts::Contacts;
use super::highlight::HighlightBox;
use super::pattern::Pattern;
use super::plates::PlateStyle;
use super::scramble::Scrambler;
use super::shadows::Shadows;
use crate::animation::{Group, WordHighlight};
use crate::text::Layout;
use crate::text::style::Stroke;

/// A text, a rectangle or a picture, with its style. Lengths are px of the layer's own space.
pub(crate) struct PreparedLayer {
    /// In logical order.
    pub(crate) clusters: Vec<GlyphCluster>,
    /// Each character's cluster.
    pub(crate) cluster_of: Vec<u32>,
    pub(crate) glyphs: Vec<Glyph>,
    pub(crate) lines: Vec<Line>,
    /// The clusters of each line in turn, from left to right.
    pub(crate) visual_order: Vec<u32>,
    /// For each [`Group`], the box of each cluster's group.
    pub(crate) group_boxes: [Vec<GroupBox>; 4],
    pub(crate) contacts: Contacts,
    /// From the inside out. The first is the one that tracks change, and may have no width.
    pub(crate) strokes: Arc<[Stroke]>,
    pub(crate) pattern: Option<Pattern>,
    pub(crate) shadows: Shadows,
    pub(crate) plates: Option<PlateStyle>,
    pub(crate) highlight: Option<HighlightBox>,
    pub(crate) bend: Option<Bend>,
    pub(crate) scrambler: Scrambler,
    /// The camera's distance from the layer.
    pub(crate) camera_distance: f32,
    pub(crate) has_pictures: bool,
    /// Whether an underline or a joined script ties any clusters together.
    pub(crate) has_links: bool,
}

impl PreparedLayer {
    /// Gives it the box that follows the spoken word, if `highlight` has one.
    pub(crate) fn set_highlight(&mut self, highlight: &WordHighlight, layout: &Layout) {
        self.highlight = HighlightBox::new(highlight, layout, &self.cluster_of);
    }

    /// The number of characters, and so of frame data in a frame.
    pub(crate) fn character_count(&self) -> usize {
        self.cluster_of.len()
    }

    pub(crate) fn group_box(&self, group: Group, cluster: usize) -> GroupBox {
        self.group_boxes[group as usize][cluster]
    }

    /// Moves everything by `offset` px, as if it had been laid out there.
    pub(crate) fn translate(&mut self, offset: Vec2) {
        for cluster in &mut self.clusters {
            cluster.cell = cluster.cell.translated(offset);
            cluster.ink = cluster.ink.translated(offset);
            cluster.baseline += offset.y;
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
