//! What deformers and pieces put in the place of a frame's clusters.

use std::ops::Range;

use super::state::Pose;
use crate::AnimationFrameData;
use crate::paint::prepare::cluster::Glyph;

/// A part of a glyph that is drawn on its own. To the passes it is one more cluster, after the layer's.
pub(crate) struct Piece {
    /// The cluster that it comes from.
    pub(crate) owner: u32,
    /// Which of its unit's pieces it is, unless it is several as one, dust, or a wipe's band.
    pub(crate) index: Option<usize>,
    pub(crate) data: AnimationFrameData,
    pub(crate) pose: Pose,
    pub(crate) glyph: Glyph,
}

#[derive(Default)]
pub(crate) struct Overrides {
    /// For each cluster, the `glyphs` that it has in place of its own. It is empty if none has any.
    clusters: Vec<Option<Range<usize>>>,
    glyphs: Vec<Glyph>,
    /// In the order of their owners.
    pub(crate) pieces: Vec<Piece>,
}

impl Overrides {
    pub(super) const NONE: &'static Self = &Self { clusters: Vec::new(), glyphs: Vec::new(), pieces: Vec::new() };

    /// Lets go of the last frame's glyphs, so that their storage can be used again.
    pub(super) fn clear(&mut self) {
        self.clusters.clear();
        self.glyphs.clear();
        self.pieces.clear();
    }

    /// Clusters are given in order.
    pub(super) fn replace(&mut self, cluster: u32, glyphs: &[Glyph]) {
        self.clusters.resize(cluster as usize, None);
        self.clusters.push(Some(self.glyphs.len()..self.glyphs.len() + glyphs.len()));
        self.glyphs.extend_from_slice(glyphs);
    }

    #[inline]
    pub(super) fn glyphs(&self, cluster: u32) -> Option<&[Glyph]> {
        self.clusters.get(cluster as usize)?.clone().map(|range| &self.glyphs[range])
    }
}
