//! How much of a track's weight a range selector gives to each unit.

use std::f32::consts::TAU;

use crate::curve::Bezier;
use crate::preset::{RangeSelector, RangeShape};

/// A range selector at one time.
#[derive(Clone, Copy)]
pub(super) struct Coverage {
    /// In ranks, as is `end`, which is not less.
    start: f32,
    end: f32,
    shape: RangeShape,
    ease: Option<Bezier>,
    is_inverted: bool,
}

impl Coverage {
    /// `range` at `time` of a track that runs for `duration`, over `rank_count` ranks.
    pub(super) fn new(range: &RangeSelector, time: f64, duration: f64, rank_count: u32) -> Self {
        let offset = range.offset.at(time, duration);
        let [a, b] = [&range.start, &range.end].map(|value| (value.at(time, duration) + offset) * rank_count as f32);
        let (low, high) = (range.ease_low, range.ease_high);
        let ease = Bezier([low.max(0.0), -low.min(0.0), 1.0 - high.max(0.0), 1.0 + high.min(0.0)]);
        let ease = (low != 0.0 || high != 0.0).then_some(ease);
        Self { start: a.min(b), end: a.max(b), shape: range.shape, ease, is_inverted: range.invert }
    }

    /// The weight, from 0 to 1, of the unit that reaches from `rank` to `rank + 1`.
    pub(super) fn of(&self, rank: u32) -> f32 {
        let left = rank as f32;
        let along = ((left + 0.5 - self.start) / (self.end - self.start).max(1e-6)).clamp(0.0, 1.0);
        let from_middle = (2.0 * along - 1.0).abs();
        let weight = match self.shape {
            RangeShape::Square => (self.end.min(left + 1.0) - self.start.max(left)).max(0.0),
            RangeShape::RampUp => along,
            RangeShape::RampDown => 1.0 - along,
            RangeShape::Triangle => 1.0 - from_middle,
            RangeShape::Round => (1.0 - from_middle * from_middle).sqrt(),
            RangeShape::Smooth => 0.5 - 0.5 * (along * TAU).cos(),
        };
        let weight = self.ease.filter(|_| weight > 0.0 && weight < 1.0).map_or(weight, |ease| ease.at(weight));
        if self.is_inverted { 1.0 - weight } else { weight }
    }
}
