//! Warnings about presets that are valid, but probably not what was meant.

use super::{AnimationFrameData, Binding, Clip};
use crate::curve::INSTANT;
use crate::preset::{AnyTrack, LoopMode, Phase, Preset, ResolvedTrack, TrackType, Unit};
use crate::{Character, Rect, Warning, WarningKind};

/// The length of the title that a preset is tried on.
const TITLE_LENGTH: u32 = 20;

impl Preset {
    /// Its likely mistakes, each with its fix.
    pub fn warnings(&self) -> Vec<Warning> {
        self.warnings_in(None)
    }

    /// Its likely mistakes when it is played in `slot`.
    pub(crate) fn warnings_in(&self, slot: Option<Phase>) -> Vec<Warning> {
        let title: Vec<Character> = (0..TITLE_LENGTH).map(letter).collect();
        let clip = Clip::new(self, &title, &Binding { slot, ..Binding::default() });
        let mut messages: Vec<String> = self.tracks().iter().enumerate().filter_map(keyless).collect();
        if self.tracks().is_empty() {
            messages.push("it has no tracks, so nothing moves; add some to \"tracks\"".to_owned());
        }
        messages.extend(self.resolved_tracks().iter().find_map(|track| undelayed(track, self.speed())));
        messages.extend(self.resolved_tracks().iter().find_map(uncapped));
        messages.extend(ends_unseen(&clip));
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

fn keyless((index, track): (usize, &AnyTrack)) -> Option<String> {
    (!track.has_keys() && track.options().enabled != Some(false)).then(|| {
        format!("tracks[{index}] has no keys, so it does nothing; give it \"from\" and \"to\", or \"keyframes\"")
    })
}

fn undelayed(track: &ResolvedTrack, speed: f64) -> Option<String> {
    let timing = &track.timing;
    let seconds = f64::from(TITLE_LENGTH) * timing.duration / speed;
    let is_one_by_one = timing.delay.is_none() && timing.total.is_none() && timing.loop_mode == LoopMode::None;
    (is_one_by_one && matches!(timing.unit, Unit::Character | Unit::Letter) && seconds > 3.0).then(|| {
        format!(
            "tracks[{}] has no character delay, so each character waits for the one before, and {TITLE_LENGTH} take \
             {seconds:.1} s; add \"character_delay\": 0.04, or 0 to move them together",
            track.index
        )
    })
}

fn uncapped(track: &ResolvedTrack) -> Option<String> {
    // Unreal's dumps carry both fields, so a mode that is named was meant.
    (track.options.total_text_duration.is_some() && track.options.timing_mode.is_none()).then(|| {
        format!("tracks[{}] ignores its `total_text_duration`; add \"timing_mode\": \"total_duration\"", track.index)
    })
}

fn ends_unseen(clip: &Clip) -> Option<String> {
    let is_unseen = |frame: &AnimationFrameData| {
        [frame.opacity, frame.scale.x, frame.scale.y, frame.wipe, frame.draw].iter().any(|factor| factor.abs() < 1e-3)
    };
    // Three times, so that a loop that merely passes through nothing is not taken for the end.
    let is_gone = [INSTANT, 0.137, 0.419].into_iter().all(|later| {
        let mut frames = [AnimationFrameData::IDENTITY; TITLE_LENGTH as usize];
        clip.evaluate(clip.length() + later, &mut frames);
        frames.iter().all(is_unseen)
    });
    (clip.phase() == Phase::In && is_gone).then(|| {
        "the entrance ends with the text invisible; swap its \"from\" and \"to\", or add \"phase\": \"out\" if it is an exit"
            .to_owned()
    })
}
