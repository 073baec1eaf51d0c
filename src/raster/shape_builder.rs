//! Makes shapes from paths and from other shapes, in storage that is used again.

use glam::Vec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::overlay::FloatOverlay;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::stroke::offset::StrokeOffset;
use i_overlay::mesh::float::style::{LineCap, LineJoin, OutlineStyle, StrokeStyle};
use kurbo::{BezPath, PathEl, Point};

use super::shape::Contours;
use super::{Placed, Shape};

/// A path that goes further from the origin than this, in px, is damaged, and gives an empty shape.
const FURTHEST: f32 = 1e9;
/// The finest tolerance, as a fraction of a path's size. It bounds the number of corners.
const FINEST: f64 = 1e-6;
/// A thinner pen or margin, in px, leaves no ink.
const THINNEST: f32 = 1e-3;

/// The working storage for building shapes.
pub(crate) struct ShapeBuilder {
    overlay: FloatOverlay<[f32; 2]>,
    input: Contours,
}

impl Default for ShapeBuilder {
    fn default() -> Self {
        Self { overlay: FloatOverlay::new_empty(Default::default(), Default::default(), 0), input: Contours::default() }
    }
}

impl ShapeBuilder {
    /// Makes `out` what `path` encloses by the non-zero rule, to within `tolerance` px.
    pub(crate) fn fill(&mut self, path: &BezPath, tolerance: f32, out: &mut Shape) {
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
        self.resolve_overlaps(out);
    }

    /// Makes `out` every point within `radius` px of `shape`.
    pub(crate) fn dilate(&mut self, shape: &Shape, radius: f32, tolerance: f32, out: &mut Shape) {
        out.rebuild(|contours| {
            if shape.is_empty() || radius.is_nan() || radius < THINNEST {
                return contours.set_with_resource(shape.flat_contours());
            }
            let radius = radius.min(FURTHEST);
            let style = OutlineStyle::new(radius).line_join(LineJoin::Round(arc_step(radius, tolerance)));
            shape.flat_contours().outline_into(&style, contours);
        });
    }

    /// Makes `out` the trail of a round pen, `width` px wide, that has gone `fraction` of the way round each contour.
    pub(crate) fn trace(&mut self, shape: &Shape, fraction: f32, width: f32, tolerance: f32, out: &mut Shape) {
        if shape.is_empty() || !(fraction > 0.0 && width >= THINNEST) {
            return out.rebuild(|_| {});
        }
        self.input.clear_and_reserve(0, 0);
        shape.contours().for_each(|contour| follow(contour, fraction, &mut self.input));
        let width = width.min(FURTHEST);
        let step = arc_step(width / 2.0, tolerance);
        let pen = StrokeStyle::new(width).line_join(LineJoin::Round(step));
        let pen = pen.start_cap(LineCap::Round(step)).end_cap(LineCap::Round(step));
        out.rebuild(|contours| self.input.stroke_into(pen, false, contours));
    }

    /// Makes `out` what any of `parts` covers.
    pub(super) fn union(&mut self, parts: &[Placed<'_>], out: &mut Shape) {
        self.input.clear_and_reserve(0, 0);
        for part in parts.iter().filter(|part| part.offset.abs().cmplt(Vec2::splat(FURTHEST)).all()) {
            for contour in part.shape.contours() {
                self.input.add_contour_iter(contour.iter().map(|&point| (point + part.offset).into()));
            }
        }
        self.resolve_overlaps(out);
    }

    fn resolve_overlaps(&mut self, out: &mut Shape) {
        out.rebuild(|contours| {
            if !self.input.is_empty() {
                self.overlay.reinit_with_subj(&self.input);
                self.overlay.overlay_into(OverlayRule::Subject, FillRule::NonZero, contours);
            }
        });
    }
}

/// The angle in radians of a chord that stays within `tolerance` of its circle.
fn arc_step(radius: f32, tolerance: f32) -> f32 {
    (8.0 * tolerance.max(0.0) / radius).sqrt()
}

/// Adds `point` to the last contour.
fn extend(contours: &mut Contours, point: Vec2) {
    if let Some(last) = contours.ranges.last_mut() {
        contours.points.push(point.into());
        last.end += 1;
    }
}

/// Adds the first `fraction` of the way round `contour` to `trails`.
fn follow(contour: &[Vec2], fraction: f32, trails: &mut Contours) {
    let Some(&start) = contour.first() else { return };
    let sides = || contour.iter().zip(contour[1..].iter().chain([&start]));
    let mut left = fraction * sides().map(|(from, to)| from.distance(*to)).sum::<f32>();
    trails.add_contour(&[start.into()]);
    for (from, &to) in sides() {
        let length = from.distance(to);
        if left < length {
            return extend(trails, from.lerp(to, left / length));
        }
        extend(trails, to);
        left -= length;
    }
}
