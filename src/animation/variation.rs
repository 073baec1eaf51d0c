//! Keys whose values differ from unit to unit: random, spread, wiggling and computed.

use glam::Vec4;

use super::random::{self, Stream};
use crate::curve::{ColorSpace, INSTANT};
use crate::expression::Inputs;
use crate::preset::{KeyValue, LoopMode, ResolvedKeys, Timing, TrackType, ValueKind};

/// What a track needs to give each unit its own values. Nothing is stored for each unit.
#[derive(Clone, Debug)]
pub(super) struct Variation {
    track_type: TrackType,
    color_space: ColorSpace,
    /// The seed of each key's draws.
    streams: Vec<u64>,
    unit_count: usize,
    duration: f64,
    pub(super) has_expressions: bool,
}

impl Variation {
    /// None if every value is fixed. `ordinal` counts the earlier tracks of the same type.
    pub(super) fn new(
        keys: &ResolvedKeys,
        color_space: ColorSpace,
        timing: &Timing,
        ordinal: usize,
        unit_count: usize,
    ) -> Option<Self> {
        let values = &keys.values;
        let track = random::hash(random::hash(Stream::Values.of(timing.seed), keys.track_type as u64), ordinal as u64);
        let closes_loop =
            |key| timing.loop_mode == LoopMode::Repeat && key == values.len() - 1 && values[key] == values[0];
        let stream = |key: usize| match values[key] {
            KeyValue::Random { seed: Some(seed), .. }
            | KeyValue::Wiggle { seed: Some(seed), .. }
            | KeyValue::Expression { seed: Some(seed), .. } => random::hash(Stream::SeededValues.of(timing.seed), seed),
            // A track's wiggles share their noise, so that keys change only its size.
            KeyValue::Wiggle { .. } => track,
            _ => random::hash(track, if closes_loop(key) { 0 } else { key as u64 }),
        };
        values.iter().any(|value| !matches!(value, KeyValue::Fixed(_))).then(|| Self {
            track_type: keys.track_type,
            color_space,
            streams: (0..values.len()).map(stream).collect(),
            unit_count,
            duration: timing.duration,
            has_expressions: values.iter().any(|value| value.as_expression().is_some()),
        })
    }

    /// Writes the value of `keys`' `key` for each unit of a run.
    pub(super) fn values(&self, keys: &ResolvedKeys, key: usize, inputs: &Inputs<'_>, values: &mut [Vec4]) {
        let Some(expression) = keys.values[key].as_expression() else {
            let units = values.iter_mut().zip(inputs.elapsed).zip(inputs.first..);
            return units.for_each(|((value, &time), unit)| *value = self.value(keys, key, unit, time));
        };
        expression.evaluate(&Inputs { stream: self.streams[key], ..*inputs }, values);
        if keys.is_inverted {
            values.iter_mut().for_each(|value| *value = Vec4::X - *value);
        }
        values.iter_mut().filter(|value| value.is_nan()).for_each(|value| *value = keys.neutral);
        if self.track_type.kind() == ValueKind::Color {
            let (least, greatest) = self.track_type.bounds();
            values.iter_mut().for_each(|value| *value = value.clamp(least, greatest));
        }
    }

    /// The value of `keys`' `key` for `unit`, at its local `time`. Expressions are left to [`values`](Self::values).
    pub(super) fn value(&self, keys: &ResolvedKeys, key: usize, unit: usize, time: f64) -> Vec4 {
        let unit_seed = || random::hash(self.streams[key], unit as u64);
        match keys.values[key] {
            KeyValue::Fixed(value) => value,
            KeyValue::Expression { .. } => keys.neutral,
            KeyValue::Random { between, .. } => self.between(between, random::fractions(unit_seed())),
            KeyValue::Wiggle { between, frequency, hold, .. } => {
                self.between(between, noise(unit_seed(), time, self.duration, frequency, hold))
            }
            KeyValue::Spread(ref values) => {
                let place = unit as f64 / (self.unit_count.max(2) - 1) as f64 * (values.len() - 1) as f64;
                let index = (place as usize).min(values.len() - 2);
                self.between([values[index], values[index + 1]], Vec4::splat((place - index as f64) as f32))
            }
        }
    }

    /// x and y use independent `fractions`, except in a uniform scale or blur.
    fn between(&self, [a, b]: [Vec4; 2], fractions: Vec4) -> Vec4 {
        if self.track_type.kind() == ValueKind::Color {
            return self.color_space.gradient(a, b)(fractions.x);
        }
        let is_uniform = matches!(self.track_type, TrackType::Scale | TrackType::Blur) && a.x == a.y && b.x == b.y;
        a + (b - a) * if is_uniform { Vec4::splat(fractions.x) } else { fractions }
    }
}

/// Four channels of value noise within 0 … 1, which repeat after `period` seconds.
fn noise(seed: u64, time: f64, period: f64, frequency: f32, hold: bool) -> Vec4 {
    let count = (f64::from(frequency) * period).round().max(2.0);
    let point = |index: u64| random::fractions(random::hash(seed, index % count as u64));
    if hold {
        return point(((time + INSTANT) / period * count) as u64);
    }
    // Each unit is at its own phase, or they would all turn at the same moments.
    let place = time / period * count + f64::from(random::fractions(seed).x);
    let [a, b, c, d] = [0, 1, 2, 3].map(|step| point(place as u64 + step) - 0.5);
    let u = place.fract() as f32;
    let catmull_rom = b + 0.5 * u * (c - a + u * (2.0 * a - 5.0 * b + 4.0 * c - d + u * (3.0 * (b - c) + d - a)));
    // That spline overshoots its points by a quarter at most.
    0.5 + catmull_rom / 1.25
}
