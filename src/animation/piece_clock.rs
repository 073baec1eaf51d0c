//! Tells each character how far its pieces have got.

use std::ops::Range;
use std::sync::Arc;

use super::piece_motion::{PieceMotion, PieceState, PieceTime};
use super::schedule::{Clock, Schedule};
use super::{AnimationFrameData, random};
use crate::Character;
use crate::audio::Levels;
use crate::curve::{INSTANT, is_whole_periods};
use crate::expression::Reads;
use crate::preset::{LoopMode, Preset, Selection, Timing};

#[derive(Clone, Debug)]
pub(super) struct PieceClock {
    pub(super) motion: Arc<PieceMotion>,
    /// A unit runs from the start of its first piece to the end of its last.
    pub(super) lead: Arc<Schedule>,
    /// The seconds after which all its tracks repeat, if they do.
    period: Option<f64>,
    /// Whether a track gives the weight.
    has_weight: bool,
}

impl PieceClock {
    /// That of `preset`, if it moves pieces. The schedules that decide its clip's length are added to `schedules`.
    pub(super) fn new(
        preset: &Preset,
        characters: &[Character],
        start_times: Option<&[f64]>,
        seed: u64,
        has_weight: bool,
        schedules: &mut Vec<Arc<Schedule>>,
    ) -> Option<Self> {
        let motion = PieceMotion::of(preset, seed)?;
        let mut lead = Timing {
            start_time: 0.0,
            selection: Selection::All,
            seed: random::hash(motion.lead.seed, seed),
            ..motion.lead
        };
        let loops = motion.preset.resolved_tracks().iter().filter(|_| lead.loop_mode != LoopMode::None);
        let loops: Vec<_> = loops.map(|track| Arc::new(Schedule::new(track.timing, characters, None))).collect();
        if loops.is_empty() {
            lead.duration = motion.run + motion.pieces.stagger.unwrap_or(0.0);
        }
        let periods = loops.iter().filter_map(|schedule| schedule.period);
        let period =
            periods.clone().reduce(f64::max).filter(|&all| periods.clone().all(|own| is_whole_periods(all, own)));
        let lead = Arc::new(Schedule::new(lead, characters, start_times));
        schedules.extend(loops.into_iter().chain([lead.clone()]));
        Some(Self { motion, lead, period, has_weight })
    }

    pub(super) fn reads(&self) -> Reads {
        self.motion.reads
    }

    pub(super) fn set_sound(&mut self, sound: &Levels) {
        if self.reads().any(Reads::SOUND) {
            self.motion = self.motion.with_sound(sound);
        }
    }

    /// Writes to the `frames` of `characters`. `mirrors` is the clip's.
    pub(super) fn apply(
        &self,
        clock: Clock,
        characters: Range<usize>,
        mirrors: &[bool],
        frames: &mut [AnimationFrameData],
    ) {
        let layer = if self.reads().any(Reads::TIME | Reads::SOUND) { clock.layer as f32 } else { 0.0 };
        for (character, frame) in characters.zip(frames) {
            let Some(seconds) = self.seconds(clock, self.lead.unit_of[character] as usize) else {
                frame.piece_weight = 0.0;
                continue;
            };
            frame.piece_weight = if self.has_weight { frame.piece_weight } else { 1.0 };
            if frame.piece_weight > 0.0 {
                let is_mirrored = mirrors.get(character) == Some(&true);
                frame.settings.pieces =
                    PieceTime { motion: self.motion.id, seconds: seconds as f32, layer, is_mirrored };
            }
        }
    }

    /// How far `unit` has got, unless all its pieces are surely at rest.
    fn seconds(&self, clock: Clock, unit: usize) -> Option<f64> {
        if self.lead.period.is_some() {
            let elapsed = clock.looping - self.lead.starts[unit];
            return Some(self.period.map_or(elapsed, |period| (elapsed + INSTANT).rem_euclid(period) - INSTANT));
        }
        let mut time = [0.0];
        self.lead.local_times(clock, unit..unit + 1, &mut time);
        let ([time], end, [before, after]) = (time, self.lead.timing.duration, self.motion.states);
        match time {
            // Well past the end, where no rounding takes it back.
            _ if time >= end => (after != PieceState::AtRest).then_some(end + 1.0),
            _ if time <= INSTANT => (before != PieceState::AtRest).then_some(0.0),
            _ => Some(time),
        }
    }
}
