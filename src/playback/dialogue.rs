//! A clock for a line of dialogue.

use super::TimedEvent;
use super::checks::check_step;
use crate::Result;

/// Steps through a scene's events, and says which time of the scene to draw.
///
/// Each event is reported exactly once and in order, whatever the steps. The time runs on after the last, so that
/// loops keep moving while the line waits to be read.
#[derive(Clone, Debug)]
pub struct Dialogue {
    events: Vec<TimedEvent>,
    reported: usize,
    time: f64,
}

impl Dialogue {
    /// Starts at time 0, with nothing reported.
    pub fn new(events: impl IntoIterator<Item = TimedEvent>) -> Self {
        let mut events: Vec<_> = events.into_iter().collect();
        TimedEvent::sort(&mut events);
        Self { events, reported: 0, time: 0.0 }
    }

    /// Moves on by `step` seconds, and returns the events that fell due.
    ///
    /// # Errors
    /// If `step` is negative or not a number.
    pub fn update(&mut self, step: f64) -> Result<&[TimedEvent]> {
        check_step(step)?;
        self.time += step;
        Ok(self.report(TimedEvent::count_due(&self.events, self.time)))
    }

    /// Jumps to where the entrances have finished, and returns all the events that were still to come.
    pub fn skip_to_end(&mut self) -> &[TimedEvent] {
        self.time = self.events.last().map_or(self.time, |last| self.time.max(last.time));
        self.report(self.events.len())
    }

    /// The time to draw, in seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Whether every event has been reported.
    pub fn is_finished(&self) -> bool {
        self.reported == self.events.len()
    }

    fn report(&mut self, due: usize) -> &[TimedEvent] {
        let first = self.reported;
        self.reported = due.max(first);
        &self.events[first..self.reported]
    }
}
