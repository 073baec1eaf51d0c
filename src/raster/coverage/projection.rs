//! Carries contours to the canvas, and cuts off what is behind the camera or too far away to compute with.

use glam::{DVec3, Mat3, Vec2};

use super::particles;
use crate::display::Shape;
use crate::display::{NEAR, is_affine, transformed_bounds};
use crate::raster::area::Area;

/// Up to this far from the origin, in px, `f32` places a corner well enough.
pub(super) const PRECISE_REACH: f32 = 32_768.0;

/// The working storage for transforming contours.
#[derive(Default)]
pub(crate) struct Projector {
    points: Vec<Vec2>,
    uncut: Vec<DVec3>,
    cut: Vec<DVec3>,
}

impl Projector {
    /// Gives `visit` each contour of `shape` under `transform`, right at least within `window`, but for upright dust.
    pub(crate) fn project(&mut self, shape: &Shape, transform: Mat3, window: Area, mut visit: impl FnMut(&mut [Vec2])) {
        let bounds = transformed_bounds(shape.bounds(), transform);
        let near_by = bounds.min.abs().max(bounds.max.abs()).max_element() < PRECISE_REACH;
        for contour in shape.contours().take(shape.flat_contours().ranges.len() - particles::count(shape, &transform)) {
            self.points.clear();
            if near_by && is_affine(&transform) {
                self.points.extend(contour.iter().map(|&point| transform.transform_point2(point)));
            } else {
                self.cut_to_window(contour, transform, window);
            }
            visit(&mut self.points);
        }
    }

    fn cut_to_window(&mut self, contour: &[Vec2], transform: Mat3, window: Area) {
        let (transform, min, max) = (transform.as_dmat3(), window.min.as_dvec2(), window.max.as_dvec2());
        self.cut.clear();
        self.cut.extend(contour.iter().map(|point| transform * point.as_dvec2().extend(1.0)));
        self.keep(|point| point.z - NEAR);
        self.keep(|point| point.x - min.x * point.z);
        self.keep(|point| point.y - min.y * point.z);
        self.keep(|point| max.x * point.z - point.x);
        self.keep(|point| max.y * point.z - point.y);
        // Rounding may still leave a corner outside, or make it NaN, which `max` drops.
        self.points.extend(self.cut.iter().map(|point| (point.truncate() / point.z).max(min).min(max).as_vec2()));
    }

    /// Keeps the part of the polygon where `height`, a linear function, is not negative.
    fn keep(&mut self, height: impl Fn(DVec3) -> f64) {
        std::mem::swap(&mut self.cut, &mut self.uncut);
        self.cut.clear();
        let Some(mut from) = self.uncut.last().copied() else { return };
        for &to in &self.uncut {
            let (before, after) = (height(from), height(to));
            if (before >= 0.0) != (after >= 0.0) {
                self.cut.push((from * after - to * before) / (after - before));
            }
            if after >= 0.0 {
                self.cut.push(to);
            }
            from = to;
        }
    }
}
