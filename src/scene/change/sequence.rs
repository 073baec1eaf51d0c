//! When a layer shows each of its texts. Times are seconds from the layer's start.

use std::ops::Range;
use std::sync::Arc;

use super::transition::{Action, NEW, OLD, Transition};
use crate::AnimationFrameData;
use crate::curve::INSTANT;
use crate::playback::{Scratch, Timeline};
use crate::text::Layout;

/// The changes of a layer, in time. The one with an index leads from the text with that index to the next.
#[derive(Clone)]
pub(super) struct Schedule {
    pub(super) texts: usize,
    pub(super) changes: Vec<Range<f64>>,
    /// That of a cycle, which ends with its last change.
    pub(super) period: Option<f64>,
    /// No change starts from here on.
    pub(super) until: f64,
}

/// A stay on one text, or a change.
#[derive(Clone)]
pub(super) struct Segment {
    /// The text that stays, or that leaves.
    text: usize,
    /// How far its change is, from 0 to 1.
    share: Option<f32>,
    pub(super) time: Range<f64>,
}

impl Schedule {
    pub(super) fn segment(&self, time: f64) -> Segment {
        let (time, cycle_end) = (time.min(self.until), self.changes.last().map_or(0.0, |last| last.end));
        let passed =
            self.period.map_or(0.0, |period| (((time + INSTANT - cycle_end) / period).floor() + 1.0).max(0.0) * period);
        let next = self.changes.partition_point(|change| change.end + passed <= time + INSTANT);
        let [start, end] = self.changes.get(next).map_or([f64::INFINITY; 2], |it| [it.start + passed, it.end + passed]);
        if time > start + INSTANT {
            return Segment { text: next, share: Some(((time - start) / (end - start)) as f32), time: start..end };
        }
        let since = match next.checked_sub(1) {
            Some(last) => self.changes[last].end + passed,
            None => {
                self.period.filter(|_| passed > 0.0).map_or(f64::NEG_INFINITY, |period| cycle_end + passed - period)
            }
        };
        Segment { text: next % self.texts, share: None, time: since..start }
    }
}

impl Segment {
    pub(super) fn is_change(&self) -> bool {
        self.share.is_some()
    }
}

pub(super) struct TextSequence {
    pub(super) schedule: Schedule,
    pub(super) transitions: Arc<[Transition]>,
    /// One for each text.
    pub(super) timelines: Vec<Arc<Timeline>>,
}

#[derive(Clone, Copy)]
pub(super) enum PartKind {
    Text(usize),
    /// The plates during one change, which are those of the text on this side of it. They fade if the other has none.
    Plates {
        change: usize,
        side: usize,
        fades: bool,
    },
}

/// What one part of a layer does in its sequence of texts.
#[derive(Clone)]
pub(in crate::scene) struct SequencePart {
    pub(super) sequence: Arc<TextSequence>,
    pub(super) kind: PartKind,
}

impl SequencePart {
    /// The first time from `time` on at which no change is running.
    pub(in crate::scene) fn next_rest(&self, time: f64) -> f64 {
        let segment = Schedule { until: f64::INFINITY, ..self.sequence.schedule.clone() }.segment(time);
        if segment.is_change() { segment.time.end } else { time }
    }

    /// Whether it is the plates of a change, and the texts show only on them.
    pub(in crate::scene) fn masks_texts(&self) -> bool {
        matches!(self.kind, PartKind::Plates { change, fades: false, .. } if self.sequence.transitions[change].is_masked)
    }

    /// Whether its texts go round for ever.
    pub(in crate::scene) fn is_endless(&self) -> bool {
        self.sequence.schedule.period.is_some() && self.sequence.schedule.until.is_infinite()
    }

    /// Its part with these `timelines`, one for each text, and with no change that starts from `until` on.
    pub(in crate::scene) fn retimed(&self, timelines: Vec<Arc<Timeline>>, until: f64) -> Self {
        let (schedule, transitions) =
            (Schedule { until, ..self.sequence.schedule.clone() }, self.sequence.transitions.clone());
        Self { sequence: Arc::new(TextSequence { schedule, transitions, timelines }), kind: self.kind }
    }

    /// Its part in the sequence of an `other`.
    pub(in crate::scene) fn in_sequence_of(&self, other: &Self) -> Self {
        Self { sequence: other.sequence.clone(), kind: self.kind }
    }

    /// The change that it is drawn in during `segment`, its side of that, and how far that is.
    fn change(&self, segment: &Segment) -> Option<(&Transition, usize, f32)> {
        let (share, transition) = (segment.share?, self.sequence.transitions.get(segment.text)?);
        let side = match self.kind {
            PartKind::Plates { change, side, .. } => (change == segment.text).then_some(side)?,
            PartKind::Text(text) => {
                [OLD, NEW].into_iter().find(|side| (segment.text + side) % self.sequence.schedule.texts == text)?
            }
        };
        transition.draws(side, share).then_some((transition, side, share))
    }

    fn stays(&self, segment: &Segment) -> bool {
        matches!(self.kind, PartKind::Text(text) if segment.share.is_none() && text == segment.text)
    }

    /// The texts that may be drawn at `time`, from the bottom up, and the change whose plates are.
    pub(in crate::scene) fn shown(&self, time: f64) -> ([Option<usize>; 2], Option<usize>) {
        let segment = self.sequence.schedule.segment(time);
        let Some(share) = segment.share else { return ([Some(segment.text), None], None) };
        let text = |side: usize| {
            self.sequence.transitions[segment.text]
                .draws(side, share)
                .then_some((segment.text + side) % self.sequence.schedule.texts)
        };
        ([text(OLD), text(NEW)], Some(segment.text))
    }

    /// The time nearest to `sample` at which the same parts are drawn as at `time`. A letter that passed from one to
    /// another while the shutter is open would be faint in both.
    pub(in crate::scene) fn nearest_in_segment(&self, time: f64, sample: f64) -> f64 {
        let segment = self.sequence.schedule.segment(time);
        // Typing has no motion to blur.
        if self.change(&segment).is_some_and(|(transition, ..)| transition.typed_until.is_some()) {
            return time;
        }
        let Range { start, end } = segment.time;
        let margin = if segment.is_change() { (end - start) * 1e-4 + 2.0 * INSTANT } else { 0.0 };
        sample.clamp((start + margin).min(time), (end - margin).max(time))
    }

    /// Turns the `frame` that its presets give at `time` into what is drawn.
    pub(in crate::scene) fn apply(&self, time: f64, scratch: &mut Scratch, frame: &mut [AnimationFrameData]) {
        let segment = self.sequence.schedule.segment(time);
        let Some((transition, side, share)) = self.change(&segment) else {
            if !self.stays(&segment) {
                frame.fill(AnimationFrameData::HIDDEN);
            }
            return;
        };
        if let PartKind::Plates { fades, .. } = self.kind {
            let away = transition.away(side, share);
            for data in frame {
                data.settings.change.amount = if side == OLD { away } else { -away };
                data.opacity *= if fades { 1.0 - away } else { 1.0 };
            }
            return;
        }
        let timelines =
            [side, 1 - side].map(|side| &self.sequence.timelines[(segment.text + side) % self.sequence.schedule.texts]);
        let (fields, mut other) =
            (timelines[0].fields().union(timelines[1].fields()), std::mem::take(&mut scratch.other));
        let is_needed =
            fields.iter().next().is_some() && transition.moves[side].iter().any(|step| step.other.is_some());
        let count = transition.moves[1 - side].last().filter(|_| is_needed).map_or(0, |last| last.characters.end);
        other.resize(count, AnimationFrameData::IDENTITY);
        if count > 0 {
            timelines[1].evaluate(time, scratch, &mut other);
        }
        transition.apply(side, share, fields, &other, frame);
        scratch.other = other;
    }

    /// When a caret last moved, and the character that it stays before. It is dark in a change that is not typed.
    pub(in crate::scene) fn caret(&self, time: f64) -> Option<(f64, usize)> {
        let (segment, transitions) = (self.sequence.schedule.segment(time), &self.sequence.transitions);
        if segment.is_change() {
            return self.change(&segment).and_then(|(transition, side, _)| Some((time, transition.typed_until?[side])));
        }
        let before = segment.text.checked_sub(1).map(|before| (&transitions[before], NEW));
        let limit =
            before.or(transitions.first().map(|first| (first, OLD))).and_then(|(it, side)| Some(it.typed_until?[side]));
        Some((segment.time.start, limit.unwrap_or(usize::MAX)))
    }

    /// When a character of a text that is not the first starts to show.
    pub(in crate::scene) fn reveal_time(&self, character: usize) -> Option<f64> {
        let PartKind::Text(text) = self.kind else { return None };
        let (transition, start) =
            (&self.sequence.transitions[text.checked_sub(1)?], self.sequence.schedule.changes[text - 1].start);
        let moves = &transition.moves[NEW];
        let share = match moves[moves.partition_point(|step| step.characters.end <= character)].action {
            Action::Typed(at) | Action::Cued(at) => at,
            _ => 0.0,
        };
        Some(
            start
                + f64::from(share.max(transition.typed_until.map_or(0.0, |_| transition.handover))) * transition.length,
        )
    }

    /// The text that the layer reads as at `time`, or what a board reads that is between two of its `layouts`.
    pub(in crate::scene) fn reading<'a>(
        &self,
        time: f64,
        layout: impl Fn(usize) -> Option<&'a Layout>,
    ) -> Result<usize, String> {
        let segment = self.sequence.schedule.segment(time);
        let Some(share) = segment.share else { return Ok(segment.text) };
        let (transition, texts) = (
            &self.sequence.transitions[segment.text],
            [OLD, NEW].map(|side| (segment.text + side) % self.sequence.schedule.texts),
        );
        match texts.map(layout) {
            [Some(old), Some(new)] if !transition.cells.is_empty() => Err(transition.board_text(share, [old, new])),
            _ => Ok(texts[transition.side_at(share)]),
        }
    }
}
