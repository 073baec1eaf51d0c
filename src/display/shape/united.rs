//! A filled outline, ready to draw.

use glam::Vec2;
use i_overlay::i_shape::flat::float::FloatFlatContoursBuffer;

use super::geometry::{Alteration, Geometry, Stroking};
use super::polygons::Polygons;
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
    pub(crate) alteration: Alteration,
}

impl Default for Shape {
    fn default() -> Self {
        Self {
            id: 0,
            contours: Contours::default(),
            bounds: Rect::EMPTY,
            geometry: Geometry::Polygons,
            stroking: Stroking::None,
            alteration: Alteration::None,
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

    /// Whether it is all of its bounds.
    pub(crate) fn is_rect(&self) -> bool {
        let Some(&[a, b, c, d]) = self.contours().next().filter(|_| self.contours.ranges.len() == 1) else {
            return false;
        };
        let across = [a.with_x(c.x), a.with_y(c.y)];
        across == [b, d] || across == [d, b]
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

    /// Makes this `polygons`, which are a piece of a shape, moved by `offset`.
    pub(crate) fn set_cut(&mut self, polygons: &Polygons, offset: Vec2) {
        self.rebuild(|contours| add_polygons(contours, polygons, offset));
        self.alteration = Alteration::Cut;
    }

    /// Makes this `polygons`, which are `source` deformed, moved by `offset`.
    pub(crate) fn set_deformed(&mut self, source: &Self, polygons: &Polygons, offset: Vec2) {
        self.rebuild(|contours| add_polygons(contours, polygons, offset));
        (self.geometry, self.stroking, self.alteration) =
            (source.geometry.clone(), source.stroking, Alteration::Deformed);
    }

    /// Makes this the `whole` part of `source` and the `particles` of the rest, all moved by `offset`.
    pub(crate) fn set_dust(
        &mut self,
        source: &Self,
        whole: &Polygons,
        particles: impl Iterator<Item = Rect>,
        offset: Vec2,
    ) {
        let mut count = 0;
        self.rebuild(|contours| {
            add_polygons(contours, whole, offset);
            for particle in particles {
                let start = contours.points.len();
                contours.points.extend(particle.translated(offset).corners().map(<[f32; 2]>::from));
                contours.ranges.push(start..start + 4);
                count += 1;
            }
        });
        (self.geometry, self.stroking, self.alteration) =
            (source.geometry.clone(), source.stroking, Alteration::Dust(count));
    }

    /// The last of its contours, if they are dust.
    pub(crate) fn particles(&self) -> impl ExactSizeIterator<Item = Rect> {
        let count = if let Alteration::Dust(count) = self.alteration { count } else { 0 };
        let corners = self.contours.points[self.contours.points.len() - 4 * count..].as_chunks::<4>().0;
        corners.iter().map(|&[min, _, max, _]| Rect { min: min.into(), max: max.into() })
    }

    /// Makes this two `parts` that do not touch, each moved by its offset.
    pub(crate) fn set_apart(&mut self, parts: [(&Self, Vec2); 2]) {
        self.rebuild(|contours| {
            for (shape, offset) in parts {
                shape.contours().for_each(|contour| {
                    contours.add_contour_iter(contour.iter().map(|&point| (point + offset).into()))
                });
            }
        });
    }

    /// Makes this another shape, in the same storage.
    pub(super) fn rebuild(&mut self, write: impl FnOnce(&mut Contours)) {
        self.contours.clear_and_reserve(0, 0);
        write(&mut self.contours);
        (self.geometry, self.stroking, self.alteration) = (Geometry::Polygons, Stroking::None, Alteration::None);
        self.bounds = Rect::around(self.contours.points.iter().copied().map(Vec2::from));
        self.id = self.contours().fold(Digest::NEW, Digest::slice).finish();
    }
}

fn add_polygons(contours: &mut Contours, polygons: &Polygons, offset: Vec2) {
    for contour in polygons.contours() {
        contours.add_contour_iter(contour.iter().map(|&point| (point + offset).into()));
    }
}
