//! Fitting few keyframes to many samples.

use serde_json::{Value, json};

/// Keys stand on whole frames. The samples between tell a jump from a move, and keep playback true at any rate.
pub(super) const SAMPLES_PER_FRAME: usize = 2;

/// How closely a property is followed.
#[derive(Clone, Copy)]
pub(super) struct Precision {
    /// The most that any component may be off.
    pub(super) tolerance: f32,
    pub(super) decimals: i32,
}

impl Precision {
    /// Within `tolerance`, and with the decimals that this needs.
    pub(super) fn within(tolerance: f32) -> Self {
        Self { tolerance, decimals: (-tolerance.log10()).ceil().clamp(0.0, 6.0) as i32 }
    }
}

/// `value` to so many decimals, in its shortest form.
pub(super) fn number(value: f32, decimals: i32) -> Value {
    let scale = 10f64.powi(decimals);
    let rounded = (f64::from(value) * scale).round() / scale;
    if rounded.fract() == 0.0 || !rounded.is_finite() { json!(rounded as i64) } else { json!(rounded) }
}

/// A property that never changes.
pub(super) fn fixed(value: impl Into<Value>) -> Value {
    json!({ "a": 0, "k": value.into() })
}

/// A property of numbers, from its `samples`, which start at `first_frame` and end on a frame.
pub(super) fn keyed<const N: usize>(first_frame: usize, samples: &[[f32; N]], precision: Precision) -> Value {
    keyed_as(first_frame, samples, precision, |sample| {
        let mut numbers = sample.iter().map(|&value| number(value, precision.decimals));
        if N == 1 { numbers.next().into() } else { numbers.collect() }
    })
}

/// As [`keyed`], with each value written by `write`.
pub(super) fn keyed_as<const N: usize>(
    first_frame: usize,
    samples: &[[f32; N]],
    precision: Precision,
    write: impl Fn(&[f32; N]) -> Value,
) -> Value {
    let series = Series { samples, tolerance: precision.tolerance };
    let last_frame = samples.len() / SAMPLES_PER_FRAME;
    if series.stays(0, samples.len()) {
        return fixed(write(&samples[samples.len() - 1]));
    }
    let key = |frame: usize, way: Way| {
        let value = write(series.at(frame));
        let mut key = json!({ "t": first_frame + frame, "s": if value.is_array() { value } else { json!([value]) } });
        match way {
            Way::Hold => key["h"] = json!(1),
            Way::Ease(handles) => {
                let [leaving, arriving] = handles.map(|y| number(y, Way::DECIMALS));
                (key["o"], key["i"]) = match handles {
                    Way::LINEAR => (json!({ "x": 0, "y": 0 }), json!({ "x": 1, "y": 1 })),
                    _ => (json!({ "x": 0.3333, "y": leaving }), json!({ "x": 0.6667, "y": arriving })),
                };
            }
        }
        key
    };
    let (mut keys, mut frame) = (Vec::new(), 0);
    while frame < last_frame && !series.stays(frame * SAMPLES_PER_FRAME, samples.len()) {
        let (end, way) = series.longest_from(frame, last_frame);
        keys.push(key(frame, way));
        frame = end;
    }
    keys.push(key(frame, Way::Hold));
    json!({ "a": 1, "k": keys })
}

/// How a value gets from one key to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Hold,
    /// The heights of a cubic Bézier's handles. They stand at a third and two thirds of the time, which makes the
    /// progress a cubic in time.
    Ease([f32; 2]),
}

impl Way {
    const DECIMALS: i32 = 4;
    const LINEAR: [f32; 2] = [1.0 / 3.0, 2.0 / 3.0];
}

/// The weights at `u` of a cubic Bézier's two handles and its end.
fn bernstein(u: f32) -> [f32; 3] {
    [3.0 * u * (1.0 - u) * (1.0 - u), 3.0 * u * u * (1.0 - u), u * u * u]
}

struct Series<'a, const N: usize> {
    samples: &'a [[f32; N]],
    tolerance: f32,
}

impl<const N: usize> Series<'_, N> {
    fn at(&self, frame: usize) -> &[f32; N] {
        &self.samples[frame * SAMPLES_PER_FRAME]
    }

    fn agree(&self, a: &[f32; N], b: &[f32; N]) -> bool {
        a.iter().zip(b).all(|(a, b)| (a - b).abs() <= self.tolerance)
    }

    /// Whether the samples from `start` up to `end` are all as the first.
    fn stays(&self, start: usize, end: usize) -> bool {
        self.samples[start..end].iter().all(|sample| self.agree(sample, &self.samples[start]))
    }

    /// The furthest frame that one key at `start` is found to reach, by doubling and then halving the stride.
    fn longest_from(&self, start: usize, last_frame: usize) -> (usize, Way) {
        // What is already at its next value half a frame on has jumped there.
        let has_jumped = self.agree(&self.samples[start * SAMPLES_PER_FRAME + 1], self.at(start + 1));
        let next = self.way(start, start + 1).filter(|way| !has_jumped || *way == Way::Ease(Way::LINEAR));
        let mut best = (start + 1, next.unwrap_or(if has_jumped { Way::Hold } else { Way::Ease(Way::LINEAR) }));
        let (mut stride, mut is_growing) = (1, true);
        while stride > 0 {
            let end = best.0 + stride;
            match (end <= last_frame).then(|| self.way(start, end)).flatten() {
                Some(way) => best = (end, way),
                None => is_growing = false,
            }
            stride = if is_growing { stride * 2 } else { stride / 2 };
        }
        best
    }

    /// The simplest way from one frame to another that passes every sample between them.
    fn way(&self, start: usize, end: usize) -> Option<Way> {
        if self.stays(start * SAMPLES_PER_FRAME, end * SAMPLES_PER_FRAME) {
            return Some(Way::Hold);
        }
        let stretch = &self.samples[start * SAMPLES_PER_FRAME..=end * SAMPLES_PER_FRAME];
        let (from, to, span) = (self.at(start), self.at(end), (stretch.len() - 1) as f32);
        let passes = |&[leaving, arriving]: &[f32; 2]| {
            stretch.iter().enumerate().all(|(index, sample)| {
                let [first, second, last] = bernstein(index as f32 / span);
                let progress = first * leaving + second * arriving + last;
                self.agree(sample, &std::array::from_fn(|axis| from[axis] + (to[axis] - from[axis]) * progress))
            })
        };
        Some(Way::LINEAR).filter(passes).or_else(|| best_handles(stretch).filter(passes)).map(Way::Ease)
    }
}

/// The handles whose progress from the first sample to the last is nearest to that of the others, by least squares.
fn best_handles<const N: usize>(stretch: &[[f32; N]]) -> Option<[f32; 2]> {
    /// Players refuse handles far out of the unit square.
    const FURTHEST: f32 = 8.0;
    /// A slight pull towards linear, which settles what too few samples leave open.
    const PULL: f64 = 1e-7;
    let (from, to) = (stretch.first()?, stretch.last()?);
    let along =
        |sample: &[f32; N]| (0..N).map(|axis| (sample[axis] - from[axis]) * (to[axis] - from[axis])).sum::<f32>();
    let (mut normal, mut right) = (glam::DMat2::IDENTITY * PULL, glam::Vec2::from(Way::LINEAR).as_dvec2() * PULL);
    for (index, sample) in stretch.iter().enumerate() {
        let [first, second, last] = bernstein(index as f32 / (stretch.len() - 1) as f32);
        let weights = glam::Vec2::new(first, second).as_dvec2();
        normal += glam::DMat2::from_cols(weights * weights.x, weights * weights.y);
        right += weights * f64::from(along(sample) / along(to) - last);
    }
    let scale = 10f64.powi(Way::DECIMALS);
    let handles = ((normal.inverse() * right * scale).round() / scale).as_vec2().to_array();
    handles.iter().all(|handle| handle.abs() <= FURTHEST).then_some(handles)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The keys for 40 frames of `value_at`, which takes the time in frames.
    fn keys_of(value_at: impl Fn(f32) -> f32) -> Value {
        let samples: Vec<[f32; 1]> = (0..=80).map(|sample| [value_at(sample as f32 / 2.0)]).collect();
        keyed(0, &samples, Precision::within(0.1))["k"].take()
    }

    #[test]
    fn what_does_not_move_has_no_keys() {
        assert_eq!(keys_of(|_| 2.5), json!(2.5));
    }

    #[test]
    fn a_wait_and_a_straight_move_are_one_key_each() {
        let linear = json!({ "t": 10, "s": [0], "o": { "x": 0, "y": 0 }, "i": { "x": 1, "y": 1 } });
        let expected = json!([{ "t": 0, "s": [0], "h": 1 }, linear, { "t": 30, "s": [200], "h": 1 }]);
        assert_eq!(keys_of(|time| (time - 10.0).clamp(0.0, 20.0) * 10.0), expected);
    }

    #[test]
    fn a_cubic_ease_is_one_key_with_its_handles() {
        // 1 − (1 − u)³ is the Bézier with both handles at height 1.
        let keys = keys_of(|time| 500.0 * (1.0 - (1.0 - time / 40.0).powi(3)));
        assert_eq!((&keys[0]["o"]["y"], &keys[0]["i"]["y"], &keys[1]["t"]), (&json!(1), &json!(1), &json!(40)));
    }

    #[test]
    fn a_jump_stays_a_jump_wherever_in_a_frame_it_falls() {
        for moment in [6.2, 6.7, 7.0] {
            let keys = keys_of(|time| if time < moment { 0.0 } else { 100.0 });
            let keys = keys.as_array().unwrap();
            assert!(keys.iter().all(|key| key["h"] == 1), "{keys:?}");
            assert_eq!(keys.last().unwrap(), &json!({ "t": 7, "s": [100], "h": 1 }));
        }
    }
}
