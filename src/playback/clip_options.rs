//! How a player or a graph binds a preset.

use std::ops::Range;

use super::Pace;
use super::bound_clip::BoundClip;
use super::checks::check_span;
use crate::animation::Binding;
use crate::preset::Preset;
use crate::{Character, Result};

/// How a preset is bound to a text.
#[derive(Clone, Debug, Default)]
pub struct ClipOptions {
    span: Option<Range<usize>>,
    seed: u64,
    pace: Pace,
}

impl ClipOptions {
    /// The whole text, a seed of 0 and the preset's own stagger.
    pub fn new() -> Self {
        Self::default()
    }

    /// Animates only these characters, as if they were the whole text.
    #[must_use]
    pub fn span(mut self, characters: Range<usize>) -> Self {
        self.span = Some(characters);
        self
    }

    /// Is mixed into all of the preset's randomness.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Replaces the preset's stagger.
    #[must_use]
    pub fn pace(mut self, pace: Pace) -> Self {
        self.pace = pace;
        self
    }

    pub(super) fn bind(&self, preset: &Preset, characters: &[Character]) -> Result<BoundClip> {
        let span = self.span.clone().unwrap_or(0..characters.len());
        check_span(&span, characters.len())?;
        let covered = &characters[span.clone()];
        self.pace.check(covered)?;
        self.pace.bind(covered, |start_times| {
            let binding = Binding { seed: self.seed, start_times, ..Binding::default() };
            BoundClip::new(preset, characters, span.clone(), binding)
        })
    }
}
