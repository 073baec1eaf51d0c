//! The evaluator: clips, each at a time and with a weight, become frame data.

use std::any::{Any, TypeId};
use std::ops::Range;
use std::sync::Arc;

use super::bound_clip::{BoundClip, ClipTime};
use super::custom::{BlendIds, CharacterTarget, ErasedTrack, Input};
use super::id::Id;
use super::intervals::Intervals;
use super::weights::{ClipWeight, ROOT, RunningMean, WeightTree};
use crate::AnimationFrameData;
use crate::preset::{TrackType, TrackTypes};

/// A clip that takes part in a mix.
#[derive(Debug)]
struct ActiveClip {
    clip: Arc<BoundClip>,
    /// The clip's own, like the next two. Planning a mix of many clips would miss the cache for each otherwise.
    id: Id,
    span: Range<usize>,
    fields: TrackTypes,
    time: ClipTime,
    weight: ClipWeight,
}

/// Moves one field of some characters part of the way towards a clip's value.
#[derive(Debug)]
struct BlendStep {
    entry: usize,
    characters: Range<usize>,
    field: TrackType,
    fraction: f32,
}

/// One frame's mix, and its scratch space. Timelines, players and graphs all evaluate through it.
#[derive(Debug, Default)]
pub(super) struct Mixer {
    active: Vec<ActiveClip>,
    /// Whether any of those has a mask.
    has_masks: bool,
    weights: WeightTree,
    /// Within an interval all characters mix alike.
    intervals: Intervals,
    steps: Vec<BlendStep>,
    sample: Vec<AnimationFrameData>,
    /// What unrevealed characters' opacity is multiplied by. Empty while there are none.
    reveal_opacity: Vec<f32>,
}

impl Mixer {
    /// Starts a new mix.
    pub(super) fn clear(&mut self) {
        self.active.clear();
        self.has_masks = false;
        self.weights.clear();
    }

    /// Nests a mixer in `parent`, with a weight above 0.
    pub(super) fn add_mixer(&mut self, parent: usize, weight: f64) -> usize {
        self.weights.add_mixer(parent, weight)
    }

    /// Adds a clip, unless its weight or its fade is 0.
    pub(super) fn add(&mut self, clip: &Arc<BoundClip>, time: ClipTime, weight: ClipWeight) {
        if weight.weight * weight.fade > 0.0 {
            self.has_masks |= clip.clip.has_mask();
            let (id, span, fields) = (clip.id, clip.span.clone(), clip.fields);
            self.active.push(ActiveClip { clip: Arc::clone(clip), id, span, fields, time, weight });
        }
    }

    /// Reserves space for all of `clips` at once, so that no later mix of them allocates.
    pub(super) fn reserve<'a>(&mut self, clips: impl Iterator<Item = &'a Arc<BoundClip>>, mixers: usize, text: usize) {
        self.clear();
        (0..mixers).for_each(|_| _ = self.add_mixer(ROOT, 1.0));
        clips.for_each(|clip| self.add(clip, ClipTime::at(0.0), ClipWeight::FULL));
        self.intervals.reserve(self.active.len());
        self.plan_steps();
        scratch_frames(&mut self.sample, self.active.iter().map(|entry| entry.span.len()).max().unwrap_or(0));
        self.reveal_opacity.resize(text, 1.0);
    }

    /// Overwrites `out`, the whole text's frame data, with the mix.
    pub(super) fn mix(&mut self, blend_ids: &BlendIds, out: &mut [AnimationFrameData]) {
        self.reveal_opacity.clear();
        self.active.sort_unstable_by_key(|entry| entry.id);
        match self.active.as_slice() {
            [ActiveClip { clip, time, weight, .. }] if weight.fade == 1.0 && clip.custom_tracks.is_empty() => {
                out[..clip.span.start].fill(AnimationFrameData::IDENTITY);
                clip.evaluate(*time, &mut out[clip.span.clone()]);
                out[clip.span.end..].fill(AnimationFrameData::IDENTITY);
            }
            _ => {
                self.mix_fields(out);
                if self.has_masks {
                    self.move_masks(out);
                }
                self.apply_to_characters(blend_ids.tracks(), out);
                out.iter_mut().zip(&self.reveal_opacity).for_each(|(frame, factor)| frame.opacity *= factor);
            }
        }
    }

    fn mix_fields(&mut self, out: &mut [AnimationFrameData]) {
        self.plan_steps();
        // `out` is reset just ahead of the clips, so that a long text passes through the cache once.
        let (mut steps, mut reset) = (self.steps.as_slice(), 0);
        for (index, ActiveClip { clip, time, weight, .. }) in self.active.iter().enumerate() {
            let end = reset.max(clip.span.end);
            out[std::mem::replace(&mut reset, end)..end].fill(AnimationFrameData::IDENTITY);
            let sample = scratch_frames(&mut self.sample, clip.span.len());
            clip.evaluate(*time, sample);
            let own;
            (own, steps) = steps.split_at(steps.iter().take_while(|step| step.entry == index).count());
            for steps in own.chunk_by(|a, b| a.characters == b.characters) {
                let characters = steps[0].characters.clone();
                let sample = &sample[characters.start - clip.span.start..];
                for (frame, value) in out[characters].iter_mut().zip(sample) {
                    steps.iter().for_each(|step| frame.mix(value, step.field, step.fraction));
                }
            }
            // With no opacity track, only being unrevealed makes a character's opacity 0.
            if !clip.fields.contains(TrackType::Opacity) {
                for (character, _) in clip.span.clone().zip(&*sample).filter(|(_, value)| value.opacity == 0.0) {
                    self.reveal_opacity.resize(out.len(), 1.0);
                    self.reveal_opacity[character] *= 1.0 - weight.fade as f32;
                }
            }
        }
        out[reset..].fill(AnimationFrameData::IDENTITY);
    }

    /// A mask follows the fields of the mix that no clip with a mask animates.
    fn move_masks(&self, out: &mut [AnimationFrameData]) {
        for frame in out.iter_mut().filter(|frame| frame.settings.mask.is_some()) {
            frame.settings.mask_transform = frame.transform();
        }
        for entry in self.active.iter().filter(|entry| entry.clip.clip.has_mask()) {
            for frame in out[entry.span.clone()].iter_mut().filter(|frame| frame.settings.mask.is_some()) {
                let mut mask = AnimationFrameData::of_transform(frame.settings.mask_transform);
                entry
                    .fields
                    .iter()
                    .filter(|field| *field != TrackType::Pivot)
                    .for_each(|field| mask.set(field, field.identity()));
                frame.settings.mask_transform = mask.transform();
            }
        }
    }

    /// Lists the steps that take the rest pose to the mix, clip by clip.
    fn plan_steps(&mut self) {
        self.steps.clear();
        let spans = self.active.iter().map(|entry| entry.span.clone()).enumerate();
        self.intervals.for_each(spans, |characters, covering| {
            let covering = covering.numbers().map(|index| (index, &self.active[index]));
            let fields = covering.clone().fold(TrackTypes::NONE, |all, (_, entry)| all.union(entry.fields));
            for field in fields.iter() {
                let animating = covering.clone().filter(|(_, entry)| entry.fields.contains(field));
                let influence = self.weights.normalize(animating.clone().map(|(_, entry)| entry.weight));
                let mut mean = RunningMean::new(1.0 - influence);
                self.steps.extend(animating.map(|(entry, ActiveClip { weight, .. })| {
                    let fraction = mean.next(influence * self.weights.share(*weight));
                    BlendStep { entry, characters: characters.clone(), field, fraction }
                }));
            }
        });
        self.steps.sort_unstable_by_key(|step| (step.entry, step.characters.start, step.field as u8));
    }

    /// Applies the mix of the custom tracks that share an id with one of `kinds` to the whole text's frame data.
    pub(super) fn apply_to_characters(&mut self, kinds: &[ErasedTrack], out: &mut [AnimationFrameData]) {
        for kind in kinds.iter().filter(|kind| kind.is_for(TypeId::of::<CharacterTarget>())) {
            let spans = self.active.iter().map(|entry| entry.span.clone()).enumerate();
            self.intervals.for_each(spans, |characters, covering| {
                let covering = with_blend_id(covering.numbers().map(|index| &self.active[index]), kind);
                for index in characters {
                    let applies = |(entry, track): &(&ActiveClip, usize)| {
                        entry.clip.custom_time(*track, index, entry.time).is_some()
                    };
                    let Some((entry, _)) = covering.clone().find(applies) else { continue };
                    let mut target = entry.clip.target(index, out[index]);
                    blend(&mut self.weights, kind, covering.clone(), |_| index, &mut target);
                    out[index] = target.frame;
                }
            });
        }
    }

    /// Applies the mix of the custom tracks that are for `target`'s type. Where none takes part, it comes to rest.
    pub(super) fn apply_to_host(&mut self, blend_ids: &BlendIds, target: &mut dyn Any) {
        self.active.sort_unstable_by_key(|entry| entry.id);
        let target_type = (*target).type_id();
        for kind in blend_ids.tracks().iter().filter(|kind| kind.is_for(target_type)) {
            blend(&mut self.weights, kind, with_blend_id(self.active.iter(), kind), |clip| clip.span.start, target);
        }
    }
}

/// The first `length` of `frames`, which grows if it must.
pub(super) fn scratch_frames(frames: &mut Vec<AnimationFrameData>, length: usize) -> &mut [AnimationFrameData] {
    frames.resize(frames.len().max(length), AnimationFrameData::IDENTITY);
    &mut frames[..length]
}

/// The active clips that have a custom track with the blend id of `kind`, each with that track's index.
fn with_blend_id<'a>(
    active: impl Iterator<Item = &'a ActiveClip> + Clone,
    kind: &ErasedTrack,
) -> impl Iterator<Item = (&'a ActiveClip, usize)> + Clone {
    let id = kind.blend_id();
    active.filter_map(move |entry| {
        Some((entry, entry.clip.custom_tracks.iter().position(|track| track.blend_id() == id)?))
    })
}

fn blend<'a>(
    weights: &mut WeightTree,
    kind: &'a ErasedTrack,
    tracks: impl Iterator<Item = (&'a ActiveClip, usize)> + Clone,
    character: impl Fn(&BoundClip) -> usize,
    target: &mut dyn Any,
) {
    let influence = weights.normalize(tracks.clone().map(|(entry, _)| entry.weight));
    let first = tracks.clone().next().map_or(kind, |(entry, track)| &entry.clip.custom_tracks[track]);
    let mut mean = RunningMean::new(0.0);
    let mut inputs = tracks.map(|(ActiveClip { clip, time, weight, .. }, track)| Input {
        track: &clip.custom_tracks[track],
        time: clip.custom_time(track, character(clip), *time),
        fraction: mean.next(weights.share(*weight)),
    });
    first.blend(&mut inputs, influence as f32, target);
}
