//! One frame of one layer, worked out before anything is drawn.

use glam::Vec2;

use super::reshape::Reshaped;
use super::state::{Pose, is_shown};
use crate::display::{TOLERANCE, transformed_bounds};
use crate::paint::prepare::cluster::{Glyph, GlyphCluster};
use crate::paint::prepare::layer::PreparedLayer;
use crate::{AnimationFrameData, Rect};

/// A layer with every cluster in its pose. Clusters are named by their index.
#[derive(Clone, Copy)]
pub(crate) struct PosedLayer<'a> {
    pub(crate) layer: &'a PreparedLayer,
    pub(crate) frame: &'a [AnimationFrameData],
    pub(super) poses: &'a [Pose],
    pub(super) reshaped: &'a Reshaped,
    /// The picture's px for one of the layer's.
    pub(crate) scale: f32,
}

impl<'a> PosedLayer<'a> {
    #[inline]
    pub(crate) fn cluster(&self, cluster: u32) -> &'a GlyphCluster {
        &self.layer.clusters[cluster as usize]
    }

    #[inline]
    pub(crate) fn data(&self, cluster: u32) -> &'a AnimationFrameData {
        &self.frame[self.cluster(cluster).character]
    }

    #[inline]
    pub(crate) fn pose(&self, cluster: u32) -> &'a Pose {
        &self.poses[cluster as usize]
    }

    /// Its glyphs as they are in this frame.
    #[inline]
    pub(crate) fn glyphs(&self, cluster: u32) -> &'a [Glyph] {
        let glyphs = self.reshaped.glyphs(cluster).unwrap_or(&self.layer.glyphs);
        &glyphs[self.cluster(cluster).glyphs.clone()]
    }

    #[inline]
    pub(crate) fn is_visible(&self, cluster: u32) -> bool {
        !self.cluster(cluster).ink.is_empty() && is_shown(self.data(cluster))
    }

    pub(crate) fn visible(self) -> impl Iterator<Item = u32> {
        (0..self.poses.len() as u32).filter(move |&cluster| self.is_visible(cluster))
    }

    /// Around its glyphs and strokes, before they are transformed.
    pub(crate) fn ink(&self, cluster: u32) -> Rect {
        match self.reshaped.glyphs(cluster) {
            None => self.cluster(cluster).ink,
            Some(_) => self.glyphs(cluster).iter().map(Glyph::ink).fold(Rect::EMPTY, Rect::union),
        }
    }

    /// Around the glyphs and strokes of `clusters` as posed, before any blur.
    pub(crate) fn placed_ink(&self, clusters: &[u32]) -> Rect {
        let placed = |&cluster: &u32| transformed_bounds(self.ink(cluster), self.pose(cluster).transform);
        clusters.iter().map(placed).fold(Rect::EMPTY, Rect::union)
    }

    /// How far a flattened curve may stray, in the layer's px.
    pub(crate) fn tolerance(&self) -> f32 {
        TOLERANCE / self.scale.max(1.0)
    }

    /// The most px that a track adds to any stroke.
    pub(crate) fn widening(&self) -> f32 {
        self.reshaped.widening()
    }

    /// The parts of `batches` that have one opacity.
    pub(crate) fn runs_of_one_opacity<'c>(
        self,
        batches: impl Iterator<Item = &'c [u32]> + Clone,
    ) -> impl Iterator<Item = &'c [u32]> + Clone {
        batches.flat_map(move |batch| batch.chunk_by(move |&a, &b| self.data(a).opacity == self.data(b).opacity))
    }

    /// Where `cluster` lies when it is drawn with the transform of `lead`, from its own batch.
    #[inline]
    pub(crate) fn shift_from(&self, lead: u32, cluster: u32) -> Vec2 {
        let (lead, pose) = (self.pose(lead), self.pose(cluster));
        if lead.shift != pose.shift && lead.motion == pose.motion { pose.shift - lead.shift } else { Vec2::ZERO }
    }
}
