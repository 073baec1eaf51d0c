//! One field of the frame data, and the tracks that are blended into it.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec4;

use super::CHUNK;
use super::context::Context;
use super::sampler::Sampler;
use super::schedule::{Clock, Schedule};
use super::selector::Selector;
use super::variation::Variation;
use crate::preset::{BlendMode, ResolvedKeys, TrackOptions, TrackType};

/// The tracks of one type, in order.
#[derive(Clone, Debug)]
pub(super) struct Channel {
    pub(super) track_type: TrackType,
    tracks: Vec<BoundTrack>,
    /// Whether any of the tracks selects each character. Empty while there are none.
    covered: Vec<bool>,
}

#[derive(Clone, Debug)]
struct BoundTrack {
    selector: Selector,
    sampler: Sampler,
    blend_mode: BlendMode,
}

/// One track's samples for the units of one chunk of characters.
pub(super) struct Scratch {
    /// The schedule (by its address) and the first character that `times` are for. A scratch serves one clock.
    cache_key: Option<(usize, usize)>,
    times: [f64; CHUNK],
    weights: [f32; CHUNK],
    values: [Vec4; CHUNK],
}

impl Scratch {
    pub(super) const EMPTY: Self =
        Self { cache_key: None, times: [0.0; CHUNK], weights: [0.0; CHUNK], values: [Vec4::ZERO; CHUNK] };
}

impl Channel {
    pub(super) fn new(track_type: TrackType) -> Self {
        Self { track_type, tracks: Vec::new(), covered: Vec::new() }
    }

    pub(super) fn push(
        &mut self,
        keys: Arc<ResolvedKeys>,
        options: &TrackOptions,
        schedule: Arc<Schedule>,
        context: Context,
    ) {
        let (blend_mode, color_space) =
            (options.blend_mode.unwrap_or_default(), options.color_space.unwrap_or_default());
        let variation = Variation::new(&keys, color_space, &schedule.timing, self.tracks.len(), schedule.unit_count());
        let hides_earlier = matches!(blend_mode, BlendMode::Override | BlendMode::CrossFade);
        let selector = Selector::new(schedule, context, options, if hides_earlier { &self.covered } else { &[] });
        self.covered.resize(selector.schedule.unit_of.len(), false);
        for (character, is_covered) in self.covered.iter_mut().enumerate() {
            *is_covered |= selector.schedule.selects(character);
        }
        self.tracks.push(BoundTrack { selector, sampler: Sampler { keys, color_space, variation }, blend_mode });
    }

    pub(super) fn selectors(&self) -> impl Iterator<Item = &Selector> {
        self.tracks.iter().map(|track| &track.selector)
    }

    pub(super) fn selectors_mut(&mut self) -> impl Iterator<Item = &mut Selector> {
        self.tracks.iter_mut().map(|track| &mut track.selector)
    }

    /// The blended value of each of `characters`, of which there are from 1 to [`CHUNK`].
    pub(super) fn evaluate(&self, clock: Clock, characters: Range<usize>, column: &mut [Vec4], scratch: &mut Scratch) {
        let (track_type, identity) = (self.track_type, self.track_type.identity());
        column.fill(identity);
        for track in &self.tracks {
            let sampled = SampledTrack::new(track, clock, characters.clone(), scratch);
            match track.blend_mode {
                BlendMode::Override | BlendMode::CrossFade if track.selector.is_at_full_weight() => {
                    sampled.blend(column, |_, value, _| value);
                }
                BlendMode::Override => {
                    sampled.blend(column, |_, value, weight| track_type.mix(identity, value, weight))
                }
                BlendMode::CrossFade => {
                    sampled.blend(column, |base, value, weight| track_type.mix(base, value, weight))
                }
                BlendMode::Additive => sampled.blend(column, |base, value, weight| base + value * weight),
                BlendMode::Multiply => sampled.blend(column, |base, value, weight| {
                    (base * (1.0 - weight + value * weight)).clamp(-MAX_PRODUCT, MAX_PRODUCT)
                }),
            }
        }
    }
}

/// Products are clamped to this, so that no run of tracks overflows.
const MAX_PRODUCT: Vec4 = Vec4::splat(1e12);

/// One track, sampled for one chunk of characters.
struct SampledTrack<'a> {
    selector: &'a Selector,
    clock: Clock,
    characters: Range<usize>,
    /// One for each of the chunk's units, like `weights`.
    values: &'a [Vec4],
    weights: &'a [f32],
}

impl<'a> SampledTrack<'a> {
    fn new(track: &'a BoundTrack, clock: Clock, characters: Range<usize>, scratch: &'a mut Scratch) -> Self {
        let (selector, unit_of) = (&track.selector, &track.selector.schedule.unit_of);
        let units = unit_of[characters.start] as usize..unit_of[characters.end - 1] as usize + 1;
        let Scratch { cache_key, times, weights, values } = scratch;
        let (times, weights, values) =
            (&mut times[..units.len()], &mut weights[..units.len()], &mut values[..units.len()]);
        let wanted = (Arc::as_ptr(&selector.schedule).addr(), characters.start);
        if cache_key.replace(wanted) != Some(wanted) {
            selector.schedule.local_times(clock, units.clone(), times);
        }
        let inputs = selector.inputs(clock, units.start, times);
        selector.weights(&inputs, weights);
        track.sampler.sample(&inputs, values);
        Self { selector, clock, characters, values, weights }
    }

    /// Replaces each base in `column` that the track applies to with `blend(base, value, weight)`.
    fn blend(&self, column: &mut [Vec4], blend: impl Fn(Vec4, Vec4, f32) -> Vec4) {
        let always_applies = self.selector.always_applies();
        if always_applies && self.values.len() == column.len() {
            let units = self.values.iter().zip(self.weights);
            return column
                .iter_mut()
                .zip(units)
                .for_each(|(base, (value, weight))| *base = blend(*base, *value, *weight));
        }
        let unit_of = &self.selector.schedule.unit_of[self.characters.clone()];
        for ((base, unit), character) in column.iter_mut().zip(unit_of).zip(self.characters.clone()) {
            if always_applies || self.selector.applies(self.clock, character) {
                let unit = (unit - unit_of[0]) as usize;
                *base = blend(*base, self.values[unit], self.weights[unit]);
            }
        }
    }
}
