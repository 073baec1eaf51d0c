//! Drawing frames on all cores.
//!
//! The unit of work is a *shot*: a frame, and those after it that look the same. Each thread holds one shot at a
//! time, and where order matters it waits for its turn to hand it over. So nothing is queued or copied, and the
//! memory does not grow with the length.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use super::job::{Job, Lens};
use crate::lock::lock;
use crate::raster::Surface;
use crate::{Error, Result};

/// A drawn shot.
pub(super) struct Shot<'a> {
    pub(super) frames: Range<u64>,
    pub(super) surface: &'a Surface,
}

impl Job<'_> {
    /// Calls `work` with the frames of each shot, in no order. Each thread has a `State`, and they are returned.
    pub(super) fn for_each_shot<State: Default + Send>(
        &self,
        work: impl Fn(&mut State, Range<u64>, &mut Lens<'_>) -> Result<()> + Sync,
    ) -> Result<Vec<State>> {
        Crew::new(self).run(&work)
    }

    /// Draws each shot and lets `encode` work on it, in parallel; then calls `deliver` for each frame, in order.
    pub(super) fn in_order<State: Default + Send>(
        &self,
        encode: impl Fn(&mut State, &Shot<'_>) -> Result<()> + Sync,
        deliver: impl FnMut(&mut State, &Shot<'_>, u64) -> Result<()> + Send,
    ) -> Result<()> {
        let (crew, deliver) = (Crew::new(self), Mutex::new(deliver));
        crew.run(&|state, frames: Range<u64>, lens| {
            let shot = Shot { surface: lens.draw(frames.start)?, frames };
            encode(state, &shot)?;
            crew.wait_for_turn(shot.frames.start)?;
            for frame in shot.frames.clone() {
                self.check_cancelled()?;
                lock(&deliver)(state, &shot, frame)?;
                self.advance();
            }
            crew.pass_turn(shot.frames.end);
            Ok(())
        })?;
        Ok(())
    }
}

type Work<'a, State> = dyn Fn(&mut State, Range<u64>, &mut Lens<'_>) -> Result<()> + Sync + 'a;

/// What the threads of one pass over the frames share.
struct Crew<'a> {
    job: &'a Job<'a>,
    unclaimed: AtomicU64,
    /// The next frame to be delivered.
    turn: Mutex<u64>,
    turn_changed: Condvar,
    stopped: AtomicBool,
    first_error: Mutex<Option<Error>>,
}

impl<'a> Crew<'a> {
    fn new(job: &'a Job<'a>) -> Self {
        Self {
            job,
            unclaimed: AtomicU64::new(job.frames.start),
            turn: Mutex::new(job.frames.start),
            turn_changed: Condvar::new(),
            stopped: AtomicBool::new(false),
            first_error: Mutex::new(None),
        }
    }

    /// The calling thread is one of the crew, so a lone frame starts no other.
    fn run<State: Default + Send>(&self, work: &Work<'_, State>) -> Result<Vec<State>> {
        let states = thread::scope(|scope| {
            // If the system has no more threads to give, those that we have do the work.
            let others: Vec<_> = (1..self.job.thread_count())
                .map_while(|_| thread::Builder::new().spawn_scoped(scope, || self.serve(work)).ok())
                .collect();
            let own = self.serve(work);
            let joined = others.into_iter().map(|other| other.join().unwrap_or_else(|e| std::panic::resume_unwind(e)));
            joined.chain([own]).collect()
        });
        lock(&self.first_error).take().map_or(Ok(states), Err)
    }

    fn serve<State: Default>(&self, work: &Work<'_, State>) -> State {
        let _guard = StopOnPanic(self);
        let (mut state, mut lens) = (State::default(), self.job.lens());
        while let Some(frames) = self.claim(&mut lens) {
            if let Err(error) = self.job.check_cancelled().and_then(|()| work(&mut state, frames, &mut lens)) {
                lock(&self.first_error).get_or_insert(error);
                self.stop();
            }
        }
        state
    }

    /// The next shot. A frame that repeats another belongs to whichever thread has that one.
    fn claim(&self, lens: &mut Lens<'_>) -> Option<Range<u64>> {
        loop {
            let start = self.unclaimed.fetch_add(1, Ordering::Relaxed);
            if start >= self.job.frames.end || self.stopped.load(Ordering::Relaxed) {
                return None;
            }
            if !lens.repeats(start) {
                let mut end = start + 1;
                while lens.repeats(end) && self.job.check_cancelled().is_ok() {
                    end += 1;
                    self.unclaimed.fetch_max(end, Ordering::Relaxed);
                }
                return Some(start..end);
            }
        }
    }

    /// Fails if another thread has: that one's error is the one reported.
    fn wait_for_turn(&self, frame: u64) -> Result<()> {
        let is_early = |turn: &mut u64| *turn != frame && !self.stopped.load(Ordering::Relaxed);
        let turn = self.turn_changed.wait_while(lock(&self.turn), is_early).unwrap_or_else(PoisonError::into_inner);
        if *turn == frame { Ok(()) } else { Err(Error::cancelled()) }
    }

    fn pass_turn(&self, frame: u64) {
        *lock(&self.turn) = frame;
        self.turn_changed.notify_all();
    }

    fn stop(&self) {
        // Under the lock, so that no thread is between its check and its wait.
        let _turn = lock(&self.turn);
        self.stopped.store(true, Ordering::Relaxed);
        self.turn_changed.notify_all();
    }
}

/// Keeps the others from waiting for ever on a thread that has panicked.
struct StopOnPanic<'a>(&'a Crew<'a>);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.stop();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::super::test_source::Slides;
    use super::*;
    use crate::{ErrorKind, Export, Format};

    fn job<'a>(export: &'a Export, slides: &'a Slides) -> Job<'a> {
        Job::new(export, slides, Format::RAW.writer()).unwrap()
    }

    #[test]
    fn frames_arrive_in_order_and_repeats_are_drawn_once() {
        let shown: Vec<u8> = (0..400).map(|frame| (frame / 7 + frame / 3) as u8).collect();
        for threads in [1, 2, 7] {
            let (export, slides) = (Export::new("-").threads(threads).frames(4..=390), Slides::new(&shown));
            let mut seen = Vec::new();
            let deliver = |_: &mut (), shot: &Shot<'_>, frame| {
                seen.push((frame, Slides::number_on(shot.surface)));
                Ok(())
            };
            job(&export, &slides).in_order(|_, _| Ok(()), deliver).unwrap();
            assert_eq!(seen, (4..=390).map(|frame| (frame, shown[frame as usize])).collect::<Vec<_>>());
            assert_eq!(slides.drawn(), shown[4..=390].chunk_by(|a, b| a == b).count());
        }
    }

    #[test]
    fn the_first_error_stops_every_thread_and_is_the_one_reported() {
        let (export, slides) = (Export::new("-").threads(4), Slides::counting(200));
        let encode =
            |_: &mut (), shot: &Shot<'_>| if shot.frames.start == 9 { Err(Error::failure("9")) } else { Ok(()) };
        assert_eq!(job(&export, &slides).in_order(encode, |_, _, _| Ok(())).unwrap_err().message(), "9");
        assert!(slides.drawn() <= 9 + 4);
    }

    #[test]
    #[should_panic = "frame 3"]
    fn a_panic_is_passed_on_and_hangs_nobody() {
        let (export, slides) = (Export::new("-").threads(4), Slides::counting(50));
        let encode = |_: &mut (), shot: &Shot<'_>| if shot.frames.start == 3 { panic!("frame 3") } else { Ok(()) };
        job(&export, &slides).in_order(encode, |_, _, _| Ok(())).unwrap();
    }

    #[test]
    fn cancelling_stops_within_a_long_shot() {
        let flag = Arc::new(AtomicBool::new(false));
        let export = Export::new("-").cancel_flag(flag.clone());
        let mut delivered = 0;
        let deliver = |_: &mut (), _: &Shot<'_>, frame| {
            delivered += 1;
            flag.store(frame == 5, Ordering::Relaxed);
            Ok(())
        };
        let error = job(&export, &Slides::new(&[1; 100])).in_order(|_, _| Ok(()), deliver).unwrap_err();
        assert_eq!((error.kind(), delivered), (ErrorKind::Cancelled, 6));
    }

    #[test]
    fn the_null_format_draws_every_frame() {
        let slides = Slides::new(&[1; 20]);
        let report = Export::new("").format(Format::NULL).run(&slides).unwrap();
        assert_eq!((slides.drawn(), report.to_string().as_str()), (20, "drew 20 frames and wrote nothing"));
    }
}
