//! A layer's own transform, opacity and blur over time: its keys, and its scrolling.

use std::sync::Arc;

use glam::{Mat3, Vec2};

use super::content::LayerContent;
use super::spec::{Keyed, Layer, Scroll};
use crate::Rect;
use crate::animation::Transform;

/// What leans away in perspective scrolls at most this many canvases from its pivot.
const FURTHEST_SCROLL: f32 = 3.0;

#[derive(Clone)]
pub(crate) struct Motion {
    spec: Arc<Layer>,
    /// The layer's box. One that scrolls reaches across the canvas.
    pub(crate) block: Rect,
    pivot: Vec2,
    /// A factor that makes a group keep to its `fit`.
    fit: f32,
    /// Where a scrolling layer's content is moved to at its start, and the px a second from there.
    travel: Option<[Vec2; 2]>,
    /// Its pose without its keys.
    rest: Pose,
    has_keys: bool,
}

/// A layer as one picture, at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    /// To its group's space.
    pub(crate) transform: Mat3,
    pub(crate) opacity: f32,
    /// A sigma in its group's px.
    pub(crate) blur: Vec2,
}

impl Pose {
    const IDENTITY: Self = Self { transform: Mat3::IDENTITY, opacity: 1.0, blur: Vec2::ZERO };
}

impl Default for Motion {
    fn default() -> Self {
        Self {
            spec: Arc::default(),
            block: Rect::EMPTY,
            pivot: Vec2::ZERO,
            fit: 1.0,
            travel: None,
            rest: Pose::IDENTITY,
            has_keys: false,
        }
    }
}

impl Motion {
    pub(super) fn new(spec: &Arc<Layer>, content: &LayerContent, fit: f32) -> Self {
        let block = content.block();
        let pivot = if block.is_empty() { Vec2::ZERO } else { content.anchor_point(spec.anchor) };
        let mut motion = Self {
            spec: spec.clone(),
            block,
            pivot,
            fit,
            travel: None,
            rest: Pose::IDENTITY,
            has_keys: spec.key_times().is_some(),
        };
        motion.rest = motion.keyed(None);
        motion
    }

    /// Makes its box that of a layer which scrolls along `axis`, and which turns about `point` there.
    pub(super) fn span_canvas(&mut self, axis: usize, canvas: Vec2, point: Vec2) {
        if !self.block.is_empty() {
            (self.block.min[axis], self.block.max[axis], self.pivot[axis]) = (0.0, canvas[axis], point[axis]);
            self.rest = self.keyed(None);
        }
    }

    /// Has what lies within `ink` cross the `canvas`, which `outer` leads to from its group. Gives the seconds that this takes.
    pub(super) fn cross(&mut self, scroll: Scroll, ink: Rect, is_rtl: bool, outer: Mat3, canvas: Vec2) -> f64 {
        let (axis, inverse) = (scroll.axis(), (outer * self.rest.transform).inverse());
        if ink.is_empty() || !inverse.is_finite() {
            return 0.0;
        }
        let (middle, reach) = (self.pivot[axis], FURTHEST_SCROLL * canvas[axis]);
        let edge = |corner: Vec2| {
            let point = inverse * corner.extend(1.0);
            let flat = point[axis] - middle * point.z;
            match inverse.x_axis.z == 0.0 && inverse.y_axis.z == 0.0 {
                true => point[axis] / point.z,
                // What lies beyond the horizon is as far away as can be.
                false => middle + (flat / point.z.max(1e-6)).clamp(-reach, reach),
            }
        };
        let edges = Rect { min: Vec2::ZERO, max: canvas }.corners().map(edge);
        let (low, high) = (edges.into_iter().fold(f32::MAX, f32::min), edges.into_iter().fold(f32::MIN, f32::max));
        let (from, speed) = if scroll.is_backwards(is_rtl) {
            (high - ink.min[axis], -scroll.speed)
        } else {
            (low - ink.max[axis], scroll.speed)
        };
        self.travel = Some([from, speed].map(|length| Vec2::AXES[axis] * length));
        f64::from(high - low + ink.size()[axis]) / f64::from(scroll.speed)
    }

    /// Follows its content, which has been moved by `offset` px.
    pub(super) fn translate(&mut self, offset: Vec2) {
        (self.block, self.pivot) = (self.block.translated(offset), self.pivot + offset);
        self.rest = self.keyed(None);
    }

    /// Its transform without its keys and its scrolling.
    pub(crate) fn rest(&self) -> Mat3 {
        self.rest.transform
    }

    /// Whether its transform changes.
    pub(super) fn moves(&self) -> bool {
        let Layer { offset, scale, rotation, rotation_x, rotation_y, .. } = &*self.spec;
        let turns = [rotation, rotation_x, rotation_y].into_iter().any(|it| it.keys().is_some());
        self.travel.is_some() || turns || offset.keys().or(scale.keys()).is_some()
    }

    /// Whether it is ever less than opaque.
    pub(super) fn fades(&self) -> bool {
        self.rest.opacity < 1.0 || self.spec.opacity.keys().is_some()
    }

    pub(super) fn blurs(&self) -> bool {
        self.spec.blur != Keyed::Unset
    }

    /// Its pose so many seconds after its start, or with no time at rest.
    #[inline]
    pub(super) fn at(&self, elapsed: Option<f64>) -> Pose {
        let Some(elapsed) = elapsed.filter(|_| self.has_keys || self.travel.is_some()) else { return self.rest };
        let pose = if self.has_keys { self.keyed(Some(elapsed)) } else { self.rest };
        let Some([from, velocity]) = self.travel else { return pose };
        let shift = (from.as_dvec2() + velocity.as_dvec2() * elapsed).as_vec2();
        Pose { transform: pose.transform * Mat3::from_translation(shift), ..pose }
    }

    fn keyed(&self, time: Option<f64>) -> Pose {
        let layer = &*self.spec;
        let transform = Transform {
            position_offset: layer.offset.at(time, Vec2::ZERO),
            scale: layer.scale.at(time, Vec2::ONE) * self.fit,
            rotation: layer.rotation.at(time, 0.0),
            rotation_x: layer.rotation_x.at(time, 0.0),
            rotation_y: layer.rotation_y.at(time, 0.0),
            ..Transform::IDENTITY
        };
        let mut distance = (layer.style.perspective * layer.style.font_size).max(1.0);
        if !transform.is_flat() && !self.block.is_empty() {
            // The camera steps back from a corner that swings towards it, as it does for a character.
            let depths = self.block.corners().map(|corner| transform.depth_gradient().dot(corner - self.pivot));
            distance = depths.into_iter().fold(distance, |distance, depth| distance.max(3.0 * depth));
        }
        Pose {
            transform: transform.matrix(self.pivot, distance),
            opacity: layer.opacity.at(time, 1.0).clamp(0.0, 1.0),
            blur: layer.blur.at(time, Vec2::ZERO).max(Vec2::ZERO),
        }
    }
}
