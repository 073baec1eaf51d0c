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
        let own = self.schedules.iter().find(|schedule| schedule.timing == timing);
        // A track that moves pieces runs on a unit from the start of its first piece to the end of its last.
        let pieces = self.pieces.as_ref().filter(|_| own.is_none());
        let schedule = own.or(pieces.map(|pieces| &pieces.lead))?;
        let stagger = pieces.map(|pieces| pieces.motion.pieces.stagger.unwrap_or(0.0));
        let played = |time: f64| if self.is_reversed { self.end - time } else { time } / self.speed;
        let mut next_character = 0;
        let unit = |members: &[u32]| {
            let characters = next_character..next_character + members.len();
            next_character = characters.end;
            let start = schedule.starts[members[0] as usize] + stagger.map_or(0.0, |_| timing.start_time);
            let run = stagger.map_or(schedule.run_of(members[0] as usize), |stagger| timing.duration + stagger);
            let times = schedule.selects(characters.start).then(|| [played(start), played(start + run)]);
            (characters, times)
        };
        let time_scale =
            if schedule.timing.duration > 0.0 { schedule.run_of(0) / schedule.timing.duration } else { 1.0 };
        Some(TrackRuns {
            origin: played(timing.start_time),
            rate: played(time_scale) - played(0.0),
            units: schedule.unit_of.chunk_by(u32::eq).map(unit).collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::animation::Binding;
    use crate::preset::Preset;
    use crate::{Character, Rect};

    #[test]
    fn a_track_of_pieces_runs_until_the_last_piece_of_each_unit_ends() {
        let json = r#"{ "pieces": { "stagger": 0.25 }, "tracks": [
            { "type": "rotation", "from": 90, "start_time": 0.5, "duration": 1, "character_delay": 2 }] }"#;
        let preset = Preset::parse("test", json).unwrap();
        let characters = [0, 1].map(|index| Character::of_part(Rect::new(0.0, 0.0, 9.0, 9.0), 9.0, index));
        let clip = Clip::new(&preset, &characters, &Binding::default());
        let runs = clip.runs(preset.resolved_tracks()[0].timing, 0).unwrap();
        assert_eq!((runs.origin, runs.rate), (0.5, 1.0));
        assert_eq!(runs.units, [(0..1, Some([0.5, 1.75])), (1..2, Some([2.5, 3.75]))]);
    }
}
