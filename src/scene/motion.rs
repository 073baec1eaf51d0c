//! A layer's own transform, opacity and blur over time: its keys, its expressions, and its scrolling.

use std::sync::Arc;

use glam::{Mat3, Vec2};

use super::content::LayerContent;
use super::spec::{Keyed, Layer, Scroll};
use crate::animation::Transform;
use crate::audio::Levels;
use crate::expression::{Inputs, Reads};
use crate::{Rect, limits};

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
    /// The seconds that it takes to cross the canvas.
    crossing: f64,
    /// Under live control: whether it goes round if it is a ticker, and else stays where it has left the canvas.
    is_held: bool,
    /// Its pose without its keys.
    rest: Pose,
    /// Whether it has keys or expressions.
    has_keys: bool,
    /// Under live control: the time of its keys at which they wait, and the layer's time at which they go on.
    pause: Option<[f64; 2]>,
    pub(super) context: LayerContext,
}

/// What a layer's expressions know of it. It counts as one unit among the layers of its group.
#[derive(Clone, Default)]
pub(super) struct LayerContext {
    /// On the layer's clock.
    pub(super) sound: Levels,
    /// In seconds.
    pub(super) duration: f64,
    pub(super) index: usize,
    pub(super) count: usize,
    /// In fractions of its group's box, or of the canvas, and the size of that in ems.
    pub(super) middle: Vec2,
    pub(super) size: Vec2,
    /// The scene's, and the layer's own.
    pub(super) seed: u64,
    pub(super) stream: u64,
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
            crossing: 0.0,
            is_held: false,
            rest: Pose::IDENTITY,
            has_keys: false,
            pause: None,
            context: LayerContext::default(),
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
            crossing: 0.0,
            is_held: false,
            rest: Pose::IDENTITY,
            has_keys: false,
            pause: None,
            context: LayerContext::default(),
        };
        motion.has_keys = motion.moves() || spec.opacity.is_animated() || spec.blur.is_animated();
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
        self.crossing = f64::from(high - low + ink.size()[axis]) / f64::from(scroll.speed);
        self.crossing
    }

    /// Follows its content, which has been moved by `offset` px.
    pub(super) fn translate(&mut self, offset: Vec2) {
        (self.block, self.pivot) = (self.block.translated(offset), self.pivot + offset);
        self.rest = self.keyed(None);
    }

    /// Has keys that leave by its `end` wait for a cue. They go on at `stop`, if they can without a jump, and then it
    /// gives the seconds that they take. Times count from its start.
    pub(super) fn wait_to_leave(&mut self, end: f64, stop: f64) -> f64 {
        self.is_held = true;
        let Layer { offset, scale, blur, rotation, rotation_x, rotation_y, opacity, .. } = &*self.spec;
        let pairs =
            [(offset, None), (scale, Some(Vec2::ZERO)), (blur, None)].map(|(it, hides)| it.departure(end, hides));
        let numbers = [(rotation, None), (rotation_x, None), (rotation_y, None), (opacity, Some(0.0))];
        let departures = pairs.into_iter().chain(numbers.map(|(it, hides)| it.departure(end, hides)));
        let Some(departure) = departures.flatten().reduce(f64::min) else { return 0.0 };
        self.pause = Some([departure, f64::INFINITY]);
        let resumed = Self { pause: Some([departure, stop]), ..self.clone() };
        if stop.is_infinite() || resumed.keyed(Some(stop)) != self.keyed(Some(stop)) {
            return 0.0;
        }
        *self = resumed;
        self.spec.key_times().map_or(0.0, |(_, last)| last - departure)
    }

    /// Whether it scrolls sideways.
    pub(super) fn is_ticker(&self) -> bool {
        self.crossing > 0.0 && self.travel.is_some_and(|[_, velocity]| velocity.x != 0.0)
    }

    /// Its transform without its keys and its scrolling.
    pub(crate) fn rest(&self) -> Mat3 {
        self.rest.transform
    }

    /// Whether its transform changes.
    pub(super) fn moves(&self) -> bool {
        let Layer { offset, scale, rotation, rotation_x, rotation_y, .. } = &*self.spec;
        let turns = [rotation, rotation_x, rotation_y].into_iter().any(Keyed::is_animated);
        self.travel.is_some() || turns || offset.is_animated() || scale.is_animated()
    }

    /// Whether it is ever less than opaque.
    pub(super) fn fades(&self) -> bool {
        self.rest.opacity < 1.0 || self.spec.opacity.is_animated()
    }

    pub(super) fn blurs(&self) -> bool {
        self.spec.blur != Keyed::Unset
    }

    /// What its expressions depend on.
    pub(super) fn reads(&self) -> Reads {
        let Layer { offset, scale, blur, rotation, rotation_x, rotation_y, opacity, .. } = &*self.spec;
        let numbers = [rotation, rotation_x, rotation_y, opacity].map(Keyed::reads);
        [offset, scale, blur].map(Keyed::reads).into_iter().chain(numbers).collect()
    }

    /// Its pose so many seconds after its start, or with no time at rest.
    #[inline]
    pub(super) fn at(&self, elapsed: Option<f64>) -> Pose {
        let Some(elapsed) = elapsed.filter(|_| self.has_keys || self.travel.is_some()) else { return self.rest };
        let pose = if self.has_keys { self.keyed(Some(elapsed)) } else { self.rest };
        let Some([from, velocity]) = self.travel else { return pose };
        let elapsed = match self.is_held {
            true if self.is_ticker() => elapsed % self.crossing,
            true => elapsed.min(self.crossing),
            false => elapsed,
        };
        let shift = (from.as_dvec2() + velocity.as_dvec2() * elapsed).as_vec2();
        Pose { transform: pose.transform * Mat3::from_translation(shift), ..pose }
    }

    fn keyed(&self, time: Option<f64>) -> Pose {
        let (layer, context) = (&*self.spec, &self.context);
        let (elapsed, middles) = (&[time.unwrap_or(0.0).min(context.duration).max(0.0)], &[context.middle]);
        let LayerContext { ref sound, duration, index: first, count, size, seed, stream, .. } = *context;
        // Each field makes draws of its own.
        let key_time = |time: f64| match self.pause {
            Some([at, resumed]) if time >= resumed => at + (time - resumed),
            pause => pause.map_or(time, |[at, _]| time.min(at)),
        };
        let inputs = |field: u64, has_keys: bool| {
            let time = time.map(|time| if has_keys { key_time(time) } else { time });
            let stream = stream ^ field << 48;
            time.map(|time| Inputs { time, sound, first, count, elapsed, duration, middles, size, seed, stream })
        };
        let transform = Transform {
            position_offset: layer.offset.evaluate(
                inputs(0, layer.offset.keys().is_some()).as_ref(),
                Vec2::ZERO,
                limits::LENGTH,
            ),
            scale: layer.scale.evaluate(inputs(1, layer.scale.keys().is_some()).as_ref(), Vec2::ONE, limits::SCALE)
                * self.fit,
            rotation: layer.rotation.evaluate(inputs(2, layer.rotation.keys().is_some()).as_ref(), 0.0, f32::MAX),
            rotation_x: layer.rotation_x.evaluate(inputs(3, layer.rotation_x.keys().is_some()).as_ref(), 0.0, f32::MAX),
            rotation_y: layer.rotation_y.evaluate(inputs(4, layer.rotation_y.keys().is_some()).as_ref(), 0.0, f32::MAX),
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
            opacity: layer
                .opacity
                .evaluate(inputs(5, layer.opacity.keys().is_some()).as_ref(), 1.0, 1.0)
                .clamp(0.0, 1.0),
            blur: layer
                .blur
                .evaluate(inputs(6, layer.blur.keys().is_some()).as_ref(), Vec2::ZERO, limits::BLUR)
                .max(Vec2::ZERO),
        }
    }
}
