//! The evaluator: clips, each at a time and with a weight, become frame data.

use std::any::{Any, TypeId};
use std::ops::Range;
use std::sync::Arc;

use super::bound_clip::{BoundClip, ClipTime};
use super::custom::{Blends, CharacterTarget, ErasedTrack, Input};
use super::shares::{Claim, Fold, ROOT, Shares};
use super::stretches::Stretches;
use crate::AnimationFrameData;
use crate::preset::{TrackType, TrackTypes};

/// A clip that takes part in a mix.
#[derive(Debug)]
struct Part {
    clip: Arc<BoundClip>,
    time: ClipTime,
    claim: Claim,
}

/// Moves one field of some characters part of the way towards a clip's value.
#[derive(Debug)]
struct Move {
    part: usize,
    characters: Range<usize>,
    field: TrackType,
    fraction: f32,
}

/// One frame's mix, and the space to work it out in. Timelines, players and graphs all evaluate through it.
#[derive(Debug, Default)]
pub(super) struct Mixer {
    parts: Vec<Part>,
    shares: Shares,
    /// Within a stretch all characters mix alike.
    stretches: Stretches,
    moves: Vec<Move>,
    sample: Vec<AnimationFrameData>,
    /// What unrevealed characters' opacity is multiplied by. Empty while there are none.
    veil: Vec<f32>,
}

impl Mixer {
    /// Starts a new mix.
    pub(super) fn clear(&mut self) {
        self.parts.clear();
        self.shares.clear();
    }

    /// Nests a mixer in `parent`, with a weight above 0.
    pub(super) fn add_mixer(&mut self, parent: usize, weight: f64) -> usize {
        self.shares.add_mixer(parent, weight)
    }

    /// Adds a clip, unless its claim is nothing.
    pub(super) fn add(&mut self, clip: &Arc<BoundClip>, time: ClipTime, claim: Claim) {
        if claim.weight * claim.fade > 0.0 {
            self.parts.push(Part { clip: Arc::clone(clip), time, claim });
        }
    }

    /// Makes room for all of `clips` at once, so that no later mix of them allocates.
    pub(super) fn reserve<'a>(&mut self, clips: impl Iterator<Item = &'a Arc<BoundClip>>, mixers: usize, text: usize) {
        self.clear();
        (0..mixers).for_each(|_| _ = self.add_mixer(ROOT, 1.0));
        clips.for_each(|clip| self.add(clip, ClipTime::at(0.0), Claim::WHOLE));
        self.stretches.reserve(self.parts.len());
        self.plan_moves();
        self.sample.resize(text, AnimationFrameData::IDENTITY);
        self.veil.resize(text, 1.0);
    }

    /// Overwrites `out`, the whole text's frame data, with the mix.
    pub(super) fn mix(&mut self, blends: &Blends, out: &mut [AnimationFrameData]) {
        self.veil.clear();
        self.parts.sort_unstable_by_key(|part| part.clip.id);
        match self.parts.as_slice() {
            [Part { clip, time, claim }] if claim.fade == 1.0 && clip.custom_tracks.is_empty() => {
                out[..clip.span.start].fill(AnimationFrameData::IDENTITY);
                clip.evaluate(*time, &mut out[clip.span.clone()]);
                out[clip.span.end..].fill(AnimationFrameData::IDENTITY);
            }
            _ => {
                self.mix_fields(out);
                self.apply_to_characters(blends.tracks(), out);
                out.iter_mut().zip(&self.veil).for_each(|(frame, veil)| frame.opacity *= veil);
            }
        }
    }

    fn mix_fields(&mut self, out: &mut [AnimationFrameData]) {
        out.fill(AnimationFrameData::IDENTITY);
        self.plan_moves();
        let mut moves = self.moves.as_slice();
        for (index, Part { clip, time, claim }) in self.parts.iter().enumerate() {
            let sample = grown(&mut self.sample, clip.span.len());
            clip.evaluate(*time, sample);
            let own;
            (own, moves) = moves.split_at(moves.partition_point(|step| step.part == index));
            for moves in own.chunk_by(|a, b| a.characters == b.characters) {
                let characters = moves[0].characters.clone();
                let sample = &sample[characters.start - clip.span.start..];
                for (frame, value) in out[characters].iter_mut().zip(sample) {
                    moves.iter().for_each(|step| frame.mix(value, step.field, step.fraction));
                }
            }
            // With no opacity track, only being unrevealed makes a character's opacity 0.
            if !clip.fields.contains(TrackType::Opacity) {
                for (character, _) in clip.span.clone().zip(&*sample).filter(|(_, value)| value.opacity == 0.0) {
                    self.veil.resize(out.len(), 1.0);
                    self.veil[character] *= 1.0 - claim.fade as f32;
                }
            }
        }
    }

    /// Lists the moves that take the rest pose to the mix, part by part.
    fn plan_moves(&mut self) {
        self.moves.clear();
        let spans = self.parts.iter().map(|part| part.clip.span.clone()).enumerate();
        self.stretches.for_each(spans, |characters, covering| {
            let covering = covering.numbers().map(|index| (index, &self.parts[index]));
            let fields = covering.clone().fold(TrackTypes::NONE, |all, (_, part)| all.union(part.clip.fields));
            for field in fields.iter() {
                let animating = covering.clone().filter(|(_, part)| part.clip.fields.contains(field));
                let presence = self.shares.divide(animating.clone().map(|(_, part)| part.claim));
                let mut fold = Fold::new(1.0 - presence);
                self.moves.extend(animating.map(|(part, Part { claim, .. })| {
                    let fraction = fold.next(presence * self.shares.share(*claim));
                    Move { part, characters: characters.clone(), field, fraction }
                }));
            }
        });
        self.moves.sort_unstable_by_key(|step| (step.part, step.characters.start, step.field as u8));
    }

    /// Applies the mix of the custom tracks that share an id with one of `kinds` to the whole text's frame data.
    pub(super) fn apply_to_characters(&mut self, kinds: &[ErasedTrack], out: &mut [AnimationFrameData]) {
        for kind in kinds.iter().filter(|kind| kind.is_for(TypeId::of::<CharacterTarget>())) {
            let spans = self.parts.iter().map(|part| part.clip.span.clone()).enumerate();
            self.stretches.for_each(spans, |characters, covering| {
                let covering = with_blend_id(covering.numbers().map(|index| &self.parts[index]), kind);
                for index in characters {
                    let applies =
                        |(part, track): &(&Part, usize)| part.clip.custom_moment(*track, index, part.time).is_some();
                    let Some((part, _)) = covering.clone().find(applies) else { continue };
                    let mut target = part.clip.target(index, out[index]);
                    blend(&mut self.shares, kind, covering.clone(), |_| index, &mut target);
                    out[index] = target.frame;
                }
            });
        }
    }

    /// Applies the mix of the custom tracks that are for `target`'s type. Where none takes part, it comes to rest.
    pub(super) fn apply_to_host(&mut self, blends: &Blends, target: &mut dyn Any) {
        self.parts.sort_unstable_by_key(|part| part.clip.id);
        let target_type = (*target).type_id();
        for kind in blends.tracks().iter().filter(|kind| kind.is_for(target_type)) {
            blend(&mut self.shares, kind, with_blend_id(self.parts.iter(), kind), |clip| clip.span.start, target);
        }
    }
}

/// The first `length` of `frames`, which grows if it must.
pub(super) fn grown(frames: &mut Vec<AnimationFrameData>, length: usize) -> &mut [AnimationFrameData] {
    frames.resize(frames.len().max(length), AnimationFrameData::IDENTITY);
    &mut frames[..length]
}

/// The parts that have a custom track with the blend id of `kind`, each with that track's index.
fn with_blend_id<'a>(
    parts: impl Iterator<Item = &'a Part> + Clone,
    kind: &ErasedTrack,
) -> impl Iterator<Item = (&'a Part, usize)> + Clone {
    let id = kind.blend_id();
    parts.filter_map(move |part| Some((part, part.clip.custom_tracks.iter().position(|track| track.blend_id() == id)?)))
}

fn blend<'a>(
    shares: &mut Shares,
    kind: &'a ErasedTrack,
    tracks: impl Iterator<Item = (&'a Part, usize)> + Clone,
    character: impl Fn(&BoundClip) -> usize,
    target: &mut dyn Any,
) {
    let presence = shares.divide(tracks.clone().map(|(part, _)| part.claim));
    let first = tracks.clone().next().map_or(kind, |(part, track)| &part.clip.custom_tracks[track]);
    let mut fold = Fold::new(0.0);
    let mut inputs = tracks.map(|(Part { clip, time, claim }, track)| Input {
        track: &clip.custom_tracks[track],
        moment: clip.custom_moment(track, character(clip), *time),
        fraction: fold.next(shares.share(*claim)),
    });
    first.blend(&mut inputs, presence as f32, target);
}
