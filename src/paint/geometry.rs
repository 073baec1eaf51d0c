//! Small geometry that the stages share.

use glam::Vec2;

use crate::Rect;

/// The distance in px between two boxes, along the axis where it is greater. Negative if they overlap.
pub(crate) fn gap(a: Rect, b: Rect) -> f32 {
    (a.min - b.max).max(b.min - a.max).max_element()
}

/// CSS's gradient line: a line across a box, from where its normal first meets the box.
pub(crate) struct GradientLine {
    start: Vec2,
    pub(crate) direction: Vec2,
    /// In px.
    pub(crate) length: f32,
}

impl GradientLine {
    /// Through the centre of `area`, along a unit `direction`.
    pub(crate) fn new(area: Rect, direction: Vec2) -> Self {
        let length = area.size().dot(direction.abs());
        Self { start: area.point(Vec2::splat(0.5)) - direction * (length / 2.0), direction, length }
    }

    pub(crate) fn point(&self, distance: f32) -> Vec2 {
        self.start + self.direction * distance
    }
}
