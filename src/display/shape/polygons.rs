//! A filled outline, ready to draw.

use glam::Vec2;
use i_overlay::i_shape::flat::float::FloatFlatContoursBuffer;

use super::geometry::{Geometry, Stroking};
use crate::Rect;
use crate::display::digest::Digest;

/// How far a flattened curve may stray from the true one on the canvas, in px.
pub(crate) const TOLERANCE: f32 = 0.03;

pub(crate) type Contours = FloatFlatContoursBuffer<[f32; 2]>;

/// Closed polygons that do not overlap, so that their signed area in a pixel is their coverage of it.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    /// A digest of the contours, so that caches keyed by it serve other scenes too.
    id: u64,
    contours: Contours,
    bounds: Rect,
    pub(crate) geometry: Geometry,
    pub(crate) stroking: Stroking,
}

impl Default for Shape {
    fn default() -> Self {
        Self {
            id: 0,
            contours: Contours::default(),
            bounds: Rect::EMPTY,
            geometry: Geometry::Polygons,
            stroking: Stroking::None,
        }
    }
}

impl Shape {
    pub(crate) fn rect(rect: Rect) -> Self {
        let mut shape = Self::default();
        if !rect.is_empty() && rect.size().is_finite() {
            shape.rebuild(|contours| contours.add_contour(&rect.corners().map(Into::into)));
        }
        shape
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.bounds
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.contours.is_empty()
    }

    /// Each contour's corners. The last is joined to the first.
    pub(crate) fn contours(&self) -> impl Iterator<Item = &[Vec2]> {
        self.contours.ranges.iter().map(|range| bytemuck::cast_slice(&self.contours.points[range.clone()]))
    }

    /// Its contours as a path.
    pub(crate) fn to_path(&self) -> kurbo::BezPath {
        let (mut path, point) = (kurbo::BezPath::new(), |corner: &Vec2| (f64::from(corner.x), f64::from(corner.y)));
        for (first, others) in self.contours().filter_map(<[Vec2]>::split_first) {
            path.move_to(point(first));
            others.iter().for_each(|corner| path.line_to(point(corner)));
            path.close_path();
        }
        path
    }

    pub(crate) fn id(&self) -> u64 {
        self.id
    }

    pub(crate) fn flat_contours(&self) -> &Contours {
        &self.contours
    }

    /// Makes this another shape, in the same storage.
    pub(super) fn rebuild(&mut self, write: impl FnOnce(&mut Contours)) {
        self.contours.clear_and_reserve(0, 0);
        write(&mut self.contours);
        (self.geometry, self.stroking) = (Geometry::Polygons, Stroking::None);
        self.bounds = Rect::around(self.contours.points.iter().copied().map(Vec2::from));
        self.id = self.contours().fold(Digest::NEW, Digest::slice).finish();
    }
}
