//! Drawing frames on all cores.
//!
//! The unit of work is a *run*: a frame, and those after it that look the same. Each thread holds one run at a
//! time, and where order matters it waits for its turn to hand it over. So nothing is queued or copied, and the
//! memory does not grow with the length.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use super::job::Job;
use super::worker::{RenderedFrame, Worker};
use crate::lock::lock;
use crate::{Error, Result};

impl Job<'_> {
    /// Calls `work` with the frames of each run, in no order. Each thread has a `State`, and they are returned.
    pub(super) fn for_each_run<State: Default + Send>(
        &self,
        work: impl Fn(&mut State, Range<u64>, &mut Worker<'_>) -> Result<()> + Sync,
    ) -> Result<Vec<State>> {
        WorkerPool::new(self).run(&work)
    }

    /// Draws each run and lets `encode` work on it, in parallel; then calls `deliver` for each frame, in order.
    pub(super) fn in_order<State: Default + Send>(
        &self,
        encode: impl Fn(&mut State, &RenderedFrame<'_>) -> Result<()> + Sync,
        deliver: impl FnMut(&mut State, &RenderedFrame<'_>, u64) -> Result<()> + Send,
    ) -> Result<()> {
        let (pool, deliver) = (WorkerPool::new(self), Mutex::new(deliver));
        pool.run(&|state, frames: Range<u64>, worker| {
            let rendered = worker.draw_run(frames)?;
            encode(state, &rendered)?;
            pool.wait_for_turn(rendered.frames.start)?;
            for frame in rendered.frames.clone() {
                self.check_cancelled()?;
                lock(&deliver)(state, &rendered, frame)?;
                self.advance();
            }
            pool.pass_turn(rendered.frames.end);
            Ok(())
        })?;
        Ok(())
    }
}

type Work<'a, State> = dyn Fn(&mut State, Range<u64>, &mut Worker<'_>) -> Result<()> + Sync + 'a;

/// What the threads of one pass over the frames share.
struct WorkerPool<'a> {
    job: &'a Job<'a>,
    unclaimed: AtomicU64,
    /// The next frame to be delivered.
    turn: Mutex<u64>,
    turn_changed: Condvar,
    stopped: AtomicBool,
    first_error: Mutex<Option<Error>>,
}

impl<'a> WorkerPool<'a> {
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

    /// The calling thread is one of the pool, so a lone frame starts no other.
    fn run<State: Default + Send>(&self, work: &Work<'_, State>) -> Result<Vec<State>> {
        let states = thread::scope(|scope| {
            // If the system has no more threads to give, those that we have do the work.
            let others: Vec<_> = (1..self.job.thread_count())
                .map_while(|_| thread::Builder::new().spawn_scoped(scope, || self.work_through(work)).ok())
                .collect();
            let own = self.work_through(work);
            let joined = others.into_iter().map(|other| other.join().unwrap_or_else(|e| std::panic::resume_unwind(e)));
            joined.chain([own]).collect()
        });
        lock(&self.first_error).take().map_or(Ok(states), Err)
    }

    fn work_through<State: Default>(&self, work: &Work<'_, State>) -> State {
        let _guard = StopOnPanic(self);
        let (mut state, mut worker) = (State::default(), Worker::new(self.job));
        while let Some(frames) = self.claim(&mut worker) {
            if let Err(error) = self.job.check_cancelled().and_then(|()| work(&mut state, frames, &mut worker)) {
                lock(&self.first_error).get_or_insert(error);
                self.stop();
            }
        }
        state
    }

    /// The next run. A frame that repeats another belongs to whichever thread has that one.
    fn claim(&self, worker: &mut Worker<'_>) -> Option<Range<u64>> {
        loop {
            let start = self.unclaimed.fetch_add(1, Ordering::Relaxed);
            if start >= self.job.frames.end || self.stopped.load(Ordering::Relaxed) {
                return None;
            }
            if !worker.repeats(start) {
                let mut end = start + 1;
                while worker.repeats(end) && self.job.check_cancelled().is_ok() {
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
struct StopOnPanic<'a>(&'a WorkerPool<'a>);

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

    use super::super::test_source::NumberedFrames;
    use super::*;
    use crate::{ErrorKind, Export, Format};

    fn job<'a>(export: &'a Export, source: &'a NumberedFrames) -> Job<'a> {
        Job::new(&export.options, source).unwrap()
    }

    #[test]
    fn frames_arrive_in_order_and_repeats_are_drawn_once() {
        let shown: Vec<u8> = (0..400).map(|frame| (frame / 7 + frame / 3) as u8).collect();
        for threads in [1, 2, 7] {
            let (export, source) = (Export::new("-").threads(threads).frames(4..=390), NumberedFrames::new(&shown));
            let mut seen = Vec::new();
            let deliver = |_: &mut (), rendered: &RenderedFrame<'_>, frame| {
                seen.push((frame, NumberedFrames::number_on(rendered.surface)));
                Ok(())
            };
            job(&export, &source).in_order(|_, _| Ok(()), deliver).unwrap();
            assert_eq!(seen, (4..=390).map(|frame| (frame, shown[frame as usize])).collect::<Vec<_>>());
            assert_eq!(source.drawn(), shown[4..=390].chunk_by(|a, b| a == b).count());
        }
    }

    #[test]
    fn the_first_error_stops_every_thread_and_is_the_one_reported() {
        let (export, source) = (Export::new("-").threads(4), NumberedFrames::counting(200));
        let encode = |_: &mut (), rendered: &RenderedFrame<'_>| {
            if rendered.frames.start == 9 { Err(Error::failure("9")) } else { Ok(()) }
        };
        assert_eq!(job(&export, &source).in_order(encode, |_, _, _| Ok(())).unwrap_err().message(), "9");
        assert!(source.drawn() <= 9 + 4);
    }

    #[test]
    #[should_panic = "frame 3"]
    fn a_panic_is_passed_on_and_hangs_nobody() {
        let (export, source) = (Export::new("-").threads(4), NumberedFrames::counting(50));
        let encode = |_: &mut (), rendered: &RenderedFrame<'_>| {
            if rendered.frames.start == 3 { panic!("frame 3") } else { Ok(()) }
        };
        job(&export, &source).in_order(encode, |_, _, _| Ok(())).unwrap();
    }

    #[test]
    fn cancelling_stops_within_a_long_run() {
        let flag = Arc::new(AtomicBool::new(false));
        let export = Export::new("-").cancel_flag(flag.clone());
        let mut delivered = 0;
        let deliver = |_: &mut (), _: &RenderedFrame<'_>, frame| {
            delivered += 1;
            flag.store(frame == 5, Ordering::Relaxed);
            Ok(())
        };
        let error = job(&export, &NumberedFrames::new(&[1; 100])).in_order(|_, _| Ok(()), deliver).unwrap_err();
        assert_eq!((error.kind(), delivered), (ErrorKind::Cancelled, 6));
    }

    #[test]
    fn the_null_format_draws_every_frame() {
        let source = NumberedFrames::new(&[1; 20]);
        let report = Export::new("").format(Format::NULL).run(&source).unwrap();
        assert_eq!((source.drawn(), report.to_string().as_str()), (20, "drew 20 frames and wrote nothing"));
    }
}
