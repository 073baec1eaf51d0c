//! One frame of one artwork, worked out before anything is drawn.

use glam::{Vec2, Vec3};

use super::artwork::{Artwork, Glyph, Piece};
use super::clusters::Clusters;
use super::plates::Plates;
use super::pose::{Pose, pose_all, project};
use super::reshape::Reshaped;
use crate::raster::{ShapeBuilder, transformed_bounds};
use crate::{AnimationFrameData, Rect};

/// Transforms that agree this closely, in px, are one. Those about a word's pivot differ by rounding.
const SAME_PLACE: f32 = 0.01;

/// The storage for a [`Tableau`].
#[derive(Default)]
pub(super) struct Stage {
    pub(super) poses: Vec<Pose>,
    reshaped: Reshaped,
    pub(super) plates: Plates,
}

/// An artwork with every piece in its pose. Pieces are named by their index.
#[derive(Clone, Copy)]
pub(super) struct Tableau<'a> {
    pub(super) artwork: &'a Artwork,
    pub(super) frame: &'a [AnimationFrameData],
    poses: &'a [Pose],
    reshaped: &'a Reshaped,
}

/// Whether frame data leaves anything to see.
#[inline]
pub(super) fn is_shown(data: &AnimationFrameData) -> bool {
    data.opacity > 0.0 && data.draw > 0.0 && data.wipe > 0.0
}

impl Stage {
    pub(super) fn set(&mut self, artwork: &Artwork, frame: &[AnimationFrameData], builder: &mut ShapeBuilder) {
        pose_all(artwork, frame, &mut self.poses);
        self.reshaped.update(artwork, frame, &self.poses, builder);
        self.plates.update(Tableau { artwork, frame, poses: &self.poses, reshaped: &self.reshaped }, builder);
    }

    /// The stage, with the `artwork` and `frame` that it was last [`set`](Self::set) for.
    pub(super) fn tableau<'a>(&'a self, artwork: &'a Artwork, frame: &'a [AnimationFrameData]) -> Tableau<'a> {
        Tableau { artwork, frame, poses: &self.poses, reshaped: &self.reshaped }
    }
}

impl<'a> Tableau<'a> {
    #[inline]
    pub(super) fn piece(&self, piece: u32) -> &'a Piece {
        &self.artwork.pieces[piece as usize]
    }

    #[inline]
    pub(super) fn data(&self, piece: u32) -> &'a AnimationFrameData {
        &self.frame[self.piece(piece).character]
    }

    #[inline]
    pub(super) fn pose(&self, piece: u32) -> &'a Pose {
        &self.poses[piece as usize]
    }

    /// Its glyphs as they are in this frame.
    #[inline]
    pub(super) fn glyphs(&self, piece: u32) -> &'a [Glyph] {
        let glyphs = self.reshaped.glyphs(piece).unwrap_or(&self.artwork.glyphs);
        &glyphs[self.piece(piece).glyphs.clone()]
    }

    #[inline]
    pub(super) fn is_visible(&self, piece: u32) -> bool {
        !self.piece(piece).ink.is_empty() && is_shown(self.data(piece))
    }

    pub(super) fn visible(self) -> impl Iterator<Item = u32> {
        (0..self.poses.len() as u32).filter(move |&piece| self.is_visible(piece))
    }

    /// Around its glyphs and strokes, before they are transformed.
    pub(super) fn ink(&self, piece: u32) -> Rect {
        match self.reshaped.glyphs(piece) {
            None => self.piece(piece).ink,
            Some(_) => self.glyphs(piece).iter().map(Glyph::ink).fold(Rect::EMPTY, Rect::union),
        }
    }

    /// Around the glyphs and strokes of `pieces` on the canvas, before any blur.
    pub(super) fn placed_ink(&self, pieces: &[u32]) -> Rect {
        let placed = |&piece: &u32| transformed_bounds(self.ink(piece), self.pose(piece).transform);
        pieces.iter().map(placed).fold(Rect::EMPTY, Rect::union)
    }

    /// The most px that a track adds to any stroke.
    pub(super) fn widening(&self) -> f32 {
        self.reshaped.widening()
    }

    /// Sorts the visible pieces that are `included` into `clusters`.
    pub(super) fn gather(&self, clusters: &mut Clusters, included: impl Fn(usize) -> bool) {
        let pairs = self.artwork.contacts.pairs(self.widening());
        let included = |piece: usize| included(piece) && self.is_visible(piece as u32);
        let alike = |a, b| self.are_alike(a as u32, b as u32);
        clusters.gather(self.poses.len(), pairs, included, alike, |piece| self.data(piece).opacity);
    }

    /// The parts of `clusters` that have one opacity.
    pub(super) fn tiers<'c>(
        self,
        clusters: impl Iterator<Item = &'c [u32]> + Clone,
    ) -> impl Iterator<Item = &'c [u32]> + Clone {
        clusters.flat_map(move |cluster| cluster.chunk_by(move |&a, &b| self.data(a).opacity == self.data(b).opacity))
    }

    /// Whether `b` can be drawn with the transform and the effects of `a`.
    fn are_alike(&self, a: u32, b: u32) -> bool {
        let (first, second) = (self.pose(a).transform, self.pose(b).transform);
        let agree = |point| project(first, point).abs_diff_eq(project(second, point), SAME_PLACE);
        (first == second || self.piece(b).ink.corners().into_iter().all(agree) || self.still_meet(a, b))
            && self.data(a).draw == self.data(b).draw
            && self.effects(a) == self.effects(b)
    }

    /// Whether only their shifts differ, while an underline or a join stretches to keep them together.
    fn still_meet(&self, a: u32, b: u32) -> bool {
        let (artwork, motion) = (self.artwork, self.pose(a).motion);
        artwork.has_links
            && self.reshaped.glyphs(a).or(self.reshaped.glyphs(b)).is_some()
            && (motion.x_axis, motion.y_axis) == (Vec3::X, Vec3::Y)
            && motion == self.pose(b).motion
            && artwork.bend.is_none()
            && !artwork.has_pictures
            && self.coat(a).is_flat()
            && self.coat(b).is_flat()
    }

    /// Where `piece` lies when it is drawn with the transform of `lead`, from its own cluster.
    #[inline]
    pub(super) fn shift_from(&self, lead: u32, piece: u32) -> Vec2 {
        let (lead, pose) = (self.pose(lead), self.pose(piece));
        if lead.shift != pose.shift && lead.motion == pose.motion { pose.shift - lead.shift } else { Vec2::ZERO }
    }
}
