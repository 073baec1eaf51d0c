//! One frame of one layer, worked out before anything is drawn.

use glam::Vec2;

use super::overrides::{Overrides, Piece};
use super::reshape::Reshaped;
use super::solid::Solids;
use super::state::{Pose, is_shown};
use crate::animation::Group;
use crate::display::{TOLERANCE, transformed_bounds};
use crate::paint::prepare::cluster::{Glyph, GlyphCluster, GroupBox};
use crate::paint::prepare::layer::PreparedLayer;
use crate::{AnimationFrameData, Rect};

/// A layer with every cluster in its pose. Clusters are named by their index, and pieces count on after them.
#[derive(Clone, Copy)]
pub(crate) struct PosedLayer<'a> {
    pub(crate) layer: &'a PreparedLayer,
    pub(crate) frame: &'a [AnimationFrameData],
    pub(super) poses: &'a [Pose],
    pub(super) reshaped: &'a Reshaped,
    pub(super) overrides: &'a Overrides,
    pub(crate) solids: &'a Solids,
    /// The picture's px for one of the layer's.
    pub(crate) scale: f32,
}

impl<'a> PosedLayer<'a> {
    pub(crate) fn pieces(&self) -> &'a [Piece] {
        &self.overrides.pieces
    }

    #[inline]
    fn piece(&self, cluster: u32) -> Option<&'a Piece> {
        self.overrides.pieces.get((cluster as usize).checked_sub(self.layer.clusters.len())?)
    }

    /// The layer's cluster that it is, or is a piece of.
    #[inline]
    pub(crate) fn owner(&self, cluster: u32) -> u32 {
        self.piece(cluster).map_or(cluster, |piece| piece.owner)
    }

    #[inline]
    pub(crate) fn cluster(&self, cluster: u32) -> &'a GlyphCluster {
        &self.layer.clusters[self.owner(cluster) as usize]
    }

    #[inline]
    pub(crate) fn group_box(&self, group: Group, cluster: u32) -> GroupBox {
        self.layer.group_box(group, self.owner(cluster) as usize)
    }

    #[inline]
    pub(crate) fn data(&self, cluster: u32) -> &'a AnimationFrameData {
        self.piece(cluster).map_or_else(|| &self.frame[self.cluster(cluster).character], |piece| &piece.data)
    }

    /// That of every character and every piece.
    pub(crate) fn all_data(&self) -> impl Iterator<Item = &'a AnimationFrameData> + use<'a> {
        self.frame.iter().chain(self.pieces().iter().map(|piece| &piece.data))
    }

    #[inline]
    pub(crate) fn pose(&self, cluster: u32) -> &'a Pose {
        self.piece(cluster).map_or_else(|| &self.poses[cluster as usize], |piece| &piece.pose)
    }

    /// Its glyphs, unless they are those of the layer at rest.
    #[inline]
    fn changed_glyphs(&self, cluster: u32) -> Option<&'a [Glyph]> {
        if let Some(piece) = self.piece(cluster) {
            return Some(std::slice::from_ref(&piece.glyph));
        }
        let reshaped = || Some(&self.reshaped.glyphs(cluster)?[self.cluster(cluster).glyphs.clone()]);
        self.overrides.glyphs(cluster).or_else(reshaped)
    }

    /// Its glyphs as they are in this frame.
    #[inline]
    pub(crate) fn glyphs(&self, cluster: u32) -> &'a [Glyph] {
        self.changed_glyphs(cluster).unwrap_or_else(|| &self.layer.glyphs[self.cluster(cluster).glyphs.clone()])
    }

    /// One that is in pieces is not.
    #[inline]
    pub(crate) fn is_visible(&self, cluster: u32) -> bool {
        !self.cluster(cluster).ink.is_empty()
            && is_shown(self.data(cluster))
            && self.overrides.glyphs(cluster).is_none_or(|glyphs| !glyphs.is_empty())
    }

    /// With the pieces.
    pub(crate) fn visible(self) -> impl Iterator<Item = u32> {
        (0..(self.poses.len() + self.pieces().len()) as u32).filter(move |&cluster| self.is_visible(cluster))
    }

    /// Around its glyphs and strokes, before they are transformed.
    pub(crate) fn ink(&self, cluster: u32) -> Rect {
        match self.changed_glyphs(cluster) {
            None => self.cluster(cluster).ink,
            Some(glyphs) => glyphs.iter().map(Glyph::ink).fold(Rect::EMPTY, Rect::union),
        }
    }

    /// Around the glyphs, strokes and sides of `clusters` as posed, before any blur.
    pub(crate) fn placed_ink(&self, clusters: &[u32]) -> Rect {
        let placed = |&cluster: &u32| {
            transformed_bounds(self.ink(cluster), self.pose(cluster).transform).union(self.solids.side_bounds(cluster))
        };
        clusters.iter().map(placed).fold(Rect::EMPTY, Rect::union)
    }

    /// With the frame data of its solids' faces.
    pub(crate) fn faces(self) -> Self {
        Self { frame: &self.solids.faces, ..self }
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
