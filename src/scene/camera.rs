//! The camera: a transform of the whole canvas, which frames some layers in turn.

use glam::{Mat3, Vec2};

use super::schedule::Span;
use super::spec::{CameraKey, Ids};
use super::tree::Tree;
use crate::animation::direction;
use crate::curve::{Curve, Easing, Key};
use crate::display::{project, transformed};
use crate::{Error, Rect, Result, limits};

/// Seconds that the move to a key with no time takes.
const TRAVEL: f64 = 0.7;

#[derive(Clone)]
pub(super) struct Camera {
    /// A key for each of the views. Their values mean nothing.
    times: Curve<f32>,
    views: Vec<Framing>,
    canvas: Vec2,
    /// The index of each written key that it stops at, and the time.
    #[cfg_attr(not(feature = "studio"), allow(dead_code, reason = "only an editor shows them"))]
    pub(super) arrivals: Vec<(usize, f64)>,
}

#[derive(Clone, Copy)]
struct Framing {
    center: Vec2,
    zoom: f32,
    /// Degrees clockwise.
    rotation: f32,
}

/// A key for one copy of its layers.
struct Stop<'a> {
    key: &'a CameraKey,
    index: usize,
    layers: Vec<usize>,
    framing: Framing,
}

impl Camera {
    /// There is none without keys, or if all their layers are empty.
    pub(super) fn new(
        keys: &[CameraKey],
        ids: &Ids<'_>,
        tree: &Tree,
        spans: &[Span],
        canvas: Option<Vec2>,
    ) -> Result<Option<Self>> {
        if keys.is_empty() {
            return Ok(None);
        }
        let canvas = canvas.ok_or_else(|| {
            Error::input("a camera needs a canvas of a given size").with_help("give the scene a size")
        })?;
        let mut stops = Vec::new();
        for (index, key) in keys.iter().enumerate() {
            let all = key.frame.iter().map(|id| ids.all(id)).collect::<Result<Vec<_>>>();
            let all = all.map_err(|error| error.within("frame").within(index))?.concat();
            // With no time, it visits each copy of a repeated layer.
            let visits = match key.time.is_none() && key.frame.len() == 1 {
                true => all.into_iter().map(|layer| vec![layer]).collect(),
                false => vec![all],
            };
            for layers in visits {
                let framing = Framing::of(key, &layers, tree, canvas).map_err(|error| error.within(index))?;
                stops.extend(framing.map(|framing| Stop { key, index, layers, framing }));
            }
        }
        if stops.is_empty() {
            return Ok(None);
        }
        if stops.iter().all(|stop| stop.key.time.is_some()) {
            stops.sort_by(|a, b| a.key.time.unwrap_or(0.0).total_cmp(&b.key.time.unwrap_or(0.0)));
        }
        let (times, views) = timed(&stops, spans);
        let arrivals = stops.iter().zip(times.iter().step_by(2)).map(|(stop, key)| (stop.index, key.time)).collect();
        Ok(Some(Self { times: Curve::new(times)?, views, canvas, arrivals }))
    }

    /// When it comes to rest, in seconds.
    pub(super) fn end(&self) -> f64 {
        self.times.duration()
    }

    /// From the layers' canvas to the one that is seen.
    pub(super) fn transform(&self, time: f64) -> Mat3 {
        let (segment, keys) = (self.times.segment(time), self.times.keys());
        let mut framing = self.views[segment.key];
        if segment.is_moving {
            let (key, next) = (&keys[segment.key], &keys[segment.key + 1]);
            framing = framing.towards(
                self.views[segment.key + 1],
                key.interp.apply(((time - key.time) / (next.time - key.time)) as f32),
            );
        }
        Mat3::from_translation(self.canvas / 2.0)
            * turn(framing.rotation, framing.zoom)
            * Mat3::from_translation(-framing.center)
    }
}

/// The keys at which the camera arrives and sets out, and its view at each.
fn timed(stops: &[Stop<'_>], spans: &[Span]) -> (Vec<Key<f32>>, Vec<Framing>) {
    let (mut times, mut views) = (Vec::<Key<f32>>::new(), Vec::new());
    let mut before: Option<&Stop<'_>> = None;
    for stop in stops {
        let (arrived, travel) = (times.last().map_or(0.0, |key| key.time), stop.key.travel);
        let start = stop.layers.iter().map(|&layer| spans[layer].start).reduce(f64::min).unwrap_or(0.0);
        let (leaves, arrives) = match (stop.key.time, before) {
            (Some(time), _) => (travel.map_or(arrived, |travel| (time - travel).max(arrived)), time.max(arrived)),
            (None, None) => (start, start),
            (None, Some(before)) => {
                // What has started already waits until the last layers have had their turn.
                let own = before.layers.iter().map(|&layer| spans[layer]);
                let has_started = own.clone().all(|span| start <= span.start);
                let leaves = if has_started {
                    own.map(|span| span.start + span.turn).fold(arrived, f64::max)
                } else {
                    start.max(arrived)
                };
                (leaves, leaves + travel.unwrap_or(TRAVEL))
            }
        };
        if let Some(before) = before {
            let usual = if stop.key.time.is_none() || travel.is_some() { Easing::CUBIC_IN_OUT } else { Easing::LINEAR };
            times.push(Key::new(leaves, 0.0).interp(before.key.interp.unwrap_or(usual)));
            views.push(before.framing);
        }
        times.push(Key::new(arrives, 0.0).interp(Easing::CONSTANT));
        views.push(stop.framing);
        before = Some(stop);
    }
    (times, views)
}

/// What a camera that is turned by `degrees` does to the picture.
fn turn(degrees: f32, zoom: f32) -> Mat3 {
    let across = direction(-degrees) * zoom;
    Mat3::from_mat2(glam::Mat2::from_cols(across, across.perp()))
}

impl Framing {
    /// There is none for `layers` that are empty.
    fn of(key: &CameraKey, layers: &[usize], tree: &Tree, canvas: Vec2) -> Result<Option<Self>> {
        let room = canvas - 2.0 * key.margin();
        if room.min_element() <= 0.0 {
            return Err(Error::input("this padding leaves no room on the canvas")
                .with_help("make it smaller")
                .within("padding"));
        }
        if key.frame.is_empty() {
            return Ok(Some(Self {
                center: canvas / 2.0,
                zoom: (room / canvas).min_element(),
                rotation: key.rotation,
            }));
        }
        let turned = turn(key.rotation, 1.0);
        let seen =
            layers.iter().map(|&layer| transformed(tree.nodes[layer].motion.block, turned * tree.to_canvas(layer)));
        let seen = seen.fold(Rect::EMPTY, Rect::union);
        Ok((!seen.is_empty() && seen.size().is_finite()).then(|| Self {
            center: project(turned.transpose(), seen.point(Vec2::splat(0.5))),
            zoom: (room / seen.size()).min_element().clamp(limits::SCALE.recip(), limits::SCALE),
            rotation: key.rotation,
        }))
    }

    /// The zoom changes by equal factors, and about the one point that stays put, so that nothing swings out and back.
    fn towards(self, other: Self, progress: f32) -> Self {
        let ratio = other.zoom / self.zoom;
        let factor = ratio.powf(progress);
        let way = if (ratio - 1.0).abs() < 1e-3 { progress } else { (1.0 - factor.recip()) / (1.0 - ratio.recip()) };
        Self {
            center: self.center.lerp(other.center, way),
            zoom: self.zoom * factor,
            rotation: self.rotation + (other.rotation - self.rotation) * progress,
        }
    }
}
