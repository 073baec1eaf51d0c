//! An upright rectangle.

use glam::Vec2;

/// An upright rectangle in px, y down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// Holds nothing: the identity of [`union`](Self::union).
    pub(crate) const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    pub(crate) const fn new(left: f32, top: f32, right: f32, bottom: f32) -> Self {
        Self { min: Vec2::new(left, top), max: Vec2::new(right, bottom) }
    }

    /// The width and the height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Whether it holds no point. A rectangle of no width still holds its edge.
    pub fn is_empty(self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// The point at `fraction` of the way from the top left to the bottom right.
    pub(crate) fn point(self, fraction: Vec2) -> Vec2 {
        self.min + self.size() * fraction
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }

    /// The smallest rectangle that holds all `points`.
    pub(crate) fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |rect, point| rect.union(Self { min: point, max: point }))
    }

    /// The smallest rectangle that holds `path`.
    pub(crate) fn of_path(path: &kurbo::BezPath) -> Self {
        if path.is_empty() {
            return Self::EMPTY;
        }
        let bounds = kurbo::Shape::bounding_box(path);
        Self::new(bounds.x0 as f32, bounds.y0 as f32, bounds.x1 as f32, bounds.y1 as f32)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub(crate) fn translated(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// Grown by `margin` on each side.
    pub(crate) fn inflated(self, margin: Vec2) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }
}
