//! What happens while a clip plays.

use serde::Serialize;

use crate::curve::INSTANT;

/// Something that happened to a clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// It was started.
    Play,
    /// It was paused.
    Pause,
    /// It went on after a pause.
    Resume,
    /// It was stopped, and began to fade out.
    Stop,
    /// Passes through the clip ended.
    #[non_exhaustive]
    PassEnded {
        /// How many ended in this step.
        count: u64,
    },
    /// It reached its end.
    Finished,
    /// The reveal reached a `<wait>`, where a dialogue holds.
    Wait,
    /// A character began to show.
    #[non_exhaustive]
    CharacterRevealed {
        /// The character's index in the whole text.
        character: usize,
    },
}

/// An [`Event`], and when it happens.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TimedEvent {
    /// In seconds.
    pub time: f64,
    /// What happens.
    #[serde(flatten)]
    pub event: Event,
}

impl TimedEvent {
    /// `event`, at `time` seconds.
    pub(crate) fn new(time: f64, event: Event) -> Self {
        Self { time, event }
    }

    /// The reveals of characters, given with their times, in the order in which they happen.
    pub(super) fn reveals(times: impl IntoIterator<Item = (usize, f64)>) -> Vec<Self> {
        let reveal = |(character, time)| Self::new(time, Event::CharacterRevealed { character });
        let mut events: Vec<Self> = times.into_iter().map(reveal).collect();
        Self::sort(&mut events);
        events
    }

    /// Sorts by time. Events at one time keep their order.
    pub(crate) fn sort(events: &mut [Self]) {
        events.sort_by(|a, b| a.time.total_cmp(&b.time));
    }

    /// How many of the sorted `events` have happened by `time`.
    pub(super) fn count_due(events: &[Self], time: f64) -> usize {
        events.partition_point(|event| event.time <= time + INSTANT)
    }
}
