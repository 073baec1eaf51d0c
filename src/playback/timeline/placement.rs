//! Where each clip lies in a layer's time, for an editor to show.

use super::Timeline;
use crate::animation::Clip;
use crate::preset::Phase;

/// A clip in its layer. Times are in seconds from the layer's start.
pub(crate) struct PlacedClip<'a> {
    pub(crate) clip: &'a Clip,
    /// A mixed clip has none.
    pub(crate) slot: Option<Phase>,
    pub(crate) start: f64,
    /// It is infinite for one that goes on as long as the layer.
    pub(crate) end: f64,
    /// When the clip is first at its time 0.
    pub(crate) origin: f64,
    /// The layer's seconds for each of the clip's: below 0 if it is played backwards.
    pub(crate) stretch: f64,
}

impl Timeline {
    /// The stack, from the bottom up.
    pub(crate) fn stacked_clips(&self) -> impl Iterator<Item = PlacedClip<'_>> {
        self.stack.iter().filter(|item| item.recurrence.is_none()).map(|item| PlacedClip {
            clip: &item.clip.clip,
            slot: Some(item.slot),
            start: item.start,
            end: if item.slot == Phase::Loop { f64::INFINITY } else { item.start + item.duration() },
            origin: item.start,
            stretch: item.stretch,
        })
    }

    /// The mixed clips, in the order in which they were given.
    pub(crate) fn mixed_clips(&self) -> impl Iterator<Item = PlacedClip<'_>> {
        self.mixed.iter().map(|item| {
            let pace = if item.speed == 0.0 { 1.0 } else { item.speed.abs().recip() };
            let starts_at_end = item.passes.position(item.passes.start_time(item.speed)) > 0.0;
            PlacedClip {
                clip: &item.clip.clip,
                slot: None,
                start: item.fade.start,
                end: item.end().unwrap_or(f64::INFINITY),
                origin: item.fade.start + if starts_at_end { item.clip.duration * pace } else { 0.0 },
                stretch: if starts_at_end { -pace } else { pace },
            }
        })
    }
}
