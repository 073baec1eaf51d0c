//! A layer's animation as it is written, and the binding of its presets.

use std::ops::Range;

use super::mixed::{ClipSpec, MixedClip};
use super::slots::StackedClip;
use crate::animation::Binding;
use crate::playback::Pace;
use crate::playback::bound_clip::BoundClip;
use crate::playback::checks::{check_seconds, check_span};
use crate::preset::{Phase, Preset};
use crate::{Character, Result};

/// All that animates one layer. Times are in seconds.
#[derive(Debug, Default)]
pub(crate) struct TimelineSpec<'a> {
    pub(crate) seed: u64,
    /// From the bottom up.
    pub(crate) stack: Vec<StackedPreset<'a>>,
    /// These lie on top of the stack.
    pub(crate) cued: Vec<CuedPreset<'a>>,
    pub(crate) in_duration: Option<f64>,
    pub(crate) out_duration: Option<f64>,
    /// Between the entrances and the exits, for the natural length.
    pub(crate) hold: Option<f64>,
    pub(crate) pace: Pace,
    /// These are mixed, and the stack lies on top of their mix.
    pub(crate) clips: Vec<ClipSpec<&'a Preset>>,
}

/// A preset in a slot.
#[derive(Clone, Debug)]
pub(crate) struct StackedPreset<'a> {
    pub(crate) preset: &'a Preset,
    pub(crate) slot: Phase,
    /// The characters that it animates, if not all.
    pub(crate) span: Option<Range<usize>>,
}

/// An entrance or a loop of some characters, which takes no part in the pace or in the lengths of the slots.
#[derive(Debug)]
pub(crate) struct CuedPreset<'a> {
    pub(crate) preset: &'a Preset,
    pub(crate) span: Range<usize>,
    /// When an entrance starts, and the most that it takes.
    pub(crate) start: f64,
    pub(crate) longest: f64,
}

impl TimelineSpec<'_> {
    pub(super) fn check(&self, characters: &[Character]) -> Result<()> {
        let durations = [("in_duration", self.in_duration), ("out_duration", self.out_duration), ("hold", self.hold)];
        for (field, seconds) in durations {
            check_seconds(field, seconds.unwrap_or(0.0))?;
        }
        self.pace.check(characters)?;
        for (index, clip) in self.clips.iter().enumerate() {
            clip.check().map_err(|error| error.within(index).within("clips"))?;
        }
        self.stack.iter().flat_map(|item| &item.span).try_for_each(|span| check_span(span, characters.len()))
    }
}

/// Binds a checked spec's presets, giving its entrances their pace.
pub(super) struct Binder<'a> {
    spec: &'a TimelineSpec<'a>,
    characters: &'a [Character],
    /// The pace's start times, for the entrances of spans, if they do not depend on a stagger.
    start_times: Option<Vec<f64>>,
}

impl<'a> Binder<'a> {
    pub(super) fn new(spec: &'a TimelineSpec<'a>, characters: &'a [Character]) -> Self {
        let start_times = spec.pace.replaces_stagger().then(|| spec.pace.start_times(characters, &[]));
        Self { spec, characters, start_times }
    }

    /// Whether the entrances of spans take their times from the pace.
    pub(super) fn paces_spans(&self) -> bool {
        self.start_times.is_some()
    }

    /// The stack's clips with their slots, from the bottom up.
    pub(super) fn stack(&self) -> Result<Vec<(BoundClip, Phase)>> {
        let TimelineSpec { stack, clips, pace, .. } = self.spec;
        let has_entrance = stack.iter().any(|item| item.slot == Phase::In && self.is_whole(&item.span))
            || clips.iter().any(|clip| clip.preset.phase() == Phase::In);
        // An entrance with no tracks only hides each character until its time.
        let appear = (pace.is_set() && !has_entrance).then(Preset::default);
        let appear = appear.as_ref().map(|preset| StackedPreset { preset, slot: Phase::In, span: None });
        let bind = |item: &StackedPreset| Ok((self.bind(item.preset, item.slot, &item.span)?, item.slot));
        appear.iter().chain(stack).map(bind).collect()
    }

    pub(super) fn cued(&self, cued: &CuedPreset) -> Result<StackedClip> {
        let slot = cued.preset.phase();
        let binding = Binding { seed: self.spec.seed, slot: Some(slot), ..Binding::default() };
        let mut item =
            StackedClip::new(BoundClip::new(cued.preset, self.characters, cued.span.clone(), binding)?, slot);
        if slot == Phase::In {
            (item.start, item.stretch) = (cued.start, (cued.longest / item.duration()).min(1.0));
        }
        Ok(item)
    }

    pub(super) fn mixed(&self) -> Result<Vec<MixedClip>> {
        let bind =
            |spec: &ClipSpec<&Preset>| Ok(MixedClip::new(self.bind(spec.preset, spec.preset.phase(), &None)?, spec));
        self.spec.clips.iter().map(bind).collect()
    }

    fn is_whole(&self, span: &Option<Range<usize>>) -> bool {
        span.as_ref().is_none_or(|span| span.len() == self.characters.len())
    }

    fn bind(&self, preset: &Preset, slot: Phase, span: &Option<Range<usize>>) -> Result<BoundClip> {
        let TimelineSpec { seed, pace, .. } = self.spec;
        let covered = span.clone().unwrap_or(0..self.characters.len());
        let bind = |start_times: Option<&[f64]>| {
            let binding = Binding { seed: *seed, slot: Some(slot), start_times, ..Binding::default() };
            BoundClip::new(preset, self.characters, covered.clone(), binding)
        };
        match &self.start_times {
            _ if slot != Phase::In => bind(None),
            _ if self.is_whole(span) => pace.bind(self.characters, bind),
            times => bind(times.as_ref().map(|times| &times[covered.clone()])),
        }
    }
}
