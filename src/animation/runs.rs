//! When a track runs on each unit of its text, for an editor to show.

use std::ops::Range;

use super::{Clip, random};
use crate::preset::Timing;

/// One track's times, in seconds of its clip as that is played. Those of a loop are of its first pass.
pub(crate) struct TrackRuns {
    /// When the first unit is at the time 0 of its keys.
    pub(crate) origin: f64,
    /// The seconds for each second of its keys: below 0 if it is played backwards.
    pub(crate) rate: f64,
    /// Each unit's characters and, if it is selected, when it is at the start and at the end of its keys.
    pub(crate) units: Vec<(Range<usize>, Option<[f64; 2]>)>,
}

impl Clip {
    /// The runs of one of its preset's tracks, given the `seed` with which the preset was bound.
    pub(crate) fn runs(&self, timing: Timing, seed: u64) -> Option<TrackRuns> {
        let timing = Timing { seed: random::hash(timing.seed, seed), ..timing };
        let schedule = self.schedules.iter().find(|schedule| schedule.timing == timing)?;
        let played = |time: f64| if self.is_reversed { self.end - time } else { time } / self.speed;
        let mut next_character = 0;
        let unit = |members: &[u32]| {
            let characters = next_character..next_character + members.len();
            next_character = characters.end;
            let start = schedule.starts[members[0] as usize];
            let times = schedule.selects(characters.start).then(|| [played(start), played(start + schedule.run)]);
            (characters, times)
        };
        let time_scale = if timing.duration > 0.0 { schedule.run / timing.duration } else { 1.0 };
        Some(TrackRuns {
            origin: played(timing.start_time),
            rate: played(time_scale) - played(0.0),
            units: schedule.unit_of.chunk_by(u32::eq).map(unit).collect(),
        })
    }
}
