//! Makes shapes from paths and from other shapes, in storage that is used again.

use glam::Vec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::overlay::FloatOverlay;
use kurbo::{BezPath, PathEl, Point};

use super::contour::{perimeter, sides};
use super::geometry::Stroking;
use super::offset::Offset;
use super::united::{Contours, Shape};

/// A path that goes further from the origin than this, in px, is damaged, and gives an empty shape.
const FURTHEST: f32 = 1e9;
/// The finest tolerance, as a fraction of a path's size. It bounds the number of corners.
const FINEST: f64 = 1e-6;
/// A thinner pen or margin, in px, leaves no ink.
const THINNEST: f32 = 1e-3;
/// A wider one covers any canvas.
const WIDEST: f32 = 1e5;

/// The working storage for building shapes.
pub(crate) struct ShapeBuilder {
    overlay: FloatOverlay<[f32; 2]>,
    input: Contours,
    /// The contours that the input is the outline round.
    sources: Contours,
    corners: Vec<Vec2>,
}

impl Default for ShapeBuilder {
    fn default() -> Self {
        let overlay = FloatOverlay::new_empty(Default::default(), Default::default(), 0);
        Self { overlay, input: Contours::default(), sources: Contours::default(), corners: Vec::new() }
    }
}

impl ShapeBuilder {
    /// Makes `out` what `path` encloses by the non-zero rule, to within `tolerance` px.
    pub(crate) fn fill(&mut self, path: &BezPath, tolerance: f32, out: &mut Shape) {
        self.flatten(path, tolerance);
        out.rebuild(|contours| self.resolve_overlaps(contours));
    }

    /// As [`fill`](Self::fill), by the even-odd rule.
    pub(crate) fn fill_even_odd(&mut self, path: &BezPath, tolerance: f32, out: &mut Shape) {
        self.flatten(path, tolerance);
        out.rebuild(|contours| self.resolve(FillRule::EvenOdd, contours));
    }

    /// Makes `out` the polygons that `write` adds, which run the ways that a shape's contours do. If they `are_tangled`,
    /// it is only what they enclose more often than they cut it out.
    pub(crate) fn polygons(&mut self, write: impl FnOnce(&mut dyn FnMut(&[Vec2])), are_tangled: bool, out: &mut Shape) {
        if !are_tangled {
            return out.rebuild(|contours| write(&mut |polygon| contours.add_contour(bytemuck::cast_slice(polygon))));
        }
        self.input.clear_and_reserve(0, 0);
        write(&mut |polygon| self.input.add_contour(bytemuck::cast_slice(polygon)));
        out.rebuild(|contours| self.resolve(FillRule::Positive, contours));
    }

    fn flatten(&mut self, path: &BezPath, tolerance: f32) {
        self.input.clear_and_reserve(0, 0);
        let frame = path.control_box();
        if path.is_finite() && frame.union_pt(Point::ZERO).size().max_side() < f64::from(FURTHEST) {
            let finest = frame.size().max_side().max(1.0) * FINEST;
            kurbo::flatten(path, f64::from(tolerance).max(finest), |element| match element {
                PathEl::MoveTo(point) => self.input.add_contour(&[[point.x as f32, point.y as f32]]),
                PathEl::LineTo(point) => extend(&mut self.input, Vec2::new(point.x as f32, point.y as f32)),
                _ => {}
            });
        }
    }

    /// Makes `out` every point within `radius` px of `shape`.
    pub(crate) fn dilate(&mut self, shape: &Shape, radius: f32, tolerance: f32, out: &mut Shape) {
        if radius.is_nan() || radius < THINNEST {
            out.rebuild(|contours| contours.set_with_resource(shape.flat_contours()));
            out.geometry = shape.geometry.clone();
            return;
        }
        self.sources.clear_and_reserve(0, 0);
        let offset = Offset::new(radius.min(WIDEST), tolerance);
        for contour in shape.contours().filter(|contour| !offset.closes(contour)) {
            self.corners.clear();
            self.corners.extend(contour);
            self.add_source(&offset);
        }
        self.outline_sources(&offset, out);
        (out.geometry, out.stroking) = (shape.geometry.clone(), Stroking::Dilated(radius));
    }

    /// Makes `out` the trail of a round pen, `width` px wide, that has gone `fraction` of the way round each contour.
    pub(crate) fn trace(&mut self, shape: &Shape, fraction: f32, width: f32, tolerance: f32, out: &mut Shape) {
        if !(fraction > 0.0 && width >= THINNEST) {
            return out.rebuild(|_| {});
        }
        self.sources.clear_and_reserve(0, 0);
        let offset = Offset::new(width.min(WIDEST) / 2.0, tolerance);
        for contour in shape.contours() {
            // There and back is a contour of no area, whose two ends get round joins.
            follow(contour, fraction, &mut self.corners);
            let there = self.corners.len();
            self.corners.extend_from_within(..);
            self.corners[there..].reverse();
            self.add_source(&offset);
        }
        self.outline_sources(&offset, out);
        (out.geometry, out.stroking) = (shape.geometry.clone(), Stroking::Traced { fraction, width });
    }

    /// Makes `out` what any of `parts` covers, each moved by its offset.
    pub(crate) fn union<'a>(&mut self, parts: impl Iterator<Item = (&'a Shape, Vec2)>, out: &mut Shape) {
        self.input.clear_and_reserve(0, 0);
        for (shape, offset) in parts.filter(|(_, offset)| offset.abs().cmplt(Vec2::splat(FURTHEST)).all()) {
            for contour in shape.contours() {
                self.input.add_contour_iter(contour.iter().map(|&point| (point + offset).into()));
            }
        }
        out.rebuild(|contours| self.resolve_overlaps(contours));
    }

    /// Keeps of `shape` what lies within the polygons that `write` adds, by the non-zero rule.
    pub(crate) fn clip(&mut self, shape: &mut Shape, write: impl FnOnce(&mut dyn FnMut(&[Vec2]))) {
        self.input.clear_and_reserve(0, 0);
        write(&mut |polygon| {
            if polygon.len() > 2 && polygon.iter().all(|corner| corner.abs().cmplt(Vec2::splat(FURTHEST)).all()) {
                self.input.add_contour(bytemuck::cast_slice(polygon));
            }
        });
        if shape.is_empty() || self.input.is_empty() {
            return shape.rebuild(|_| {});
        }
        self.overlay.reinit_with_subj_and_clip(shape.flat_contours(), &self.input);
        shape.rebuild(|contours| self.overlay.overlay_into(OverlayRule::Intersect, FillRule::NonZero, contours));
    }

    /// Adds the corners to the sources, without repeats.
    fn add_source(&mut self, offset: &Offset) {
        self.corners.dedup();
        offset.bridge(&mut self.corners);
        if self.corners.first() == self.corners.last() {
            self.corners.pop();
        }
        if self.corners.len() > 1 {
            self.sources.add_contour(bytemuck::cast_slice(&self.corners));
        }
    }

    fn outline_sources(&mut self, offset: &Offset, out: &mut Shape) {
        self.input.clear_and_reserve(0, 0);
        for range in &self.sources.ranges {
            offset.add(bytemuck::cast_slice(&self.sources.points[range.clone()]), &mut self.input);
        }
        out.rebuild(|contours| {
            self.resolve_overlaps(contours);
            offset.remove_false_holes(contours, &self.sources);
        });
    }

    /// Writes what the input encloses by the non-zero rule, or nothing if a point is too far out for the overlay.
    fn resolve_overlaps(&mut self, out: &mut Contours) {
        self.resolve(FillRule::NonZero, out);
    }

    fn resolve(&mut self, rule: FillRule, out: &mut Contours) {
        let is_in_reach = self.input.points.as_flattened().iter().all(|px| px.abs() < 4.0 * FURTHEST);
        if is_in_reach && !self.input.is_empty() {
            self.overlay.reinit_with_subj(&self.input);
            self.overlay.overlay_into(OverlayRule::Subject, rule, out);
        }
    }
}

impl Shape {
    /// What `path` encloses by the non-zero rule, to within `tolerance` px.
    pub(crate) fn from_path(path: &BezPath, tolerance: f32) -> Self {
        let mut shape = Self::default();
        ShapeBuilder::default().fill(path, tolerance, &mut shape);
        shape
    }

    /// Every point within `radius` px of this shape.
    pub(crate) fn dilated(&self, radius: f32, tolerance: f32) -> Self {
        let mut shape = Self::default();
        ShapeBuilder::default().dilate(self, radius, tolerance, &mut shape);
        shape
    }
}

/// Adds `point` to the last contour.
fn extend(contours: &mut Contours, point: Vec2) {
    if let Some(last) = contours.ranges.last_mut() {
        contours.points.push(point.into());
        last.end += 1;
    }
}

/// Makes `trail` the first `fraction` of the way round `contour`.
fn follow(contour: &[Vec2], fraction: f32, trail: &mut Vec<Vec2>) {
    let mut left = fraction * perimeter(contour);
    trail.clear();
    trail.extend(contour.first());
    for [from, to] in sides(contour) {
        let length = from.distance(to);
        if left < length {
            return trail.push(from.lerp(to, left / length));
        }
        trail.push(to);
        left -= length;
    }
}
