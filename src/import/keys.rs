//! Turns any function of Lottie properties into our keys.
//!
//! The file's own keys and easings are tried first, since a designer will want to edit them. They fail for a curved
//! path, an easing for each axis, or a product of several properties. Then every frame is sampled instead.

use std::cell::Cell;
use std::ops::Range;

use glam::Vec4;
use serde_json::{Value, json};

use super::property::Property;
use crate::curve::{Bezier, Curve, Easing, Key};
use crate::{Color, Error, Result, limits};

/// The most frames that one straight piece of a sampled curve stands for, which bounds the work of finding it.
const LONGEST_PIECE: usize = 32;

/// How a value is written, and how near is near enough.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Px, degrees or units.
    Amount,
    Factor,
    Point,
    Factors,
    /// In sRGB.
    Color,
}

impl Kind {
    fn lanes(self) -> Vec4 {
        match self {
            Self::Amount | Self::Factor => Vec4::X,
            Self::Point | Self::Factors => Vec4::X + Vec4::Y,
            Self::Color => Vec4::ONE - Vec4::W,
        }
    }

    fn is_near(self, a: Vec4, b: Vec4) -> bool {
        a.abs_diff_eq(b, if matches!(self, Self::Amount | Self::Point) { 0.01 } else { 2e-4 })
    }

    pub(super) fn write(self, value: Vec4) -> Value {
        match self {
            Self::Amount | Self::Factor => short(value.x),
            Self::Point | Self::Factors => json!([short(value.x), short(value.y)]),
            Self::Color => Color::from_srgb(value.clamp(Vec4::ZERO, Vec4::ONE).with_w(1.0).to_array()).to_hex().into(),
        }
    }
}

/// `number` with no more digits than matter.
pub(super) fn short(number: impl Into<f64>) -> Value {
    let number: f64 = number.into();
    let scale = if number.abs() < 10.0 { 1e5 } else { 1e3 };
    let rounded = (number * scale).round() / scale;
    if rounded.fract() == 0.0 { json!(rounded as i64) } else { json!(rounded) }
}

/// `time` in seconds, so near that a key on a frame stays on it.
pub(super) fn seconds(time: f64) -> Value {
    if time.fract() == 0.0 { json!(time as i64) } else { json!((time * 1e7).round() / 1e7) }
}

/// Writes keys for one layer.
#[derive(Clone)]
pub(super) struct KeyWriter<'a> {
    /// In which the layer is shown. The first is the keys' time 0.
    pub(super) frames: Range<f64>,
    pub(super) frame_rate: f64,
    /// The properties times the moments that the whole file has sampled so far.
    pub(super) samples: &'a Cell<usize>,
}

impl KeyWriter<'_> {
    /// One value, or a list of keys, for `value`: a function of the frame that depends on the `sources` alone.
    pub(super) fn write(&self, kind: Kind, sources: &[&Property], value: impl Fn(f64) -> Vec4) -> Result<Value> {
        let limit = Vec4::splat(limits::KEY_VALUE);
        let value =
            |frame| value(frame).map(|it| if it.is_nan() { 0.0 } else { it }).clamp(-limit, limit) * kind.lanes();
        let animated = || sources.iter().filter(|source| source.is_animated());
        let first = animated().map(|it| it.keys[0].frame).fold(f64::MAX, f64::min).max(self.frames.start);
        let last = animated().map(|it| it.keys[it.keys.len() - 1].frame).fold(f64::MIN, f64::max).min(self.frames.end);
        if first > last {
            return Ok(kind.write(value(self.frames.start)));
        }
        let step = ((last - first) / (limits::KEYS - 4) as f64).ceil().max(1.0);
        let (first, last) = ((first.ceil() - 1.0).max(self.frames.start), last.ceil());
        let frames = (0..).map(|index| first + step * f64::from(index)).take_while(|frame| *frame < last).chain([last]);
        self.spend(frames.clone().count() * (sources.len() + 1) * 2)?;
        let samples: Vec<Key<Vec4>> = frames.map(|frame| Key::new(self.time(frame), value(frame))).collect();
        if samples.iter().all(|sample| kind.is_near(sample.value, samples[0].value)) {
            return Ok(kind.write(samples[0].value));
        }
        for source in animated() {
            self.spend(source.keys.len() * sources.len())?;
            let Ok(curve) = Curve::new(self.own_keys(source, value)) else { continue };
            if samples.iter().all(|sample| kind.is_near(curve.sample(sample.time), sample.value)) {
                return Ok(write_keys(kind, curve.keys()));
            }
        }
        Ok(write_keys(kind, &thinned(kind, &samples)))
    }

    fn time(&self, frame: f64) -> f64 {
        (frame - self.frames.start) / self.frame_rate
    }

    /// Counts work that is as much as so many `samples`.
    pub(super) fn spend(&self, samples: usize) -> Result<()> {
        self.samples.set(self.samples.get() + samples);
        if self.samples.get() <= limits::IMPORT_SAMPLES {
            return Ok(());
        }
        Err(Error::input("the file has too much animation to import")
            .with_help("export fewer layers, or a shorter time"))
    }

    /// The keys of `source` that bear on the layer's time.
    fn own_keys(&self, source: &Property, value: impl Fn(f64) -> Vec4) -> Vec<Key<Vec4>> {
        let first = source.keys.partition_point(|key| key.frame <= self.frames.start).saturating_sub(1);
        let end = source.keys.len().min(source.keys.partition_point(|key| key.frame < self.frames.end) + 1);
        let keys = source.keys[first.min(end - 1)..end].iter().map(|key| {
            let easing = key.easings.map_or(Easing::CONSTANT, |easings| easing(easings[0]));
            Key::new(self.time(key.frame).max(0.0), value(key.frame.max(self.frames.start))).interp(easing)
        });
        keys.collect()
    }
}

fn easing(Bezier([x1, y1, x2, y2]): Bezier) -> Easing {
    let curve = || format!("cubic-bezier({x1}, {y1}, {x2}, {y2})").parse().ok();
    (x1 != y1 || x2 != y2).then(curve).flatten().unwrap_or(Easing::LINEAR)
}

/// Without the samples that lie on a straight line between others.
fn thinned(kind: Kind, samples: &[Key<Vec4>]) -> Vec<Key<Vec4>> {
    let is_straight = |piece: &[Key<Vec4>]| {
        let (from, to) = (&piece[0], &piece[piece.len() - 1]);
        let on_line = |time: f64| from.value.lerp(to.value, ((time - from.time) / (to.time - from.time)) as f32);
        piece.iter().all(|sample| kind.is_near(on_line(sample.time), sample.value))
    };
    let (mut kept, mut start) = (vec![samples[0].clone()], 0);
    while start + 1 < samples.len() {
        let further = (start + 2..samples.len()).take(LONGEST_PIECE);
        start = further.take_while(|&end| is_straight(&samples[start..=end])).last().unwrap_or(start + 1);
        kept.push(samples[start].clone());
    }
    kept
}

fn write_keys(kind: Kind, keys: &[Key<Vec4>]) -> Value {
    let write = |(index, key): (usize, &Key<Vec4>)| {
        let mut written = json!({ "time": seconds(key.time), "value": kind.write(key.value) });
        if key.interp != Easing::LINEAR && index + 1 < keys.len() {
            written["interp"] = json!(key.interp);
        }
        written
    };
    keys.iter().enumerate().map(write).collect()
}

/// Whether what a [`KeyWriter`] wrote is a list of keys.
pub(super) fn is_keyed(written: &Value) -> bool {
    written[0].is_object()
}
