//! The parts of a prepared layer: clusters, their glyphs, and lines.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::shapes::GlyphShapes;
use crate::{Color, Rect};

/// What moves as one: a character, or the characters of a ligature.
#[derive(Clone)]
pub(crate) struct GlyphCluster {
    /// The character whose frame data it takes.
    pub(crate) character: usize,
    /// Its text's first code point, unless that is white space.
    pub(crate) letter: Option<char>,
    pub(crate) glyphs: Range<usize>,
    pub(crate) cell: Rect,
    /// Around its glyphs and their strokes.
    pub(crate) ink: Rect,
    pub(crate) baseline: f32,
    pub(crate) font_size: f32,
    /// The direction of its line: 0 for x, or 1 in a column, where the right is below.
    pub(crate) axis: usize,
    /// The next cluster to the right on its line, or `usize::MAX`.
    pub(crate) right_neighbor: usize,
    pub(crate) joins_right: bool,
    /// White space at the end of a line, which takes no part in its alignment.
    pub(crate) hangs: bool,
    pub(crate) color: Color,
    /// Whether the layer's pattern takes the place of `color`.
    pub(crate) is_patterned: bool,
}

/// In its place: a glyph, an underline, or a whole rectangle or picture.
#[derive(Clone)]
pub(crate) struct Glyph {
    pub(crate) shapes: Arc<GlyphShapes>,
    pub(crate) origin: Vec2,
}

/// A layer's clusters, their glyphs, and each character's cluster.
#[derive(Clone, Copy)]
pub(crate) struct Clusters<'a> {
    pub(crate) clusters: &'a [GlyphCluster],
    pub(crate) glyphs: &'a [Glyph],
    pub(crate) cluster_of: &'a [u32],
}

pub(crate) struct Line {
    /// Among the clusters, and among the visual order too.
    pub(crate) clusters: Range<usize>,
    /// The share of any added width that goes to the left: 0, ½ or 1.
    pub(crate) alignment: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct GroupBox {
    pub(crate) cells: Rect,
    /// The cells, and whatever ink leaves them.
    pub(crate) ink: Rect,
}

impl Glyph {
    pub(crate) fn ink(&self) -> Rect {
        self.shapes.ink().translated(self.origin)
    }
}
