//! A motion bound to the pieces of one unit, each of which its tracks take as a character.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::piece_motion::{PieceMotion, PieceState, PieceTime};
use super::{AnimationFrameData, Binding, Clip, ClipTime, direction, random};
use crate::preset::{Order, PieceShape, TrackTypes};
use crate::{Character, Rect};

/// The unit that is cut.
#[derive(Clone, Copy)]
pub(crate) struct CutUnit {
    /// Around its ink.
    pub(crate) ink: Rect,
    pub(crate) font_size: f32,
    pub(crate) is_mirrored: bool,
    /// Another for each unit.
    pub(crate) seed: u64,
}

pub(crate) struct PieceClip {
    pub(crate) motion: Arc<PieceMotion>,
    clip: Clip,
    /// When each piece starts, in seconds from the unit's start.
    delays: Vec<f64>,
    gravity: Vec2,
}

impl PieceMotion {
    /// The seed of the unit that starts with this cluster.
    pub(crate) fn seed_of(&self, cluster: usize) -> u64 {
        random::hash(random::hash(self.lead.seed, self.seed), cluster as u64)
    }

    /// Where its cracks start.
    pub(crate) fn origin(&self, unit: &CutUnit) -> Vec2 {
        let origin = self.pieces.origin.unwrap_or(Vec2::splat(0.5));
        unit.ink.point(if unit.is_mirrored { origin.with_x(1.0 - origin.x) } else { origin })
    }

    /// When the pieces whose middles are `places` start, in seconds.
    pub(crate) fn delays(&self, unit: &CutUnit, places: impl Iterator<Item = Vec2>) -> Vec<f64> {
        let (pieces, origin) = (&self.pieces, self.origin(unit));
        let across = (pieces.shape == Some(PieceShape::Slices)).then(|| pieces.angle.unwrap_or(0.0) + 90.0);
        let way = direction(pieces.direction.or(across).unwrap_or(0.0));
        let (way, order) = (if unit.is_mirrored { way.with_x(-way.x) } else { way }, pieces.order.unwrap_or_default());
        let distance = |place: Vec2| match order {
            Order::Forward | Order::Random => (place - origin).dot(way),
            Order::Reverse => (origin - place).dot(way),
            Order::CenterOut => place.distance(origin),
            Order::EdgesIn => -place.distance(origin),
        };
        let distances: Vec<f32> = places.map(distance).collect();
        let least = distances.iter().copied().fold(f32::INFINITY, f32::min);
        let span = (distances.iter().copied().fold(least, f32::max) - least).max(1e-2);
        let jitter = if order == Order::Random { 1.0 } else { pieces.jitter.unwrap_or(0.0) };
        let delay = |(index, distance): (u64, &f32)| {
            let chance = random::fractions(random::hash(!unit.seed, index)).x;
            f64::from((distance - least) / span * (1.0 - jitter) + chance * jitter) * pieces.stagger.unwrap_or(0.0)
        };
        (0..).zip(&distances).map(delay).collect()
    }
}

impl PieceClip {
    /// There is one of `delays` for each of `cells`, which are the pieces' boxes.
    pub(crate) fn new(motion: Arc<PieceMotion>, unit: &CutUnit, cells: &[Rect], delays: Vec<f64>) -> Self {
        let piece = |(index, &cell): (usize, &Rect)| Character {
            is_in_rtl_paragraph: unit.is_mirrored,
            ..Character::of_part(cell, unit.font_size, index)
        };
        let characters: Vec<Character> = cells.iter().enumerate().map(piece).collect();
        let binding = Binding { seed: unit.seed, start_times: Some(&delays), ..Binding::default() };
        let gravity = motion.gravity(unit.font_size) * Vec2::new(if unit.is_mirrored { -1.0 } else { 1.0 }, 1.0);
        let mut clip = Clip::new(&motion.preset, &characters, &binding);
        clip.set_sound(&motion.sound);
        Self { clip, motion, delays, gravity }
    }

    /// The fields that its tracks animate.
    pub(crate) fn fields(&self) -> TrackTypes {
        self.clip.fields()
    }

    /// Writes the frame data of the pieces from `first` on, with their fall in it.
    pub(crate) fn evaluate(&self, time: PieceTime, first: usize, frames: &mut [AnimationFrameData]) {
        let seconds = f64::from(time.seconds);
        self.clip.evaluate_part(ClipTime { layer: time.layer.into(), ..ClipTime::at(seconds) }, first, frames);
        if self.gravity != Vec2::ZERO {
            for (frame, delay) in frames.iter_mut().zip(&self.delays[first..]) {
                let elapsed = (seconds - delay).clamp(0.0, self.motion.run) as f32;
                frame.position_offset += self.gravity * (0.5 * elapsed * elapsed);
            }
        }
    }

    /// Divides `pieces`, which are in the order of their delays, into runs that need evaluating or are in a known state.
    pub(crate) fn runs(&self, time: PieceTime, pieces: Range<usize>) -> [(Range<usize>, PieceState); 3] {
        let (seconds, delays) = (f64::from(time.seconds), &self.delays[pieces.clone()]);
        let [ended, started] =
            [self.motion.run, 0.0].map(|run| pieces.start + delays.partition_point(|delay| delay + run < seconds));
        let [before, after] = self.motion.states;
        [(pieces.start..ended, after), (ended..started, PieceState::Unknown), (started..pieces.end, before)]
    }
}
