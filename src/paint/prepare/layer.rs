//! A layer at rest, ready to be drawn in any pose.

use std::sync::Arc;

use glam::Vec2;

use super::bend::Bend;
use super::caret::Caret;
use super::cluster::{Clusters, Glyph, GlyphCluster, GroupBox, Line};
use super::contacts::Contacts;
use super::counter::Counters;
use super::counterpart::Counterparts;
use super::cut::Cuts;
use super::depth::Depth;
use super::highlight::HighlightBox;
use super::marks::{Mark, MarkPiece};
use super::pattern::Pattern;
use super::plates::PlateStyle;
use super::scramble::Scrambler;
use super::shadows::Shadows;
use super::shapes::Strokes;
use crate::animation::{Group, WordHighlight};
use crate::paint::handwriting::Plans;
use crate::paint::picture::SvgGroup;
use crate::text::Layout;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LayerKind {
    Text,
    /// A rectangle, a picture or a filled path.
    Box,
    /// Its colour is its stroke's.
    Line,
    /// Its clusters overlap, so their order is kept.
    Svg,
}

/// A text, a shape, a picture or a group's layers, with its style. Lengths are px of the layer's own space.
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
    /// How a hand writes each cluster.
    pub(crate) plans: Plans,
    pub(crate) strokes: Arc<Strokes>,
    pub(crate) pattern: Option<Arc<Pattern>>,
    pub(crate) marks: Vec<MarkPiece>,
    pub(crate) kind: LayerKind,
    /// The shapes of an SVG that fade or blend as one.
    pub(crate) svg_groups: Vec<SvgGroup>,
    pub(crate) shadows: Shadows,
    pub(crate) depth: Depth,
    pub(crate) plates: Option<PlateStyle>,
    pub(crate) highlight: Option<HighlightBox>,
    pub(crate) bend: Option<Bend>,
    pub(crate) scrambler: Scrambler,
    pub(crate) cuts: Cuts,
    pub(crate) counters: Counters,
    pub(crate) counterparts: Counterparts,
    pub(crate) caret: Option<Caret>,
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

    pub(crate) fn set_marks(&mut self, marks: &[Mark], layout: &Layout) {
        self.marks = marks.iter().flat_map(|mark| mark.pieces(layout, &self.cluster_of)).collect();
    }

    /// Moves its path, if it has one, for a text that was moved after it was laid out.
    pub(crate) fn move_path(&mut self, offset: Vec2) {
        self.bend.iter_mut().for_each(|bend| bend.move_path(offset));
    }

    #[inline]
    pub(crate) fn parts(&self) -> Clusters<'_> {
        Clusters { clusters: &self.clusters, glyphs: &self.glyphs, cluster_of: &self.cluster_of }
    }

    pub(crate) fn has_plates(&self) -> bool {
        self.plates.is_some()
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
        self.cuts = Cuts::default();
        self.marks.iter_mut().for_each(|mark| mark.translate(offset));
        if let Some(bend) = &mut self.bend {
            bend.translate(offset);
        }
    }
}
