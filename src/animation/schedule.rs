//! When each unit of a text runs.

use std::ops::Range;

use super::units;
use crate::Character;
use crate::curve::{Easing, INSTANT};
use crate::preset::{LoopMode, Timing};

/// A time for the tracks that run once, and one for those that loop, in seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    pub(super) once: f64,
    pub(super) looping: f64,
}

/// The phase of a unit, as in Web Animations. A looping one is always active.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RunPhase {
    Before,
    Active,
    After,
}

/// A [`Timing`] bound to a text. Tracks that are timed alike share one.
#[derive(Debug)]
pub(super) struct Schedule {
    pub(super) timing: Timing,
    /// For each character.
    pub(super) unit_of: Vec<u32>,
    /// For each unit, as are the next two.
    pub(super) is_selected: Vec<bool>,
    pub(super) ranks: Vec<u32>,
    /// In seconds. Those of a loop are taken modulo its period.
    pub(super) starts: Vec<f64>,
    pub(super) rank_count: u32,
    /// How long one unit runs, in seconds.
    pub(super) run: f64,
    /// In seconds, if the track loops.
    pub(super) period: Option<f64>,
    /// When the last unit ends, or a loop's first period.
    pub(super) end: f64,
}

impl Schedule {
    /// `start_times`, one for each character, replace the stagger of a track that does not loop.
    pub(super) fn new(timing: Timing, characters: &[Character], start_times: Option<&[f64]>) -> Self {
        let unit_of = units::number(characters, timing.unit);
        let count = unit_of.last().map_or(0, |last| *last as usize + 1);
        let ranks = units::rank(timing.order, count, timing.seed);
        let rank_count = ranks.iter().max().map_or(1, |last| last + 1);

        let capped = timing.total.map_or(timing.duration, |total| total.min(timing.duration));
        let period = match timing.loop_mode {
            LoopMode::Repeat if capped > INSTANT => Some(capped),
            LoopMode::PingPong if capped > INSTANT => Some(2.0 * capped),
            _ => None,
        };
        let (run, mut starts) = match start_times.filter(|_| period.is_none()) {
            Some(times) => (timing.duration, first_of_each_unit(times, &unit_of)),
            None => (capped, stagger(&timing, capped, &ranks, rank_count)),
        };
        let end = timing.start_time + period.unwrap_or(starts.iter().copied().fold(0.0, f64::max) + run);
        for start in &mut starts {
            *start = (*start + timing.start_time) % period.unwrap_or(f64::INFINITY);
        }
        let is_selected = units::select(timing.selection, count, timing.seed);
        Self { timing, unit_of, is_selected, ranks, starts, rank_count, run, period, end }
    }

    pub(super) fn unit_count(&self) -> usize {
        self.starts.len()
    }

    pub(super) fn selects(&self, character: usize) -> bool {
        self.is_selected[self.unit_of[character] as usize]
    }

    /// When `character` starts, if it is selected and does not loop.
    pub(super) fn start_of(&self, character: usize) -> Option<f64> {
        (self.period.is_none() && self.selects(character)).then(|| self.starts[self.unit_of[character] as usize])
    }

    #[inline]
    pub(super) fn run_phase(&self, clock: Clock, unit: usize) -> RunPhase {
        match clock.once - self.starts[unit] {
            _ if self.period.is_some() => RunPhase::Active,
            elapsed if elapsed < -INSTANT => RunPhase::Before,
            elapsed if elapsed > self.run + INSTANT => RunPhase::After,
            _ => RunPhase::Active,
        }
    }

    /// The time on the track's keys of each of `units`.
    pub(super) fn local_times(&self, clock: Clock, units: Range<usize>, times: &mut [f64]) {
        let (run, duration) = (self.run, self.timing.duration);
        let rate = duration / run.max(INSTANT);
        let local = move |elapsed: f64| match elapsed {
            _ if elapsed >= run - INSTANT => duration,
            _ if elapsed > 0.0 => elapsed * rate,
            _ => 0.0,
        };
        let pairs = times.iter_mut().zip(&self.starts[units]);
        let Some(period) = self.period else {
            return pairs.for_each(|(time, start)| *time = local(clock.once - start));
        };
        // With both this and the starts within one period, no unit needs a division.
        let now = (clock.looping + INSTANT).rem_euclid(period) - INSTANT;
        for (time, start) in pairs {
            let elapsed = now - start + if now - start < -INSTANT { period } else { 0.0 };
            *time = local(if elapsed > run { period - elapsed } else { elapsed });
        }
    }
}

fn first_of_each_unit(times: &[f64], unit_of: &[u32]) -> Vec<f64> {
    let is_first = |character: &usize| *character == 0 || unit_of[character - 1] != unit_of[*character];
    (0..unit_of.len()).filter(is_first).map(|character| times[character]).collect()
}

/// How long after the first each unit starts.
fn stagger(timing: &Timing, run: f64, ranks: &[u32], rank_count: u32) -> Vec<f64> {
    let last = f64::from(rank_count - 1).max(1.0);
    let step = match timing.total {
        None => timing.delay.unwrap_or(run),
        Some(total) => timing.delay.unwrap_or(f64::INFINITY).min((total - run) / last),
    };
    let eased = |rank: f64| match timing.stagger_easing {
        Easing::LINEAR => rank,
        easing => f64::from(easing.apply((rank / last) as f32).clamp(0.0, 1.0)) * last,
    };
    ranks.iter().map(|&rank| eased(rank.into()) * step).collect()
}
