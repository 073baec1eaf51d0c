//! A layer's animation as it is written, and the binding of its presets.

use std::ops::Range;

use super::cue::{ClipCue, CuedClip};
use crate::animation::Binding;
use crate::playback::Pace;
use crate::playback::bound_clip::BoundClip;
use crate::playback::checks::{check_seconds, check_span};
use crate::preset::{Phase, Preset};
use crate::{Character, Result};

/// All that animates one layer. Times are in seconds.
#[derive(Debug, Default)]
pub(crate) struct Score<'a> {
    pub(crate) seed: u64,
    /// From the bottom up.
    pub(crate) stack: Vec<Stacked<'a>>,
    pub(crate) in_duration: Option<f64>,
    pub(crate) out_duration: Option<f64>,
    /// Between the entrances and the exits, for the natural length.
    pub(crate) hold: Option<f64>,
    pub(crate) pace: Pace,
    /// These are mixed, and the stack lies on top of their mix.
    pub(crate) clips: Vec<(&'a Preset, ClipCue)>,
}

/// A preset in a slot.
#[derive(Clone, Debug)]
pub(crate) struct Stacked<'a> {
    pub(crate) preset: &'a Preset,
    pub(crate) slot: Phase,
    /// The characters that it animates, if not all.
    pub(crate) span: Option<Range<usize>>,
}

impl Score<'_> {
    pub(super) fn check(&self, characters: &[Character]) -> Result<()> {
        let durations = [("in_duration", self.in_duration), ("out_duration", self.out_duration), ("hold", self.hold)];
        for (field, seconds) in durations {
            check_seconds(field, seconds.unwrap_or(0.0))?;
        }
        self.pace.check(characters)?;
        for (index, (_, cue)) in self.clips.iter().enumerate() {
            cue.check().map_err(|error| error.within(index).within("clips"))?;
        }
        self.stack.iter().flat_map(|item| &item.span).try_for_each(|span| check_span(span, characters.len()))
    }
}

/// Binds a checked score's presets, giving its entrances their pace.
pub(super) struct Binder<'a> {
    score: &'a Score<'a>,
    characters: &'a [Character],
    /// The pace's start times, where they are the same for every entrance.
    start_times: Option<Vec<f64>>,
}

impl<'a> Binder<'a> {
    pub(super) fn new(score: &'a Score<'a>, characters: &'a [Character]) -> Self {
        let start_times = score.pace.replaces_stagger().then(|| score.pace.start_times(characters, &[]));
        Self { score, characters, start_times }
    }

    /// Whether the entrances of spans take their times from the pace.
    pub(super) fn paces_spans(&self) -> bool {
        self.start_times.is_some()
    }

    /// The stack's clips with their slots, from the bottom up.
    pub(super) fn stack(&self) -> Result<Vec<(BoundClip, Phase)>> {
        let Score { stack, clips, pace, .. } = self.score;
        let has_entrance = stack.iter().any(|item| item.slot == Phase::In && self.is_whole(&item.span))
            || clips.iter().any(|(preset, _)| preset.phase() == Phase::In);
        // An entrance with no tracks only hides each character until its time.
        let appear = (pace.is_set() && !has_entrance).then(Preset::default);
        let appear = appear.as_ref().map(|preset| Stacked { preset, slot: Phase::In, span: None });
        let bind = |item: &Stacked| Ok((self.bind(item.preset, item.slot, &item.span)?, item.slot));
        appear.iter().chain(stack).map(bind).collect()
    }

    pub(super) fn cues(&self) -> Result<Vec<CuedClip>> {
        let bind =
            |(preset, cue): &(&Preset, ClipCue)| Ok(CuedClip::new(self.bind(preset, preset.phase(), &None)?, cue));
        self.score.clips.iter().map(bind).collect()
    }

    fn is_whole(&self, span: &Option<Range<usize>>) -> bool {
        span.as_ref().is_none_or(|span| span.len() == self.characters.len())
    }

    fn bind(&self, preset: &Preset, slot: Phase, span: &Option<Range<usize>>) -> Result<BoundClip> {
        let Score { seed, pace, .. } = self.score;
        let covered = span.clone().unwrap_or(0..self.characters.len());
        let bind = |start_times: Option<&[f64]>| {
            let binding = Binding { seed: *seed, slot: Some(slot), start_times, ..Binding::default() };
            BoundClip::new(preset, self.characters, covered.clone(), binding)
        };
        let mut clip = match &self.start_times {
            _ if slot != Phase::In => return bind(None),
            Some(times) => bind(Some(&times[covered.clone()]))?,
            None if pace.is_set() && self.is_whole(span) => {
                bind(Some(&pace.start_times(self.characters, &bind(None)?.stagger())))?
            }
            None => bind(None)?,
        };
        if self.is_whole(span) {
            clip.duration += pace.last_pause(self.characters.len());
        }
        Ok(clip)
    }
}
