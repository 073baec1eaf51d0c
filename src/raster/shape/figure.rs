//! Shapes in their place on the canvas.

use glam::{Mat3, Vec2};

use crate::raster::Shape;

/// A shape, moved by `offset` px.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed<'a> {
    pub(crate) shape: &'a Shape,
    pub(crate) offset: Vec2,
}

/// Shapes that are drawn as one: where they touch or overlap there is no seam and no doubled alpha.
///
/// Their union is remembered, so motion belongs in `transform` and not in the offsets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Figure<'a> {
    pub(crate) parts: &'a [Placed<'a>],
    /// To the canvas. Its bottom row gives perspective: only what has w > 0 is seen.
    pub(crate) transform: Mat3,
}
