//! A track's values for many units at once.

use std::sync::Arc;

use glam::Vec4;

use super::CHUNK;
use super::variation::Variation;
use crate::curve::{ColorSpace, Easing, Interpolate, Segment};
use crate::expression::Inputs;
use crate::preset::{ResolvedKeys, ValueKind};

#[derive(Clone, Debug)]
pub(super) struct Sampler {
    pub(super) keys: Arc<ResolvedKeys>,
    pub(super) color_space: ColorSpace,
    pub(super) variation: Option<Variation>,
}

impl Sampler {
    /// The value of each unit of a run, at its local time. There are at most [`CHUNK`].
    pub(super) fn sample(&self, inputs: &Inputs<'_>, values: &mut [Vec4]) {
        let (first_unit, times) = (inputs.first, inputs.elapsed);
        let mut factors = [0.0; CHUNK];
        let mut done = 0;
        // Neighbours are mostly between the same two keys, or all waiting, or all finished.
        while let Some(&time) = times.get(done) {
            let segment = self.keys.curve.segment(time);
            let rest = times[done + 1..].iter().take_while(|time| segment.times.contains(time)).count();
            let run = done..done + 1 + rest;
            done = run.end;
            let (times, factors, values) = (&times[run.clone()], &mut factors[run.clone()], &mut values[run.clone()]);
            self.ease(&segment, times, factors);
            let Some(variation) = &self.variation else {
                self.mix(&segment, |key| self.keys.curve.keys()[key].value, factors, values);
                continue;
            };
            if variation.has_expressions {
                self.mix_columns(variation, &segment, &inputs.skip(run.start), factors, values);
                continue;
            }
            for (index, &time) in times.iter().enumerate() {
                let value_of = |key| variation.value(&self.keys, key, first_unit + run.start + index, time);
                self.mix(&segment, value_of, &factors[index..=index], &mut values[index..=index]);
            }
        }
    }

    /// For keys whose values are best worked out for all of a run's units together.
    fn mix_columns(
        &self,
        variation: &Variation,
        segment: &Segment,
        inputs: &Inputs<'_>,
        factors: &[f32],
        values: &mut [Vec4],
    ) {
        let (key, count) = (segment.key, values.len());
        variation.values(&self.keys, key, inputs, values);
        if !segment.is_moving {
            return;
        }
        let column = |key: usize| {
            let mut column = [Vec4::ZERO; CHUNK];
            variation.values(&self.keys, key, inputs, &mut column[..count]);
            column
        };
        let next = column(key + 1);
        if !self.is_spline(key) && self.keys.track_type.kind() != ValueKind::Color {
            return values.iter_mut().zip(&next).zip(factors).for_each(|((from, to), u)| *from += (*to - *from) * *u);
        }
        let outer =
            self.is_spline(key).then(|| [key.saturating_sub(1), (key + 2).min(self.keys.values.len() - 1)].map(column));
        for index in 0..count {
            let from = values[index];
            let value_of = |wanted: usize| match &outer {
                Some([before, _]) if wanted < key => before[index],
                Some([_, after]) if wanted > key + 1 => after[index],
                _ if wanted == key => from,
                _ => next[index],
            };
            self.mix(segment, value_of, &factors[index..=index], &mut values[index..=index]);
        }
    }

    fn is_spline(&self, key: usize) -> bool {
        self.keys.curve.keys()[key].interp == Easing::CUBIC && self.keys.track_type.kind() != ValueKind::Color
    }

    /// How far along `segment` each of `times` is.
    fn ease(&self, segment: &Segment, times: &[f64], factors: &mut [f32]) {
        if !segment.is_moving {
            return;
        }
        let (key, next) = (&self.keys.curve.keys()[segment.key], &self.keys.curve.keys()[segment.key + 1]);
        let (start, rate) = (key.time, (next.time - key.time).recip());
        factors.iter_mut().zip(times).for_each(|(factor, time)| *factor = ((time - start) * rate) as f32);
        if !self.is_spline(segment.key) {
            key.interp.apply_all(factors);
        }
    }

    fn mix(&self, segment: &Segment, value_of: impl Fn(usize) -> Vec4, factors: &[f32], values: &mut [Vec4]) {
        let from = value_of(segment.key);
        if !segment.is_moving {
            return values.fill(from);
        }
        let to = value_of(segment.key + 1);
        let pairs = values.iter_mut().zip(factors);
        if self.is_spline(segment.key) {
            let first = segment.key.saturating_sub(1);
            let near = [value_of(first), from, to, value_of((segment.key + 2).min(self.keys.values.len() - 1))];
            let spline = self.keys.curve.spline(segment.key, |key, lane| near[key + 1 - segment.key].component(lane));
            let (x, y) = (spline(0), spline(1));
            let [a, b, c, d] = [0, 1, 2, 3].map(|term| Vec4::new(x[term], y[term], 0.0, 0.0));
            pairs.for_each(|(value, &u)| *value = ((a * u + b) * u + c) * u + d);
        } else if self.keys.track_type.kind() != ValueKind::Color || self.is_plain_mix(from, to) {
            let bounds = if self.keys.track_type.kind() == ValueKind::Color { 0.0..=1.0 } else { f32::MIN..=f32::MAX };
            pairs.for_each(|(value, u)| *value = from + (to - from) * u.clamp(*bounds.start(), *bounds.end()));
        } else {
            let gradient = self.color_space.gradient(from, to);
            pairs.for_each(|(value, &u)| *value = gradient(u));
        }
    }

    /// Whether two colours mix as any numbers do.
    fn is_plain_mix(&self, from: Vec4, to: Vec4) -> bool {
        from == to || self.color_space == ColorSpace::Linear && from.w == to.w
    }
}
