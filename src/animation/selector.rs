//! Which characters a track reaches, at what local time and with what weight. It knows no property.

use std::sync::Arc;

use super::context::Context;
use super::coverage::cover;
use super::schedule::{Clock, RunPhase, Schedule};
use crate::expression::Inputs;
use crate::preset::{FillMode, RangeSelector, Selection, TrackOptions};

/// What a track is doing to one character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WeightedTime {
    /// The time on the track's keys, in seconds.
    pub(crate) time: f64,
    /// From 0 to 1, or from −1 under a range whose `amount` is negative.
    pub(crate) weight: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Selector {
    pub(super) schedule: Arc<Schedule>,
    pub(super) context: Context,
    pub(super) weight: f32,
    /// Boxed, since few tracks have one and a mix may hold thousands of tracks.
    range: Option<Box<RangeSelector>>,
    /// For each character, whether the track applies before it starts. Empty if it does for all.
    fills_before: Vec<bool>,
    fills_after: bool,
}

impl Selector {
    /// `covered` says of each character whether this track would hide an earlier one there. It may be empty.
    pub(super) fn new(schedule: Arc<Schedule>, context: Context, options: &TrackOptions, covered: &[bool]) -> Self {
        let fill = if schedule.period.is_some() { FillMode::Both } else { options.fill.unwrap_or_default() };
        let fills_before = match fill {
            FillMode::Auto => covered.iter().map(|is_covered| !is_covered).collect(),
            FillMode::Both | FillMode::Backwards => Vec::new(),
            FillMode::Forwards | FillMode::None => vec![false; schedule.unit_of.len()],
        };
        let fills_after = !matches!(fill, FillMode::Backwards | FillMode::None);
        Self {
            schedule,
            context,
            weight: options.weight.unwrap_or(1.0),
            range: options.range.clone().map(Box::new),
            fills_before,
            fills_after,
        }
    }

    pub(super) fn is_at_full_weight(&self) -> bool {
        self.weight == 1.0 && self.range.is_none()
    }

    /// Whether it applies to every character at all times.
    pub(super) fn always_applies(&self) -> bool {
        self.schedule.timing.selection == Selection::All && self.fills_before.is_empty() && self.fills_after
    }

    /// Whether it applies to `character` now.
    #[inline]
    pub(super) fn applies(&self, clock: Clock, character: usize) -> bool {
        let unit = self.schedule.unit_of[character] as usize;
        self.schedule.is_selected[unit]
            && match self.schedule.run_phase(clock, unit) {
                RunPhase::Before => self.fills_before.get(character).is_none_or(|fills| *fills),
                RunPhase::Active => true,
                RunPhase::After => self.fills_after,
            }
    }

    /// What expressions read for the units from `first` on, which are at their local `times`.
    #[inline]
    pub(super) fn inputs<'a>(&'a self, clock: Clock, first: usize, times: &'a [f64]) -> Inputs<'a> {
        self.context.inputs(&self.schedule, clock.layer, first, times)
    }

    /// The weight of each unit of a run.
    pub(super) fn weights(&self, inputs: &Inputs<'_>, weights: &mut [f32]) {
        let Some(range) = &self.range else { return weights.fill(self.weight) };
        cover(range, inputs, &self.schedule.ranks[inputs.first..], self.schedule.rank_count, weights);
        weights.iter_mut().for_each(|weight| *weight *= self.weight);
    }

    pub(super) fn weighted_time(&self, clock: Clock, character: usize) -> Option<WeightedTime> {
        let unit = *self.schedule.unit_of.get(character)? as usize;
        let (mut time, mut weight) = ([0.0], [0.0]);
        self.schedule.local_times(clock, unit..unit + 1, &mut time);
        self.weights(&self.inputs(clock, unit, &time), &mut weight);
        self.applies(clock, character).then_some(WeightedTime { time: time[0], weight: weight[0] })
    }
}
