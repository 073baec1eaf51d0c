//! A preset bound to a text: frame data as a pure function of time.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2, Vec4};

use super::channel::{Channel, Scratch};
use super::mirror::mirrored;
use super::piece_clock::PieceClock;
use super::pivot::PivotMap;
use super::schedule::{Clock, Schedule};
use super::selector::Selector;
use super::turn::turned;
use super::{AnimationFrameData, CHUNK, PaintSettings, ScrambleSet, TextCopy, WeightedTime};
use crate::audio::Levels;
use crate::curve::{INSTANT, is_whole_periods};
use crate::expression::Reads;
use crate::preset::{Phase, TrackType, TrackTypes, WrapMode};

/// The time at which a clip is shown.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ClipTime {
    pub(crate) seconds: f64,
    /// Whether the tracks that do not loop start again at every length, as in the `loop` slot.
    pub(crate) restarts: bool,
    /// The seconds of its layer or its player, which are neither wrapped nor stretched.
    pub(crate) layer: f64,
}

impl ClipTime {
    /// For a clip that starts with its layer.
    pub(crate) fn at(seconds: f64) -> Self {
        Self { seconds, restarts: false, layer: seconds }
    }
}

/// A preset bound to a text, or to a span of one. Characters are counted from the span's start.
///
/// Its methods take and give seconds as they are played. Its tables are on the preset's own clock, which `speed` and
/// `reverse` have not touched.
#[derive(Clone, Debug)]
pub(crate) struct Clip {
    pub(super) character_count: usize,
    pub(super) phase: Phase,
    pub(super) wrap_mode: WrapMode,
    pub(super) speed: f64,
    pub(super) is_reversed: bool,
    pub(super) end: f64,
    pub(super) schedules: Vec<Arc<Schedule>>,
    pub(super) channels: Vec<Channel>,
    pub(super) custom: Vec<Selector>,
    /// When each character is first seen. Like the next three, it is empty if the preset has no use for it.
    pub(super) reveals: Vec<f64>,
    /// Each character's font size over the preset's `reference_size`.
    pub(super) px_scales: Vec<f32>,
    /// Whether each character's motion is mirrored.
    pub(super) mirrors: Vec<bool>,
    /// Whether its motion is turned to follow a column.
    pub(super) is_turned: bool,
    pub(super) pivots: Vec<PivotMap>,
    pub(super) settings: PaintSettings,
    pub(super) pieces: Option<PieceClock>,
    /// From the bottom up.
    pub(crate) copies: Vec<TextCopy>,
    /// The tracks of each set of copies.
    pub(crate) copy_tracks: Vec<Clip>,
}

impl Clip {
    /// When its last track ends, in seconds.
    pub(crate) fn length(&self) -> f64 {
        self.end / self.speed
    }

    pub(crate) fn phase(&self) -> Phase {
        self.phase
    }

    pub(crate) fn wrap_mode(&self) -> WrapMode {
        self.wrap_mode
    }

    /// The fields that it animates.
    pub(crate) fn fields(&self) -> TrackTypes {
        self.channels.iter().map(|channel| channel.track_type).collect()
    }

    /// When `character` is revealed, unless it is shown from the start.
    pub(crate) fn reveal_time(&self, character: usize) -> Option<f64> {
        self.reveals.get(character).filter(|time| time.is_finite() && !self.is_reversed).map(|time| time / self.speed)
    }

    /// When `character` starts relative to the others, unless only loops select it.
    pub(crate) fn stagger_of(&self, character: usize) -> Option<f64> {
        let start = self.schedules.iter().filter_map(|schedule| schedule.start_of(character)).reduce(f64::min)?;
        Some(if self.is_reversed { -start } else { start } / self.speed)
    }

    /// What its expressions depend on.
    pub(crate) fn reads(&self) -> Reads {
        let selectors = self.channels.iter().flat_map(Channel::selectors).chain(&self.custom);
        let parts = self.pieces.iter().map(PieceClock::reads).chain(self.copy_tracks.iter().map(Self::reads));
        selectors.map(|it| it.context.reads).chain(parts).collect()
    }

    /// Gives its expressions the `sound`, which is on its layer's clock.
    pub(crate) fn set_sound(&mut self, sound: &Levels) {
        let selectors = self.channels.iter_mut().flat_map(Channel::selectors_mut).chain(&mut self.custom);
        selectors.for_each(|selector| selector.context.sound = sound.clone());
        self.pieces.iter_mut().for_each(|pieces| pieces.set_sound(sound));
        self.copy_tracks.iter_mut().for_each(|tracks| tracks.set_sound(sound));
    }

    /// The longest period of its tracks that repeat, or 0.
    pub(crate) fn longest_period(&self) -> f64 {
        let own = self.schedules.iter().filter_map(|schedule| schedule.period);
        own.chain(self.copy_tracks.iter().map(Self::longest_period)).fold(0.0, f64::max)
    }

    /// Whether the periods of its loops all divide its length, and what reads the layer's time repeats after it too.
    pub(crate) fn is_seamless(&self) -> bool {
        let mut periods = self.schedules.iter().filter_map(|schedule| schedule.period);
        periods.all(|period| is_whole_periods(self.end, period))
            && (!self.reads().any(Reads::TIME) || self.repeats_in_layer_time())
            && self.copy_tracks.iter().all(Self::is_seamless)
    }

    /// Tries its first characters at two moments, and at the same two a length later.
    fn repeats_in_layer_time(&self) -> bool {
        let pose = |seconds: f64, layer: f64| {
            let mut frames = vec![AnimationFrameData::IDENTITY; self.character_count.min(CHUNK)];
            self.evaluate_part(ClipTime { seconds, restarts: true, layer }, 0, &mut frames);
            frames
        };
        let is_near = |(a, b): (&AnimationFrameData, AnimationFrameData)| {
            self.fields().iter().all(|field| a.get(field).abs_diff_eq(b.get(field), 0.01))
        };
        let moments = [0.137, 0.619].map(|share| share * self.length());
        moments.into_iter().all(|time| pose(time, time).iter().zip(pose(time, time + self.length())).all(is_near))
    }

    pub(crate) fn has_mask(&self) -> bool {
        self.settings.mask.is_some()
    }

    /// What its scramble cycles through, if it names a set.
    pub(crate) fn scramble_set(&self) -> Option<ScrambleSet> {
        self.settings.scramble.set
    }

    /// Writes each character's frame data at `time`. This allocates nothing.
    pub(crate) fn evaluate(&self, time: f64, frames: &mut [AnimationFrameData]) {
        self.evaluate_part(ClipTime::at(time), 0, frames);
    }

    /// As [`evaluate`](Self::evaluate), for the characters from `first` on.
    pub(crate) fn evaluate_part(&self, time: ClipTime, first: usize, frames: &mut [AnimationFrameData]) {
        self.evaluate_at(self.clock(time), first, frames);
    }

    /// What one of [`Preset::custom_tracks`](crate::preset::Preset::custom_tracks) does to `character` at `time`.
    pub(crate) fn custom_time(&self, track: usize, character: usize, time: ClipTime) -> Option<WeightedTime> {
        self.custom.get(track)?.weighted_time(self.clock(time), character)
    }

    fn clock(&self, ClipTime { seconds: time, restarts, layer }: ClipTime) -> Clock {
        const MAX_TIME: f64 = 1e18;
        let looping = if time.is_nan() { 0.0 } else { time.clamp(-MAX_TIME, MAX_TIME) * self.speed };
        let once =
            if restarts && self.end > INSTANT { (looping + INSTANT).rem_euclid(self.end) - INSTANT } else { looping };
        if self.is_reversed {
            Clock { once: self.end - once, looping: self.end - looping, layer }
        } else {
            Clock { once, looping, layer }
        }
    }

    /// The latest reveal that has happened. Played backwards, even the first is undone at the end.
    fn revealed_until(&self, clock: Clock) -> f64 {
        if self.is_reversed && clock.once <= INSTANT { f64::MIN } else { clock.once + INSTANT }
    }

    /// Works a chunk at a time, so that the frame data stays in the L1 cache for all tracks.
    fn evaluate_at(&self, clock: Clock, first: usize, frames: &mut [AnimationFrameData]) {
        let (mut scratch, mut column) = (Scratch::EMPTY, [Vec4::ZERO; CHUNK]);
        let revealed_until = self.revealed_until(clock);
        let count = frames.len().min(self.character_count.saturating_sub(first));
        for (index, frames) in frames[..count].chunks_mut(CHUNK).enumerate() {
            let characters = first + index * CHUNK..first + index * CHUNK + frames.len();
            let reveals = self.reveals.get(characters.clone()).unwrap_or_default();
            if !reveals.is_empty() && reveals.iter().all(|reveal| *reveal > revealed_until) {
                frames.fill(AnimationFrameData::HIDDEN);
                continue;
            }
            frames.fill(AnimationFrameData::IDENTITY);
            for channel in &self.channels {
                let column = &mut column[..frames.len()];
                channel.evaluate(clock, characters.clone(), column, &mut scratch);
                self.store(channel.track_type, characters.clone(), column, frames);
            }
            if let Some(pieces) = &self.pieces {
                pieces.apply(clock, characters.clone(), &self.mirrors, frames);
            }
            if self.settings.mask.is_some() {
                frames
                    .iter_mut()
                    .filter(|frame| is_moved(frame))
                    .for_each(|frame| frame.settings.mask = self.settings.mask);
            }
            for (frame, _) in frames.iter_mut().zip(reveals).filter(|(_, reveal)| **reveal > revealed_until) {
                *frame = AnimationFrameData::HIDDEN;
            }
        }
    }

    /// Puts the blended values of one field into `frames`, in their final units and bounds.
    fn store(
        &self,
        field: TrackType,
        characters: Range<usize>,
        column: &mut [Vec4],
        frames: &mut [AnimationFrameData],
    ) {
        if let Some(scales) = self.px_scales.get(characters.clone()).filter(|_| field.is_px()) {
            column.iter_mut().zip(scales).for_each(|(value, scale)| *value *= *scale);
        }
        let mirrors = self.mirrors.get(characters.clone()).unwrap_or_default();
        for (value, _) in column.iter_mut().zip(mirrors).filter(|(_, is_mirrored)| **is_mirrored) {
            *value = mirrored(field, *value);
        }
        if self.is_turned {
            column.iter_mut().for_each(|value| *value = turned(field, *value));
        }
        if let Some(pivots) = self.pivots.get(characters).filter(|_| field == TrackType::Pivot) {
            column.iter_mut().zip(pivots).for_each(|(value, pivot)| *value = pivot.apply(*value));
        }
        AnimationFrameData::set_all(frames, field, column);
        if PaintSettings::has_settings(field) {
            for (index, frame) in frames.iter_mut().enumerate().filter(|(_, frame)| !frame.is_identity(field)) {
                let settings = if mirrors.get(index) == Some(&true) { self.settings.mirrored() } else { self.settings };
                frame.settings.copy_from(&if self.is_turned { settings.turned() } else { settings }, field);
            }
        }
    }
}

/// Whether the character's transform differs from the identity.
fn is_moved(frame: &AnimationFrameData) -> bool {
    let lengths = [frame.path_offset, frame.letter_spacing, frame.line_spacing];
    frame.position_offset != Vec2::ZERO || !frame.transform().is_translation() || lengths != [0.0; 3]
}
