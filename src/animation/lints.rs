//! Lints: warnings about presets that are valid, but probably not what was meant.

use glam::Vec2;

use super::{AnimationFrameData, Binding, Clip};
use crate::curve::INSTANT;
use crate::expression::Reads;
use crate::preset::{
    AnyTrack, CopyLook, KeyValue, LoopMode, Phase, Preset, RangeSelector, ResolvedTrack, TrackKeys, TrackType, Unit,
};
use crate::{Character, Rect, Warning, WarningKind};

/// The length of the title that a preset is tried on.
const TITLE_LENGTH: u32 = 20;

impl Preset {
    /// Its likely mistakes, each with its fix.
    pub fn warnings(&self) -> Vec<Warning> {
        self.warnings_in(None, true)
    }

    fn on_title(&self, slot: Option<Phase>) -> Clip {
        let title: Vec<Character> = (0..TITLE_LENGTH).map(letter).collect();
        Clip::new(self, &title, &Binding { slot, ..Binding::default() })
    }

    /// Whether nothing of a usual title is left at its end.
    pub(crate) fn ends_invisible(&self) -> bool {
        is_gone(&self.on_title(None))
    }

    /// Whether a usual title looks untouched at its start.
    pub(crate) fn starts_at_rest(&self) -> bool {
        let rest = AnimationFrameData::IDENTITY;
        pose(&self.on_title(None), 0.0)
            .into_iter()
            .all(|frame| AnimationFrameData { pivot: rest.pivot, ..frame } == rest)
    }

    /// Its likely mistakes when it is played in `slot`, on a text that has several characters or on a lone one.
    pub(crate) fn warnings_in(&self, slot: Option<Phase>, has_several: bool) -> Vec<Warning> {
        let clip = self.on_title(slot);
        let mut messages: Vec<String> = self.tracks().iter().enumerate().filter_map(missing_keys).collect();
        if self.tracks().is_empty() && self.copies.is_empty() {
            messages.push("it has no tracks, so nothing moves; add some to \"tracks\"".to_owned());
        }
        messages.extend(
            self.resolved_tracks().iter().find_map(|track| missing_delay(track, self.speed())).filter(|_| has_several),
        );
        messages.extend(self.resolved_tracks().iter().find_map(unused_total_duration));
        messages.extend(self.resolved_tracks().iter().find_map(missing_duration));
        messages.extend(self.resolved_tracks().iter().find_map(unused_circle));
        messages.extend(self.tracks().iter().enumerate().filter_map(percent_values));
        messages.extend(wrong_direction(&clip, slot.unwrap_or(clip.phase())));
        for (index, (set, _)) in self.copies().enumerate().filter(|(_, (_, tracks))| tracks.is_empty()) {
            if set.delay.unwrap_or(0.0) == 0.0 && set.look != Some(CopyLook::Glint) {
                messages
                    .push(format!("copies[{index}] never leave their letters; give them a \"delay\" or \"tracks\""));
            }
        }
        if clip.fields().contains(TrackType::ShadowOffset) && !clip.fields().contains(TrackType::ShadowColor) {
            messages.push("its shadow has no colour, so it is unseen; add a `shadow_color` track".to_owned());
        }
        let subject = self.name().map_or("the preset".to_owned(), |name| format!("preset `{name}`"));
        messages.iter().map(|text| Warning::new(WarningKind::LikelyMistake, format!("in {subject}, {text}"))).collect()
    }
}

fn letter(index: u32) -> Character {
    let left = index as f32 * 60.0;
    Character { word: index / 5, leader: index, ..Character::of_box(Rect::new(left, 0.0, left + 60.0, 100.0), 100.0) }
}

fn missing_keys((index, track): (usize, &AnyTrack)) -> Option<String> {
    (!track.has_keys() && track.options().enabled != Some(false)).then(|| {
        format!("tracks[{index}] has no keys, so it does nothing; give it \"from\" and \"to\", or \"keyframes\"")
    })
}

fn missing_delay(track: &ResolvedTrack, speed: f64) -> Option<String> {
    let timing = &track.timing;
    let seconds = f64::from(TITLE_LENGTH) * timing.duration / speed;
    let is_one_by_one = timing.delay.is_none() && timing.total.is_none() && timing.loop_mode == LoopMode::None;
    (is_one_by_one && !timing.is_per_em && matches!(timing.unit, Unit::Character | Unit::Letter) && seconds > 3.0).then(|| {
        format!(
            "tracks[{}] has no character delay, so each character waits for the one before, and {TITLE_LENGTH} take \
             {seconds:.1} s; add \"character_delay\": 0.04, or 0 to move them together",
            track.index
        )
    })
}

fn unused_total_duration(track: &ResolvedTrack) -> Option<String> {
    // Unreal's dumps carry both fields, so a mode that is named was meant.
    (track.options.total_text_duration.is_some() && track.options.timing_mode.is_none()).then(|| {
        format!("tracks[{}] ignores its `total_text_duration`; add \"timing_mode\": \"total_duration\"", track.index)
    })
}

fn missing_duration(track: &ResolvedTrack) -> Option<String> {
    (track.keys.is_some() && track.timing.duration == 0.0 && track.reads().any(Reads::PROGRESS)).then(|| {
        format!("tracks[{}] reads `t`, which is always 1 in a track of no length; add \"duration\": 1", track.index)
    })
}

fn unused_circle(track: &ResolvedTrack) -> Option<String> {
    track.options.range.iter().flat_map(RangeSelector::all).any(RangeSelector::ignores_circle).then(|| {
        format!("tracks[{}] ignores its range's `center` and `radius`; add \"shape\": \"circle\"", track.index)
    })
}

/// Other animation tools count opacity and scale in per cent.
fn percent_values((index, track): (usize, &AnyTrack)) -> Option<String> {
    let is_percent = match track {
        AnyTrack::Number(track) => track.track_type() == TrackType::Opacity && has_key(&track.keys, 100.0),
        AnyTrack::Vector(track) => track.track_type() == TrackType::Scale && has_key(&track.keys, Vec2::splat(100.0)),
        _ => false,
    };
    is_percent.then(|| format!("tracks[{index}] has a value of 100, where 1 is full; divide percentages by 100"))
}

fn has_key<T: PartialEq>(keys: &TrackKeys<T>, value: T) -> bool {
    let wanted = KeyValue::Fixed(value);
    let mut values = keys.from.iter().chain(&keys.to).chain(keys.keyframes.iter().map(|key| &key.value));
    values.any(|value| *value == wanted)
}

fn pose(clip: &Clip, time: f64) -> [AnimationFrameData; TITLE_LENGTH as usize] {
    let mut frames = [AnimationFrameData::IDENTITY; TITLE_LENGTH as usize];
    clip.evaluate(time, &mut frames);
    frames
}

fn is_blank(clip: &Clip, time: f64) -> bool {
    let is_invisible = |frame: &AnimationFrameData| {
        [frame.opacity, frame.scale.x, frame.scale.y, frame.wipe, frame.draw, frame.write]
            .iter()
            .any(|factor| factor.abs() < 1e-3)
    };
    pose(clip, time).iter().all(is_invisible)
}

/// Three times are tried, so that a loop that merely passes through nothing is not taken for the end.
fn is_gone(clip: &Clip) -> bool {
    [INSTANT, 0.137, 0.419].into_iter().all(|later| is_blank(clip, clip.length() + later))
}

/// An entrance that leaves, or an exit that arrives.
fn wrong_direction(clip: &Clip, slot: Phase) -> Option<String> {
    let is_gone = is_gone(clip);
    let message = match slot {
        Phase::In if is_gone && clip.phase() == Phase::Out => {
            "the entrance ends with the text invisible; add :reverse to its name to play this exit backwards"
        }
        Phase::In if is_gone => {
            "the entrance ends with the text invisible; swap its \"from\" and \"to\", or add \"phase\": \"out\" if it is an exit"
        }
        Phase::Out if !is_gone && is_blank(clip, -1.0) => {
            "the exit makes the text vanish and then come back; add :reverse to its name to play it backwards"
        }
        _ => return None,
    };
    Some(message.to_owned())
}
