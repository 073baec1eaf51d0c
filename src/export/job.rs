//! An export's options, checked against its frame source.

use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;

use super::budget::ThreadBudget;
use super::options::Options;
use super::report::Report;
use crate::input::check_range;
use crate::lock::lock;
use crate::scene::{FrameSource, existing_frames};
use crate::{AlphaMode, Error, FrameRate, Result, Warning, WarningKind, limits};

/// The frames to write. A format may change the public fields before it draws.
pub(super) struct Job<'a> {
    pub(super) options: &'a Options,
    pub(super) source: &'a dyn FrameSource,
    /// Never empty.
    pub(super) frames: Range<u64>,
    pub(super) rate: FrameRate,
    /// The time of frame 0, in seconds.
    pub(super) origin: f64,
    pub(super) alpha: AlphaMode,
    /// Whether a frame that looks the same as the one before is taken from it.
    pub(super) reuses_frames: bool,
    /// Whether each frame comes with the one before it.
    pub(super) compares_frames: bool,
    budget: ThreadBudget,
    done: Mutex<u64>,
}

impl<'a> Job<'a> {
    pub(super) fn new(options: &'a Options, source: &'a dyn FrameSource) -> Result<Self> {
        check_range("threads", options.threads, 0..=limits::THREADS)?;
        check_range("start_number", options.start_number, 0..=limits::START_NUMBER)?;
        let rate = source.frame_rate();
        let count = match &options.over {
            Some(video) => rate.frames_before(video.duration()).max(1),
            None => source.frame_count(),
        };
        let (frames, origin) = select_frames(options, count)?;
        check_range("frames", frames.end - frames.start, 1..=limits::FRAMES)?;
        let budget = ThreadBudget::new(options, source);
        budget.check()?;
        Ok(Self {
            options,
            source,
            frames,
            rate,
            origin,
            alpha: options.alpha,
            reuses_frames: true,
            compares_frames: false,
            budget,
            done: Mutex::new(0),
        })
    }

    /// The same job for one of its frames.
    pub(super) fn narrowed_to(&self, frame: u64) -> Self {
        Self { frames: frame..frame + 1, done: Mutex::new(0), ..*self }
    }

    /// Says so if more frames were asked for than there are.
    pub(super) fn warning(&self) -> Option<Warning> {
        let (asked, last) = (*self.options.frames.as_ref()?.end(), self.frames.end - 1);
        let message = format!("there is no frame {asked}, so the output ends with frame {last}; set a longer duration");
        (asked > last).then(|| Warning::new(WarningKind::Output, message))
    }

    pub(super) fn output(&self) -> &'a Path {
        &self.options.output
    }

    /// The width and the height of the output's pictures, in px.
    pub(super) fn size(&self) -> (u32, u32) {
        self.alpha.size(self.source.size())
    }

    pub(super) fn frame_count(&self) -> u64 {
        self.frames.end - self.frames.start
    }

    /// The time in seconds that `frame` shows.
    pub(super) fn time_of(&self, frame: u64) -> f64 {
        self.origin + self.rate.time_of(frame)
    }

    /// How long `frame` is shown, in whole ticks that add up to the true length.
    pub(super) fn ticks_of(&self, frame: u64, ticks_per_second: f64) -> u64 {
        let start = |frame: u64| (self.rate.time_of(frame - self.frames.start) * ticks_per_second).round() as u64;
        start(frame + 1) - start(frame)
    }

    /// Covers the same stretch of time at no more than `fastest` frames a second, which is all that `format` plays.
    pub(super) fn limit_rate(&mut self, fastest: u32, format: &str, report: &mut Report) -> Result<()> {
        if self.rate.as_f64() > f64::from(fastest) {
            report.warn(format!("browsers play {format} at up to {fastest} frames a second, so that is its rate"));
            let rate = FrameRate::new(fastest, 1)?;
            self.origin = self.time_of(self.frames.start);
            self.frames = 0..rate.frames_before(self.rate.time_of(self.frame_count())).max(1);
            self.rate = rate;
        }
        Ok(())
    }

    pub(super) fn thread_count(&self) -> usize {
        match self.frame_count() {
            1 => 1,
            frames => self.budget.threads(self.options.threads).min(frames as usize),
        }
    }

    pub(super) fn check_cancelled(&self) -> Result<()> {
        self.options.check_cancelled()
    }

    /// Counts one more frame as finished.
    pub(super) fn advance(&self) {
        let mut done = lock(&self.done);
        *done += 1;
        self.options.report_progress(*done, self.frame_count());
    }
}

/// The frames that `options` ask for out of `count`, and the time of frame 0.
pub(super) fn select_frames(options: &Options, count: u64) -> Result<(Range<u64>, f64)> {
    match (options.time, &options.frames) {
        (Some(_), Some(_)) => Err(Error::input("both a time and frames were asked for").with_help("give only one")),
        (Some(time), None) => check_range("time", time, 0.0..=limits::SECONDS).map(|()| (0..1, time)),
        (None, None) => Ok((0..count, 0.0)),
        (None, Some(frames)) => Ok((existing_frames(frames, count)?, 0.0)),
    }
}
