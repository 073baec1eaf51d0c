//! A clock for a line of dialogue.

use super::checks::check_step;
use super::{Event, TimedEvent};
use crate::Result;

/// Steps through a scene's events, and says which time of the scene to draw.
///
/// Each event is reported exactly once and in order, whatever the steps. The time runs on after the last, so that
/// loops keep moving while the line waits to be read. At a `<wait>` it stands still until [`advance`](Self::advance),
/// and [`Renderer::render_dialogue`](crate::Renderer::render_dialogue) keeps the loops moving there too.
#[derive(Clone, Debug)]
pub struct Dialogue {
    events: Vec<TimedEvent>,
    reported: usize,
    time: f64,
    is_waiting: bool,
    waited: Waited,
}

/// The seconds for which a dialogue has stood still, and by which its loops are ahead of its time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Waited {
    pub(crate) in_all: f64,
    /// At the wait that it is at now.
    pub(crate) here: f64,
}

impl Dialogue {
    /// Starts at time 0, with nothing reported.
    pub fn new(events: impl IntoIterator<Item = TimedEvent>) -> Self {
        let mut events: Vec<_> = events.into_iter().collect();
        TimedEvent::sort(&mut events);
        Self { events, reported: 0, time: 0.0, is_waiting: false, waited: Waited::default() }
    }

    /// Moves on by `step` seconds, and returns the events that fell due.
    ///
    /// # Errors
    /// If `step` is negative or not a number.
    pub fn update(&mut self, step: f64) -> Result<&[TimedEvent]> {
        check_step(step)?;
        let (time, first) = (self.time + step, self.reported);
        if !self.is_waiting {
            self.run_to(time, TimedEvent::count_due(&self.events, time));
        }
        let stood = (time - self.time).max(0.0);
        self.waited = Waited { in_all: self.waited.in_all + stood, here: self.waited.here + stood };
        Ok(&self.events[first..self.reported])
    }

    /// What the reader's button does: goes on from a `<wait>`, or else jumps to the next one or to the end. It returns
    /// the events that it jumped over.
    pub fn advance(&mut self) -> &[TimedEvent] {
        let first = self.reported;
        self.waited.here = 0.0;
        if !std::mem::take(&mut self.is_waiting) {
            self.run_to(self.end(), self.events.len());
        }
        &self.events[first..self.reported]
    }

    /// Jumps past any waits to where the entrances have finished, and returns all the events that were still to come.
    pub fn skip_to_end(&mut self) -> &[TimedEvent] {
        (self.time, self.is_waiting, self.waited.here) = (self.end(), false, 0.0);
        &self.events[std::mem::replace(&mut self.reported, self.events.len())..]
    }

    /// The time to draw, in seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Whether it is at a `<wait>`.
    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    /// Whether every event has been reported.
    pub fn is_finished(&self) -> bool {
        self.reported == self.events.len()
    }

    pub(crate) fn waited(&self) -> Waited {
        self.waited
    }

    fn end(&self) -> f64 {
        self.events.last().map_or(self.time, |last| self.time.max(last.time))
    }

    /// Goes to `time`, by which so many events are `due`, or to the first wait among those.
    fn run_to(&mut self, time: f64, due: usize) {
        let wait = (self.reported..due).find(|&index| self.events[index].event == Event::Wait);
        (self.time, self.reported) =
            wait.map_or((time, due.max(self.reported)), |wait| (self.events[wait].time.max(self.time), wait + 1));
        self.is_waiting = wait.is_some();
    }
}
