//! The copies of a layer's clips: which there are at one time, and their frame data.

use std::ops::Range;

use super::layer::{Scratch, Timeline};
use super::stack::stack;
use crate::AnimationFrameData;
use crate::animation::{ClipTime, TextCopy};
use crate::curve::INSTANT;
use crate::playback::Waited;
use crate::playback::bound_clip::BoundClip;
use crate::playback::mixer::scratch_frames;
use crate::preset::{CopyLook, Phase};

/// A copy at one time.
#[derive(Clone, Copy)]
pub(crate) struct LayerCopy<'a> {
    pub(crate) copy: TextCopy,
    clip: &'a BoundClip,
    /// Among the mixed clips and then the stack.
    index: usize,
}

/// How a clip runs in its layer.
struct Run {
    /// In seconds of the layer. A loop has neither start nor end.
    time: Range<f64>,
    /// The layer's seconds for each of the clip's.
    stretch: f64,
}

impl LayerCopy<'_> {
    /// The characters that have it.
    pub(crate) fn span(&self) -> Range<usize> {
        self.clip.span.clone()
    }

    /// Another of its set.
    pub(crate) fn at_step(mut self, step: i32) -> Self {
        self.copy.step = step;
        self
    }
}

impl Timeline {
    /// The copies of all its clips, from the bottom up.
    pub(crate) fn copies(&self) -> impl Iterator<Item = LayerCopy<'_>> + Clone {
        let clips = self.mixed.iter().map(|item| &*item.clip).chain(self.stack.iter().map(|item| &*item.clip));
        clips
            .enumerate()
            .flat_map(|(index, clip)| clip.clip.copies.iter().map(move |&copy| LayerCopy { copy, clip, index }))
    }

    fn run(&self, copy: &LayerCopy<'_>) -> Run {
        let (is_loop, time, stretch) = match self.mixed.get(copy.index) {
            Some(item) => {
                let end = item.end().unwrap_or(f64::INFINITY);
                (end.is_infinite(), item.fade.start..end, item.speed.abs().max(INSTANT).recip())
            }
            None => {
                let item = &self.stack[copy.index - self.mixed.len()];
                (item.slot == Phase::Loop, item.start..item.start + item.duration(), item.stretch)
            }
        };
        // A preset of nothing but copies trails whatever else moves the text.
        let is_endless = is_loop || copy.clip.duration <= INSTANT;
        Run { time: if is_endless { f64::NEG_INFINITY..f64::INFINITY } else { time }, stretch }
    }

    /// Where the clip of `copy` is at `time`, and how much of it shows. A loop is `lead` seconds further on.
    fn clip_time(&self, copy: &LayerCopy<'_>, time: f64, lead: f64) -> Option<(ClipTime, f32)> {
        match self.mixed.get(copy.index) {
            Some(item) => Some((
                item.clip_time(if item.end().is_none() { time + lead } else { time }),
                item.presence(time) as f32,
            )),
            None => Some((self.stack[copy.index - self.mixed.len()].time_at(time, lead)?, 1.0)),
        }
    }

    /// The time that `copy` shows at `time`. It leaves its character as its clip starts, and is back by the end.
    fn lagged(&self, copy: &LayerCopy<'_>, time: f64) -> f64 {
        let Run { time: run, stretch } = self.run(copy);
        let room = (time - run.start).min(run.end - time).max(0.0);
        time - (copy.copy.delay * f64::from(copy.copy.step) * stretch).clamp(-room, room)
    }

    /// The opacity of `copy` at `time`. It is 0 where nothing can part it from its character.
    pub(crate) fn copy_opacity(&self, copy: &LayerCopy<'_>, time: f64) -> f32 {
        let has_tracks = copy.clip.clip.copy_tracks[copy.copy.set].fields().iter().next().is_some();
        let may_show = has_tracks || copy.copy.look == CopyLook::Glint || self.lagged(&copy.at_step(1), time) != time;
        self.clip_time(copy, time, 0.0).filter(|_| may_show).map_or(0.0, |(_, presence)| presence * copy.copy.opacity)
    }

    /// Overwrites `out` with what the tracks of `copy` give the characters from `first` on, at `time`.
    pub(crate) fn evaluate_copy_tracks(
        &self,
        copy: &LayerCopy<'_>,
        (time, first): (f64, usize),
        waited: Waited,
        out: &mut [AnimationFrameData],
    ) {
        out.fill(AnimationFrameData::IDENTITY);
        let (span, tracks) = (copy.span(), &copy.clip.clip.copy_tracks[copy.copy.set]);
        let part = span.start.max(first)..span.end.min(first + out.len());
        if let Some((at, _)) = self.clip_time(copy, self.lagged(copy, time), waited.in_all).filter(|_| !part.is_empty())
        {
            tracks.evaluate_part(at, part.start - span.start, &mut out[part.start - first..part.end - first]);
        }
    }

    /// Makes `out`, which is the frame data at `time` of the characters from `first` on, that of their `copy`. Returns
    /// whether it had to `evaluate` them at another time.
    pub(crate) fn move_copy(
        &self,
        copy: &LayerCopy<'_>,
        (time, first): (f64, usize),
        scratch: &mut Scratch,
        out: &mut [AnimationFrameData],
        evaluate: impl FnOnce(f64, &mut Scratch, &mut [AnimationFrameData]),
    ) -> bool {
        let (lagged, fields) = (self.lagged(copy, time), copy.clip.clip.copy_tracks[copy.copy.set].fields());
        if lagged != time {
            evaluate(lagged, scratch, out);
        }
        if fields.iter().next().is_some() {
            let own = scratch_frames(&mut scratch.sample, out.len());
            self.evaluate_copy_tracks(copy, (time, first), scratch.waited, own);
            for (index, (data, own)) in
                (first..).zip(out.iter_mut().zip(&*own)).filter(|(index, _)| copy.clip.span.contains(index))
            {
                stack(data, &copy.copy.repeated(*own, fields), fields, self.cell_sizes[index]);
            }
        }
        lagged != time
    }
}
