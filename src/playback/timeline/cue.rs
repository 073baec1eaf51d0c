//! Exits and entrances that play when a layer changes its text, perhaps again and again.

use std::ops::Range;

use super::Timeline;
use super::slots::{Recurrence, StackedClip};
use crate::animation::Binding;
use crate::audio::Levels;
use crate::playback::bound_clip::BoundClip;
use crate::preset::{Phase, Preset};
use crate::{Character, Result};

/// A preset bound to some characters, which has no time yet.
pub(crate) struct Cue {
    clip: BoundClip,
    tracks: usize,
}

impl Cue {
    pub(crate) fn new(
        preset: &Preset,
        characters: &[Character],
        span: Range<usize>,
        slot: Phase,
        seed: u64,
    ) -> Result<Self> {
        let binding = Binding { seed, slot: Some(slot), ..Binding::default() };
        Ok(Self {
            clip: BoundClip::new(preset, characters, span, binding)?,
            tracks: preset.resolved_tracks().iter().map(|track| track.cost()).sum(),
        })
    }

    /// In seconds.
    pub(crate) fn length(&self) -> f64 {
        self.clip.duration
    }

    /// Its tracks times its characters.
    pub(crate) fn size(&self) -> usize {
        (self.tracks + 1) * self.clip.span.len()
    }
}

impl Timeline {
    /// Stacks a `cue` that starts at `start`, and takes `stretch` times its length. It adds to no slot's length.
    pub(crate) fn add_cue(&mut self, mut cue: Cue, start: f64, stretch: f64, recurrence: Recurrence, sound: &Levels) {
        cue.clip.clip.set_sound(sound);
        self.stack.push(StackedClip {
            start,
            stretch,
            recurrence: Some(recurrence),
            ..StackedClip::new(cue.clip, Phase::Loop)
        });
    }
}
