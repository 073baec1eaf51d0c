//! Keyframes, and the curve through them.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Easing, INSTANT, Interpolate};
use crate::input::{check_range, json};
use crate::{Error, Result, limits};

/// A value at a time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Key<T> {
    /// In seconds.
    pub time: f64,
    /// The value at that time.
    pub value: T,
    /// The shape of the segment that leaves this key.
    #[serde(default)]
    pub interp: Easing,
    /// The slope at which a `cubic` segment arrives, in value per second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_tangent: Option<T>,
    /// The slope at which a `cubic` segment leaves, in value per second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub out_tangent: Option<T>,
}

impl<T> Key<T> {
    /// A key that is left in a straight line.
    pub fn new(time: f64, value: T) -> Self {
        Self { time, value, interp: Easing::LINEAR, in_tangent: None, out_tangent: None }
    }

    /// Sets the shape of the segment that leaves it.
    #[must_use]
    pub fn interp(self, interp: Easing) -> Self {
        Self { interp, ..self }
    }

    /// Sets the slopes at which `cubic` segments arrive and leave, in value per second.
    #[must_use]
    pub fn tangents(self, arriving: T, leaving: T) -> Self {
        Self { in_tangent: Some(arriving), out_tangent: Some(leaving), ..self }
    }
}

/// A value that changes over time. Before the first key its value holds, and so after the last.
///
/// In JSON it is a list of keys.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(transparent)]
pub struct Curve<T> {
    /// In order of time, and never empty.
    keys: Vec<Key<T>>,
}

/// A range of time in which a curve holds one key, or interpolates between two.
pub(crate) struct Segment {
    pub(crate) times: Range<f64>,
    pub(crate) key: usize,
    /// Whether it interpolates from `key` to the next, or holds `key`.
    pub(crate) is_moving: bool,
}

impl<T> Curve<T> {
    /// Sorts `keys` by time. Of two at one time, the later holds from that time on.
    ///
    /// # Errors
    /// If there is no key, or a time is negative or not a number.
    pub fn new(keys: impl IntoIterator<Item = Key<T>>) -> Result<Self> {
        let mut keys: Vec<_> = keys.into_iter().collect();
        if !(1..=limits::KEYS).contains(&keys.len()) {
            return Err(Error::input(format!("a curve cannot have {} keys", keys.len()))
                .with_help(format!("give it from 1 to {}", limits::KEYS)));
        }
        for (index, key) in keys.iter().enumerate() {
            check_range("time", key.time, 0.0..=limits::SECONDS).map_err(|error| error.within(index))?;
        }
        keys.sort_by(|a, b| a.time.abs().total_cmp(&b.time.abs()));
        Ok(Self { keys })
    }

    /// The keys, in order of time.
    pub fn keys(&self) -> &[Key<T>] {
        &self.keys
    }

    /// The last key's time, in seconds.
    pub fn duration(&self) -> f64 {
        self.keys.last().map_or(0.0, |key| key.time)
    }

    /// The segment that `time` is in.
    #[inline]
    pub(crate) fn segment(&self, time: f64) -> Segment {
        let reached = self.keys.partition_point(|key| key.time - INSTANT <= time);
        let next = self.keys.get(reached).map_or(f64::INFINITY, |key| key.time - INSTANT);
        let Some(key) = reached.checked_sub(1) else {
            return Segment { times: f64::NEG_INFINITY..next, key: 0, is_moving: false };
        };
        let Key { time: start, interp, .. } = self.keys[key];
        let leaves = if reached == self.keys.len() || interp == Easing::CONSTANT { next } else { start + INSTANT };
        let is_moving = time >= leaves && leaves < next;
        Segment { times: if is_moving { leaves..next } else { start - INSTANT..leaves.min(next) }, key, is_moving }
    }
}

impl<T: Interpolate> Curve<T> {
    /// The value at `time`, in seconds.
    pub fn sample(&self, time: f64) -> T {
        let Segment { key: index, is_moving, .. } = self.segment(time);
        let key = &self.keys[index];
        if !is_moving {
            return key.value.clone();
        }
        let next = &self.keys[index + 1];
        let u = ((time - key.time) / (next.time - key.time)) as f32;
        if key.interp == Easing::CUBIC && T::IS_SPLINED {
            let spline = self.spline(index, |key, component| self.keys[key].value.component(component));
            key.value.rebuild(|component| spline(component).into_iter().fold(0.0, |sum, term| sum * u + term))
        } else {
            key.value.mix(&next.value, key.interp.apply(u))
        }
    }

    /// For each component, the coefficients of u³, u², u and 1 in the spline that leaves the key at `index`.
    /// `value` gives a component of a key.
    pub(crate) fn spline(&self, index: usize, value: impl Fn(usize, usize) -> f32) -> impl Fn(usize) -> [f32; 4] {
        let (key, next) = (&self.keys[index], &self.keys[index + 1]);
        let length = (next.time - key.time) as f32;
        move |component| {
            let slope = |index, tangent: &Option<T>| match tangent {
                Some(tangent) => tangent.component(component),
                None => self.monotone_slope(index, |key| value(key, component)),
            };
            let (leaving, arriving) =
                (slope(index, &key.out_tangent) * length, slope(index + 1, &next.in_tangent) * length);
            let (start, rise) = (value(index, component), value(index + 1, component) - value(index, component));
            [leaving + arriving - 2.0 * rise, 3.0 * rise - 2.0 * leaving - arriving, leaving, start]
        }
    }

    /// Fritsch and Butland's slope: a weighted harmonic mean of the secants, which cannot overshoot.
    fn monotone_slope(&self, index: usize, value: impl Fn(usize) -> f32) -> f32 {
        if index == 0 || index + 1 == self.keys.len() {
            return 0.0;
        }
        let [h0, h1] = [index - 1, index].map(|key| (self.keys[key + 1].time - self.keys[key].time) as f32);
        let (d0, d1) = ((value(index) - value(index - 1)) / h0, (value(index + 1) - value(index)) / h1);
        if h0.min(h1) <= INSTANT as f32 || d0 * d1 <= 0.0 {
            return 0.0;
        }
        let (w0, w1) = (2.0 * h1 + h0, h1 + 2.0 * h0);
        (w0 + w1) / (w0 / d0 + w1 / d1)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Curve<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(Vec::deserialize(deserializer)?).map_err(json::relay)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Color;

    fn cubic<T>(keys: impl IntoIterator<Item = (f64, T)>) -> Curve<T> {
        Curve::new(keys.into_iter().map(|(time, value)| Key::new(time, value).interp(Easing::CUBIC))).unwrap()
    }

    #[test]
    fn any_number_of_components_is_splined_one_by_one() {
        let curve =
            cubic([(0.0, vec![0.0; 5]), (1.0, vec![10.0, 0.0, 1.0, 1.0, 4.0]), (3.0, vec![90.0, 0.0, 1.0, 0.0, 12.0])]);
        // The slopes at the middle key are 15, 0, 0, 0 and 4. Halfway, a segment is at rise / 2 − slope / 8.
        let expected = [3.125, 0.0, 0.5, 0.5, 1.5];
        assert!(curve.sample(0.5).iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-5));
    }

    #[test]
    fn tangents_replace_the_slopes() {
        let keys =
            [Key::new(0.0, 0.0).interp(Easing::CUBIC).tangents(0.0, 4.0), Key::new(2.0, 0.0).tangents(-4.0, 0.0)];
        assert_eq!(Curve::new(keys).unwrap().sample(1.0), 2.0);
    }

    #[test]
    fn cubic_colours_mix_by_smoothstep() {
        let curve = cubic([(0.0, Color::BLACK), (1.0, Color::WHITE), (2.0, Color::linear(2.0, 2.0, 2.0, 1.0))]);
        assert_eq!(curve.sample(0.25).r, 0.15625);
    }

    #[test]
    fn a_key_is_reached_within_a_microsecond_and_any_time_has_a_value() {
        let curve = Curve::new([Key::new(0.1, 1.0).interp(Easing::CONSTANT), Key::new(0.1 + 0.2, 2.0)]).unwrap();
        let times = [f64::NAN, f64::NEG_INFINITY, 0.29999, 0.3, f64::INFINITY];
        assert_eq!(times.map(|time| curve.sample(time)), [1.0, 1.0, 1.0, 2.0, 2.0]);
    }

    #[test]
    fn a_curve_needs_keys_at_real_times() {
        assert!(Curve::<f32>::new([]).is_err());
        assert_eq!(Curve::new([Key::new(0.0, 0.0), Key::new(f64::NAN, 0.0)]).unwrap_err().field().unwrap(), "[1].time");
    }
}
