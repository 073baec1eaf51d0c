//! The events of one clip's last update.

use crate::playback::{Event, TimedEvent};

/// Capacity for one update's events besides its reveals: the ends of passes, and calls to `play`, `stop` and so on.
const SPARE_CAPACITY: usize = 16;

/// Keeps each event until the update after the one that reported it. Its capacity suffices for any step.
#[derive(Debug)]
pub(super) struct EventLog {
    events: Vec<Event>,
    /// How many of `events` the last update reported. The others come from calls since.
    reported: usize,
    /// By position in the clip.
    reveals: Vec<TimedEvent>,
    revealed: usize,
}

impl EventLog {
    pub(super) fn new(reveals: Vec<TimedEvent>) -> Self {
        let events = Vec::with_capacity(reveals.len() + SPARE_CAPACITY);
        Self { events, reported: 0, reveals, revealed: 0 }
    }

    pub(super) fn reported(&self) -> &[Event] {
        &self.events[..self.reported]
    }

    pub(super) fn push(&mut self, event: Event) {
        self.events.push(event);
    }

    /// Forgets what the last update reported.
    pub(super) fn begin_update(&mut self) {
        self.events.drain(..self.reported);
        self.reported = 0;
    }

    pub(super) fn end_update(&mut self) {
        self.reported = self.events.len();
    }

    /// Adds the reveals up to `position` that have not been added yet.
    pub(super) fn reveal_to(&mut self, position: f64) {
        let due = TimedEvent::count_due(&self.reveals, position).max(self.revealed);
        self.events.extend(self.reveals[self.revealed..due].iter().map(|reveal| reveal.event));
        self.revealed = due;
    }

    /// Lets the reveals after `position` happen again.
    pub(super) fn rewind_to(&mut self, position: f64) {
        self.revealed = self.revealed.min(TimedEvent::count_due(&self.reveals, position));
    }
}
