//! What a track's expressions and circles know of its text and its scene.

use glam::Vec2;

use super::Group;
use super::random::Stream;
use super::schedule::Schedule;
use crate::Character;
use crate::audio::Levels;
use crate::expression::{Inputs, Places, Reads};

#[derive(Clone, Debug)]
pub(super) struct Context {
    pub(super) reads: Reads,
    /// On the layer's clock.
    pub(super) sound: Levels,
    /// Empty, unless the track reads them.
    places: Places,
    seed: u64,
}

impl Context {
    /// `mirrors` says of each character whether its motion is mirrored. It is empty if none's is.
    pub(super) fn new(reads: Reads, schedule: &Schedule, characters: &[Character], mirrors: &[bool]) -> Self {
        let places =
            if reads.any(Reads::GEOMETRY) { places(&schedule.unit_of, characters, mirrors) } else { Places::default() };
        Self { reads, sound: Levels::default(), places, seed: Stream::Expressions.of(schedule.timing.seed) }
    }

    /// For the units from `first` on, which are at their local `times` when the layer is at `time`.
    #[inline]
    pub(super) fn inputs<'a>(&'a self, schedule: &Schedule, time: f64, first: usize, times: &'a [f64]) -> Inputs<'a> {
        Inputs {
            time,
            sound: &self.sound,
            first,
            count: schedule.unit_count(),
            elapsed: times,
            duration: schedule.timing.duration,
            middles: self.places.middles.get(first..).unwrap_or_default(),
            size: self.places.size,
            seed: self.seed,
            stream: self.seed,
        }
    }
}

fn places(unit_of: &[u32], characters: &[Character], mirrors: &[bool]) -> Places {
    let block = Group::bounds(characters, |character| character.cell);
    let em = characters.iter().map(|character| character.font_size).fold(1e-3, f32::max);
    let mut first = 0;
    let middle = |members: &[u32]| {
        let bounds = Group::bounds(&characters[first..first + members.len()], |character| character.cell);
        let middle = (bounds.point(Vec2::splat(0.5)) - block.min) / block.size();
        // White space may lie outside the block, and a block may have no width.
        let middle = middle.map(|share| if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.5 });
        let is_mirrored = mirrors.get(first) == Some(&true);
        first += members.len();
        if is_mirrored { middle.with_x(1.0 - middle.x) } else { middle }
    };
    Places { middles: unit_of.chunk_by(u32::eq).map(middle).collect(), size: block.size().max(Vec2::ZERO) / em }
}
