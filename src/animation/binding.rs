//! Binding a preset to a text, which turns selection and stagger into flat tables.

use std::sync::Arc;

use super::channel::Channel;
use super::context::Context;
use super::piece_clock::PieceClock;
use super::pivot::PivotMap;
use super::schedule::Schedule;
use super::selector::Selector;
use super::turn::turned_field;
use super::{Clip, Group, PaintSettings, TextCopy, random};
use crate::preset::{Phase, Preset, ResolvedTrack, Timing, TrackType, WrapMode};
use crate::{Character, Rect, limits};

/// What a clip depends on, besides its preset and its text.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Binding<'a> {
    /// Mixed into the preset's own seeds.
    pub(crate) seed: u64,
    /// The phase of a preset that names none.
    pub(crate) slot: Option<Phase>,
    /// When each character starts, in seconds. This replaces the stagger of the tracks that do not loop.
    pub(crate) start_times: Option<&'a [f64]>,
    /// One for each of [`Preset::custom_tracks`].
    pub(crate) custom: &'a [CustomTiming],
}

/// What a custom track's own code says of its timing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CustomTiming {
    /// In seconds, unless the preset names one.
    pub(crate) duration: f64,
    /// If not, it has one unit whatever the text, and reveals nothing.
    pub(crate) is_per_character: bool,
}

impl Clip {
    /// Binds `preset` to `characters`, which may be a span of a text.
    pub(crate) fn new(preset: &Preset, characters: &[Character], binding: &Binding<'_>) -> Self {
        let (settings, phase) = (preset.settings(), preset.phase_in(binding.slot));
        let group = |grouping| Group::new(grouping, preset.unit());
        let pivot_group = group(settings.pivot_group.unwrap_or_default());
        let follows_reading = settings.mirror_rtl == Some(true) && settings.pieces.is_none() || settings.mask.is_some();
        let is_turned = settings.turn_vertical.unwrap_or(follows_reading) && characters.iter().any(|it| it.is_vertical);
        let mut clip = Self {
            character_count: characters.len(),
            phase,
            wrap_mode: settings.wrap_mode.unwrap_or(if phase == Phase::Loop {
                WrapMode::Loop
            } else {
                WrapMode::Normal
            }),
            speed: preset.speed(),
            is_reversed: preset.is_reversed(),
            end: 0.0,
            schedules: Vec::new(),
            channels: Vec::new(),
            custom: Vec::new(),
            reveals: Vec::new(),
            px_scales: (settings.reference_size)
                .map_or_else(Vec::new, |size| characters.iter().map(|character| character.font_size / size).collect()),
            mirrors: Vec::new(),
            is_turned,
            pivots: PivotMap::all(characters, pivot_group, settings.pivot_on_baseline == Some(true), is_turned),
            copies: Vec::new(),
            copy_tracks: Vec::new(),
            settings: PaintSettings { mask: settings.mask.map(group), ..PaintSettings::DEFAULT },
            pieces: None,
        };
        if settings.mirror_rtl == Some(true) && characters.iter().any(|character| character.is_in_rtl_paragraph) {
            clip.mirrors = characters.iter().map(|character| character.is_in_rtl_paragraph).collect();
        }
        let start_times = binding.start_times.map(|times| clip.to_preset_time(times));
        for track in preset.resolved_tracks().iter().filter(|track| !preset.moves_pieces(track)) {
            clip.bind(track, characters, start_times.as_deref(), binding);
        }
        let (starts, has_weight) = (start_times.as_deref(), clip.fields().contains(TrackType::PieceWeight));
        clip.pieces = PieceClock::new(preset, characters, starts, binding.seed, has_weight, &mut clip.schedules);
        if clip.pieces.is_some() {
            clip.channel(TrackType::PieceWeight);
        }
        if !clip.pivots.is_empty() {
            clip.channel(TrackType::Pivot);
        }
        let written_as = if clip.is_reversed { phase.reversed() } else { phase };
        if settings.reveal.unwrap_or(written_as == Phase::In) {
            clip.reveals = clip.first_starts(start_times.as_deref());
        }
        if !characters.is_empty() {
            let ends = clip.schedules.iter().map(|schedule| schedule.end);
            clip.end = ends.chain(clip.reveals.iter().copied()).fold(clip.end, f64::max);
        }
        clip.bind_copies(preset, characters, binding);
        if let Some(seconds) = settings.count_duration.filter(|_| clip.end > 0.0) {
            let real_time = || super::counter::countdown_seconds(&crate::text::find_numbers(characters, |_| true));
            clip.speed *= clip.end / if seconds > 0.0 { seconds } else { real_time() };
        }
        clip
    }

    fn bind_copies(&mut self, preset: &Preset, characters: &[Character], binding: &Binding<'_>) {
        let seed = random::hash(preset.settings().seed.unwrap_or(0), binding.seed);
        for (index, (set, tracks)) in preset.copies.iter().enumerate() {
            self.copies.extend(TextCopy::all_of(index, set, self.speed, seed));
            let tracks = Self::new(tracks, characters, &Binding { custom: &[], ..*binding });
            self.end = self.end.max(self.copy_tracks.push_mut(tracks).end);
        }
        // They run backwards from the same end, and start again with it.
        self.copy_tracks.iter_mut().for_each(|tracks| tracks.end = self.end);
    }

    /// One time for each character, such that `speed` and `reverse` bring it back to the one in `times`.
    fn to_preset_time(&self, times: &[f64]) -> Vec<f64> {
        let time =
            |character| clamp_seconds(times.get(character).or(times.last()).copied().unwrap_or(0.0)) * self.speed;
        let latest = (0..self.character_count).map(time).fold(0.0, f64::max);
        (0..self.character_count).map(time).map(|time| if self.is_reversed { latest - time } else { time }).collect()
    }

    fn bind(&mut self, track: &ResolvedTrack, characters: &[Character], starts: Option<&[f64]>, binding: &Binding<'_>) {
        let mut timing = Timing { seed: random::hash(track.timing.seed, binding.seed), ..track.timing };
        if let Some(custom) = binding.custom.get(self.custom.len()).filter(|_| track.keys.is_none()) {
            timing.duration = track.options.duration.unwrap_or(clamp_seconds(custom.duration));
            if !custom.is_per_character {
                let lone = [Character::of_box(Rect::new(0.0, 0.0, 1.0, 1.0), 1.0)];
                let schedule = Schedule::new(timing, &lone, None);
                let context = Context::new(track.reads(), &schedule, &lone, &[]);
                self.end = self.end.max(schedule.end);
                return self.custom.push(Selector::new(Arc::new(schedule), context, &track.options, &[]));
            }
        }
        let schedule = self.schedules.iter().find(|schedule| schedule.timing == timing).cloned().unwrap_or_else(|| {
            let schedule = Arc::new(Schedule::new(timing, characters, starts));
            self.schedules.push(schedule.clone());
            schedule
        });
        let context = Context::new(track.reads(), &schedule, characters, &self.mirrors);
        let Some(keys) = &track.keys else {
            return self.custom.push(Selector::new(schedule, context, &track.options, &[]));
        };
        self.channel(keys.track_type).push(keys.clone(), &track.options, schedule, context);
        self.settings.copy_from(&PaintSettings::of_track(&track.options, &timing), keys.track_type);
        self.settings.fields.set(keys.track_type, &track.options, &timing, self.is_turned);
    }

    /// The channel of `track_type`, which is added if it is new.
    fn channel(&mut self, track_type: TrackType) -> &mut Channel {
        let track_type = if self.is_turned { turned_field(track_type) } else { track_type };
        let index = self.channels.iter().position(|channel| channel.track_type == track_type).unwrap_or_else(|| {
            self.channels.push(Channel::new(track_type));
            self.channels.len() - 1
        });
        &mut self.channels[index]
    }

    /// When the first track starts on each character. One that has none keeps to its `start_times`, if there are any.
    fn first_starts(&self, start_times: Option<&[f64]>) -> Vec<f64> {
        let first_start = |character: usize| {
            let earliest = self.schedules.iter().filter_map(|schedule| schedule.start_of(character)).reduce(f64::min);
            earliest.or(start_times.map(|times| times[character])).unwrap_or(f64::NEG_INFINITY)
        };
        (0..self.character_count).map(first_start).collect()
    }
}

/// Clamps a time from outside the preset, which nothing has checked.
fn clamp_seconds(seconds: f64) -> f64 {
    if seconds > 0.0 { seconds.min(limits::SECONDS) } else { 0.0 }
}
