//! Playing, pausing, stopping and stepping.

use super::run::Run;
use super::settings::{AnimationState, TimeAnchor};
use crate::Result;
use crate::curve::INSTANT;
use crate::playback::Event;
use crate::playback::checks::check_step;
use crate::playback::fade::Fade;

/// What an [`AnimationState`] is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It was never played, or was stopped, or has finished.
    Stopped,
    /// Its time runs, or will after its delay.
    Playing,
    /// Its time is held.
    Paused,
}

impl AnimationState {
    /// Whether it is stopped, playing or paused.
    pub fn status(&self) -> Status {
        match self.run {
            Some(run) if run.is_finished || run.was_stopped(self.clock) => Status::Stopped,
            Some(run) if run.is_paused => Status::Paused,
            Some(_) => Status::Playing,
            None => Status::Stopped,
        }
    }

    /// Starts a stopped clip from its beginning, which is its end at a negative speed. Resumes a paused one.
    pub fn play(&mut self) {
        match self.status() {
            Status::Stopped => self.start(self.fade_in),
            Status::Paused => self.resume(),
            Status::Playing => {}
        }
    }

    fn start(&mut self, fade_in: f64) {
        let start = self.clock + self.delay;
        self.run = Some(Run { start, fade: Fade::rising(start, fade_in), is_paused: false, is_finished: false });
        self.anchor = TimeAnchor { clock: self.clock, time: self.passes.start_time(self.speed) };
        self.log.rewind_to(f64::NEG_INFINITY);
        self.log.push(Event::Play);
    }

    /// Holds the time of a playing clip. It keeps its pose, and a fade goes on.
    pub fn pause(&mut self) {
        if self.status() == Status::Playing {
            self.set_paused(true, Event::Pause);
        }
    }

    /// Lets a paused clip go on.
    pub fn resume(&mut self) {
        if self.status() == Status::Paused {
            self.set_paused(false, Event::Resume);
        }
    }

    fn set_paused(&mut self, is_paused: bool, event: Event) {
        self.reanchor();
        self.run = self.run.map(|run| Run { is_paused, ..run });
        self.log.push(event);
    }

    /// Fades the clip out, also if it has finished. Its time runs on until it has left.
    pub fn stop(&mut self) {
        self.fade_out_over(self.fade_out);
    }

    pub(in crate::playback) fn fade_out_over(&mut self, seconds: f64) {
        if let Some(run) = self.run.as_mut().filter(|run| !run.was_stopped(self.clock)) {
            (run.fade.stop, run.fade.fade_out) = (self.clock, seconds);
            self.log.push(Event::Stop);
        }
    }

    /// Plays, fading in over `seconds`. A clip that still shows goes on from where it is, so that nothing jumps.
    pub(in crate::playback) fn fade_in_over(&mut self, seconds: f64) {
        let first_level = self.fade();
        let Some(run) = self.run.filter(|_| first_level > 0.0) else { return self.start(seconds) };
        self.reanchor();
        self.run = Some(Run { fade: Fade { first_level, ..Fade::rising(self.clock, seconds) }, ..run });
        if run.was_stopped(self.clock) {
            self.log.push(Event::Play);
        }
        self.resume();
    }

    /// Jumps to the end, or to the end of the first pass if it never ends. The next update reports the events that
    /// this skips. It does nothing to a stopped clip.
    pub fn skip_to_end(&mut self) {
        if self.status() == Status::Stopped {
            return;
        }
        self.resume();
        let from = self.time();
        let first_pass_end = if self.speed < 0.0 { from } else { from.max(self.passes.duration) };
        if let Some(run) = &mut self.run {
            run.postpone((self.clock - run.start).min(0.0));
        }
        self.jump_to(self.passes.end_time(self.speed).unwrap_or(first_pass_end));
        self.report_progress(from);
    }

    /// Moves on by `step` seconds.
    ///
    /// # Errors
    /// If `step` is negative or not a number.
    pub fn update(&mut self, step: f64) -> Result<()> {
        check_step(step)?;
        let (from, is_playing) = (self.time(), self.status() == Status::Playing);
        if let Some(run) = self.run.as_mut().filter(|run| run.is_paused && !run.has_started(self.clock)) {
            run.postpone(step);
        }
        self.clock += step;
        self.log.begin_update();
        if is_playing && self.run.is_some_and(|run| run.has_started(self.clock)) {
            self.report_progress(from);
        }
        self.log.end_update();
        Ok(())
    }

    /// What happened in the last update, and in the calls just before it, in order.
    pub fn events(&self) -> &[Event] {
        self.log.reported()
    }

    fn report_progress(&mut self, from: f64) {
        let time = self.time();
        self.log.reveal_to(self.passes.furthest(time).max(self.passes.furthest(from)));
        let count = self.passes.ended_between(from, time);
        if count > 0 {
            self.log.push(Event::PassEnded { count });
        }
        if let (Some(end_time), Some(run)) = (self.reached_end(), &mut self.run) {
            // The anchor goes where the end was reached, so that a seek back finds its way.
            let taken = if self.speed == 0.0 { 0.0 } else { (end_time - self.anchor.time) / self.speed };
            self.anchor =
                TimeAnchor { clock: (self.anchor.clock.max(run.start) + taken).min(self.clock), time: end_time };
            run.is_finished = true;
            self.log.push(Event::Finished);
        }
    }

    fn reached_end(&self) -> Option<f64> {
        self.passes.end_time(self.speed).filter(|end_time| (end_time - self.time()).abs() <= INSTANT)
    }

    /// Moves the clock either way, as if the clip had always had its present speed.
    pub(in crate::playback) fn seek_by(&mut self, seconds: f64) {
        self.clock += seconds;
        if let Some(run) = self.run.as_mut().filter(|_| self.clock + INSTANT < self.anchor.clock) {
            run.is_finished = false;
        }
        self.log.rewind_to(self.passes.furthest(self.time()));
    }
}
