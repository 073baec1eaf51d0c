//! Shapes in their places.

use glam::{Mat3, Vec2};

use super::shape::Shape;

/// Stands for no character and no layer.
pub(super) const NO_INDEX: u32 = u32::MAX;

/// A shape, moved by an offset.
#[derive(Clone, Copy, Debug)]
pub struct PlacedShape<'a> {
    pub(crate) shape: &'a Shape,
    pub(crate) offset: Vec2,
    /// The point that it turns about, in the space that `offset` leads to.
    pub(crate) pivot: Vec2,
    pub(crate) character: u32,
}

impl<'a> PlacedShape<'a> {
    /// One that belongs to no character.
    pub(crate) fn new(shape: &'a Shape, offset: Vec2) -> Self {
        Self { shape, offset, pivot: offset, character: NO_INDEX }
    }

    /// Shapes with one id have the same contours, so it can be the key of a cache.
    pub fn id(&self) -> u64 {
        self.shape.id()
    }

    /// The corners of closed polygons, flat enough for the view that they were recorded for. They do not cross, and
    /// holes wind the other way, so either fill rule will do. Only deformed outlines and dust may overlap,
    /// and need the non-zero rule.
    pub fn contours(&self) -> impl Iterator<Item = &'a [Vec2]> + use<'a> {
        self.shape.contours()
    }

    /// What is added to each corner, before the transform.
    pub fn offset(&self) -> Vec2 {
        self.offset
    }

    /// Its character's index among the scene's [`characters`](crate::Scene::characters). A box has its first
    /// character's. The background and the pages of captions have none.
    pub fn character(&self) -> Option<usize> {
        (self.character != NO_INDEX).then_some(self.character as usize)
    }
}

/// Shapes that are drawn as one: where they touch or overlap there is no seam and no doubled alpha.
// Their union is cached, so motion belongs in `transform` and not in the offsets.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Figure<'a> {
    /// The shapes.
    pub parts: &'a [PlacedShape<'a>],
    /// To the picture's px. Its bottom row gives perspective: only what has w > 0 is seen.
    pub transform: Mat3,
}
