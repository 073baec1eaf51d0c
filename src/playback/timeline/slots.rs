//! The clocks of the `in`, `loop` and `out` slots.

use std::ops::Range;
use std::sync::Arc;

use crate::curve::INSTANT;
use crate::playback::bound_clip::{BoundClip, ClipTime};
use crate::preset::Phase;

/// A clip of the stack.
#[derive(Clone, Debug)]
pub(super) struct StackedClip {
    pub(super) clip: Arc<BoundClip>,
    pub(super) slot: Phase,
    /// When the clip is at 0, in seconds of the layer. An exit's is infinite until the layer's end is known.
    pub(super) start: f64,
    /// The time stretch: the layer's seconds for each of the clip's. At 0 it is over as soon as it starts.
    pub(super) stretch: f64,
    /// A cue has one, and is in no slot.
    pub(super) recurrence: Option<Recurrence>,
}

/// When a cue takes part, in seconds of its layer.
#[derive(Clone, Debug)]
pub(crate) struct Recurrence {
    pub(crate) time: Range<f64>,
    pub(crate) period: Option<f64>,
    /// It does not start from here on.
    pub(crate) until: f64,
}

impl Recurrence {
    /// The moment of its first time that `time` repeats, if it takes part then.
    fn first_time(&self, time: f64) -> Option<f64> {
        let elapsed = time - self.time.start;
        let local = self.period.filter(|_| elapsed > 0.0).map_or(elapsed, |period| elapsed % period);
        let takes_part = local > INSTANT / 2.0 && local < self.time.end - self.time.start - INSTANT / 2.0;
        (takes_part && time - local < self.until - INSTANT).then_some(self.time.start + local)
    }
}

impl StackedClip {
    pub(super) fn new(clip: BoundClip, slot: Phase) -> Self {
        let start = if slot == Phase::Out { f64::INFINITY } else { 0.0 };
        Self { clip: Arc::new(clip), slot, start, stretch: 1.0, recurrence: None }
    }

    /// How long it takes, in seconds of the layer.
    pub(super) fn duration(&self) -> f64 {
        self.clip.duration * self.stretch
    }

    /// The layer's time when the clip is at `position`.
    pub(super) fn layer_time(&self, position: f64) -> f64 {
        self.start + position * self.stretch
    }

    /// Where the clip is at the layer's `time`, if it takes part. A loop is `lead` seconds ahead of that.
    pub(super) fn time_at(&self, time: f64, lead: f64) -> Option<ClipTime> {
        match &self.recurrence {
            Some(recurrence) => {
                Some(ClipTime { restarts: false, layer: time, ..self.clip_time(recurrence.first_time(time)?)? })
            }
            None => self.clip_time(if self.slot == Phase::Loop { time + lead } else { time }),
        }
    }

    fn clip_time(&self, time: f64) -> Option<ClipTime> {
        let elapsed = time - self.start;
        let has_started = elapsed >= -INSTANT;
        let seconds = match self.stretch {
            _ if self.duration() > INSTANT => elapsed / self.stretch,
            _ if has_started => self.clip.duration + elapsed,
            _ => elapsed,
        };
        (has_started || self.slot != Phase::Out).then_some(ClipTime {
            seconds,
            restarts: self.slot == Phase::Loop,
            layer: time,
        })
    }
}

/// How long all the clips in `slot` take together, in seconds of the layer, if there are any.
pub(super) fn slot_length(stack: &[StackedClip], slot: Phase) -> Option<f64> {
    let length = |item: &StackedClip| item.duration() + if slot == Phase::In { item.start } else { 0.0 };
    stack.iter().filter(|item| item.slot == slot && item.recurrence.is_none()).map(length).reduce(f64::max)
}

/// Rescales all the clips in `slot` alike, so that together they take `seconds`.
pub(super) fn fit_slot(stack: &mut [StackedClip], slot: Phase, seconds: f64) {
    let Some(length) = slot_length(stack, slot).filter(|length| *length > INSTANT) else { return };
    for item in stack.iter_mut().filter(|item| item.slot == slot) {
        item.stretch = seconds / length;
        if slot == Phase::In {
            item.start *= item.stretch;
        }
    }
}

/// Delays each span's entrance until the whole text's entrance reveals it. It would play while hidden otherwise.
pub(super) fn delay_span_entrances(stack: &mut [StackedClip], characters: usize) {
    let is_whole = |item: &StackedClip| item.clip.span.len() == characters;
    let mut revealed = vec![0.0_f64; characters];
    for item in stack.iter().filter(|item| item.slot == Phase::In && is_whole(item)) {
        item.clip.reveal_times().for_each(|(index, time)| revealed[index] = revealed[index].max(time));
    }
    for item in stack.iter_mut().filter(|item| item.slot == Phase::In && !is_whole(item)) {
        item.start = revealed[item.clip.span.clone()].iter().copied().reduce(f64::min).unwrap_or(0.0);
    }
}
