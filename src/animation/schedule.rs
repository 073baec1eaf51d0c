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
    /// The layer's own time, which expressions read.
    pub(super) layer: f64,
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
    /// How long one unit runs, in seconds, or one em of it.
    pub(super) run: f64,
    /// Each unit's width in ems, if the timing is for each em.
    widths: Vec<f64>,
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
        let widths = if timing.is_per_em { units::widths(characters, &unit_of) } else { Vec::new() };
        let (run, mut starts) = match start_times.filter(|_| period.is_none()) {
            Some(times) => (timing.duration, first_of_each_unit(times, &unit_of)),
            None if timing.is_per_em => stagger_by_width(&timing, &widths, &ranks, rank_count),
            None => (capped, stagger(&timing, capped, &ranks, rank_count)),
        };
        let end = timing.start_time + period.unwrap_or_else(|| last_end(&starts, run, &widths));
        for start in &mut starts {
            *start = (*start + timing.start_time) % period.unwrap_or(f64::INFINITY);
        }
        let is_selected = units::select(timing.selection, count, timing.seed);
        Self { timing, unit_of, is_selected, ranks, starts, rank_count, run, widths, period, end }
    }

    pub(super) fn unit_count(&self) -> usize {
        self.starts.len()
    }

    /// How long `unit` runs, in seconds.
    pub(super) fn run_of(&self, unit: usize) -> f64 {
        self.run * self.widths.get(unit).unwrap_or(&1.0)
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
            elapsed if elapsed > self.run_of(unit) + INSTANT => RunPhase::After,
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
        let pairs = times.iter_mut().zip(&self.starts[units.clone()]);
        if self.timing.is_per_em {
            let triples = pairs.zip(&self.widths[units]);
            return triples.for_each(|((time, start), width)| *time = local((clock.once - start) / width));
        }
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
    ranks.iter().map(|&rank| eased(timing.stagger_easing, rank.into(), last) * step).collect()
}

/// The seconds for which each em runs, and how long after the first each unit starts.
fn stagger_by_width(timing: &Timing, widths: &[f64], ranks: &[u32], rank_count: u32) -> (f64, Vec<f64>) {
    let mut widest = vec![0.0; rank_count as usize];
    for (&rank, width) in ranks.iter().zip(widths) {
        widest[rank as usize] = width.max(widest[rank as usize]);
    }
    let before: Vec<f64> = widest.iter().scan(0.0, |sum, width| Some(std::mem::replace(sum, *sum + width))).collect();
    let (last, step) = (before[before.len() - 1].max(INSTANT), timing.delay.unwrap_or(timing.duration));
    let start = |&rank: &u32| eased(timing.stagger_easing, before[rank as usize], last) * step;
    let starts: Vec<f64> = ranks.iter().map(start).collect();
    let end = last_end(&starts, timing.duration, widths);
    // Just short of the total, so that rounding never adds a frame.
    let squeeze = timing.total.filter(|total| *total < end).map_or(1.0, |total| total / end * (1.0 - 1e-12));
    (timing.duration * squeeze, starts.iter().map(|start| start * squeeze).collect())
}

/// A `place` from 0 to `last`, moved by the easing.
fn eased(easing: Easing, place: f64, last: f64) -> f64 {
    match easing {
        Easing::LINEAR => place,
        easing => f64::from(easing.apply((place / last) as f32).clamp(0.0, 1.0)) * last,
    }
}

/// When all units are done. Without `widths`, each runs for `run` seconds.
fn last_end(starts: &[f64], run: f64, widths: &[f64]) -> f64 {
    let ends = starts.iter().enumerate().map(|(unit, start)| start + run * widths.get(unit).unwrap_or(&1.0));
    ends.reduce(f64::max).unwrap_or(run)
}
