//! A clip in its place in a text, with its custom tracks.

use std::any::TypeId;
use std::ops::Range;

use super::TimedEvent;
use super::custom::{CharacterTarget, ErasedTrack, tracks_of};
use super::id::Id;
pub(super) use crate::animation::ClipTime;
use crate::animation::{Binding, Clip, CustomTiming, WeightedTime, check_piece_count};
use crate::preset::{Phase, Preset, TrackTypes};
use crate::{AnimationFrameData, Character, Rect, Result};

/// A preset bound to a span of a text.
#[derive(Debug)]
pub(super) struct BoundClip {
    pub(super) id: Id,
    pub(super) clip: Clip,
    pub(super) span: Range<usize>,
    /// In seconds: the clip's length, and any pause after it.
    pub(super) duration: f64,
    /// The fields that its built-in tracks animate.
    pub(super) fields: TrackTypes,
    pub(super) custom_tracks: Vec<ErasedTrack>,
    /// Those of its pace, if it has one.
    start_times: Vec<f64>,
    /// Each character's cell and font size, if there are custom tracks to read them.
    metrics: Vec<(Rect, f32)>,
}

impl BoundClip {
    /// `span` lies within `characters`, and the binding's start times are those of the span.
    pub(super) fn new(preset: &Preset, characters: &[Character], span: Range<usize>, binding: Binding) -> Result<Self> {
        let covered = &characters[span.clone()];
        check_piece_count(preset, covered)?;
        let custom_tracks = tracks_of(preset)?;
        let timing = |track: &ErasedTrack| CustomTiming {
            duration: track.duration(),
            is_per_character: track.is_for(TypeId::of::<CharacterTarget>()),
        };
        let custom: Vec<_> = custom_tracks.iter().map(timing).collect();
        let clip = Clip::new(preset, covered, &Binding { custom: &custom, ..binding });
        let start_times = binding.start_times.unwrap_or_default().to_vec();
        let measured = if custom_tracks.is_empty() { &[] } else { covered };
        let metrics = measured.iter().map(|character| (character.cell, character.font_size)).collect();
        Ok(Self {
            id: Id::new(),
            duration: clip.length(),
            fields: clip.fields(),
            clip,
            span,
            custom_tracks,
            start_times,
            metrics,
        })
    }

    /// Overwrites `out`, which is as long as the span, with what the built-in tracks give.
    pub(super) fn evaluate(&self, time: ClipTime, out: &mut [AnimationFrameData]) {
        self.clip.evaluate_part(time, 0, out);
    }

    /// When each character of the span starts. One that no track selects goes with the one before it.
    pub(super) fn stagger(&self) -> Vec<f64> {
        let starts = (0..self.span.len()).map(|index| self.clip.stagger_of(index));
        let first = starts.clone().flatten().next().unwrap_or(0.0);
        let carry = |last: &mut f64, start: Option<f64>| {
            *last = start.unwrap_or(*last);
            Some(*last)
        };
        starts.scan(first, carry).collect()
    }

    /// When a character of the whole text shows, or else when its pace gets to it.
    fn reveal_time(&self, character: usize) -> Option<f64> {
        let index = character - self.span.start;
        self.clip.reveal_time(index).or(self.start_times.get(index).copied())
    }

    /// The characters that it reveals, by their index in the whole text, and when.
    pub(super) fn reveal_times(&self) -> impl Iterator<Item = (usize, f64)> {
        self.span.clone().filter_map(|index| Some((index, self.reveal_time(index)?)))
    }

    /// An entrance reveals every character of its span, at once if it never hid it.
    pub(super) fn reveal_events(&self) -> Vec<TimedEvent> {
        let is_entrance = self.clip.phase() == Phase::In;
        let time = |index| self.reveal_time(index).or(is_entrance.then_some(0.0));
        TimedEvent::reveals(self.span.clone().filter_map(|index| Some((index, time(index)?))))
    }

    /// Where the custom track at `track` is for a character of the whole text.
    pub(super) fn custom_time(&self, track: usize, character: usize, time: ClipTime) -> Option<WeightedTime> {
        self.clip.custom_time(track, character - self.span.start, time)
    }

    pub(super) fn target(&self, index: usize, frame: AnimationFrameData) -> CharacterTarget {
        let (cell, font_size) = self.metrics[index - self.span.start];
        CharacterTarget { frame, index, cell, font_size }
    }
}
