//! What to write, where, and how.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::job::Job;
use super::{Compression, Format, Report, Video};
use crate::scene::FrameSource;
use crate::{AlphaMode, Result, Scene};

/// What an [`Export`] can write: a [`Scene`], or [`Captions`](crate::jobs::Captions). It cannot be implemented outside this crate.
#[expect(private_bounds, reason = "the private supertrait seals this one")]
pub trait Exportable: FrameSource {}

impl Exportable for Scene {}

/// How far an export has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Frames finished, or the rows of a batch.
    pub done: u64,
    /// Frames or rows in all.
    pub total: u64,
}

/// Writes an animation to files.
///
/// A file appears under its name only when it is whole, so a failure or a cancellation leaves no broken one.
///
/// ```
/// use kinetype::{Export, Scene, Style, preset::Preset};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let folder = folder.path();
/// let scene = Scene::title("Hello", Style::new(), Preset::load("rise")?)?;
/// let report = Export::new(folder.join("hello_####.png"))
///     .frames(0..=2)
///     .on_progress(|progress| eprintln!("{} of {}", progress.done, progress.total))
///     .run(&scene)?;
/// assert_eq!(report.frames(), 3);
/// # Ok::<(), kinetype::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Export {
    pub(super) output: PathBuf,
    pub(super) format: Option<Format>,
    pub(super) frames: Option<RangeInclusive<u64>>,
    pub(super) time: Option<f64>,
    pub(super) start_number: u64,
    pub(super) threads: usize,
    pub(super) resume: bool,
    pub(super) alpha: AlphaMode,
    pub(super) compression: Compression,
    pub(super) over: Option<Video>,
    pub(super) on_progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    pub(super) cancel_flag: Option<Arc<AtomicBool>>,
}

impl Export {
    /// `output` is a folder (for `frame_0000.png` and so on), a pattern (`shot_%04d.png` or `shot_####.png`),
    /// a file whose extension picks the format, or `-` for standard output. Missing folders are created.
    pub fn new(output: impl Into<PathBuf>) -> Self {
        Self {
            output: output.into(),
            format: None,
            frames: None,
            time: None,
            start_number: 0,
            threads: 0,
            resume: false,
            alpha: AlphaMode::default(),
            compression: Compression::default(),
            over: None,
            on_progress: None,
            cancel_flag: None,
        }
    }

    /// Uses this format, whatever the output's extension.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Writes only these frames, counted from 0. Their files are the same as in a whole run.
    pub fn frames(self, frames: RangeInclusive<u64>) -> Self {
        Self { frames: Some(frames), ..self }
    }

    /// Writes the one picture at `seconds`.
    pub fn time(self, seconds: f64) -> Self {
        Self { time: Some(seconds), ..self }
    }

    /// The number in the name of frame 0's file. It is 0 unless set.
    pub fn start_number(self, start_number: u64) -> Self {
        Self { start_number, ..self }
    }

    /// Draws on this many threads. 0, the default, means one for each core. The output is the same.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Keeps the finished frames of a PNG sequence, and refuses if they were made from other inputs.
    pub fn resume(self, resume: bool) -> Self {
        Self { resume, ..self }
    }

    /// How transparency is stored.
    pub fn alpha(self, alpha: AlphaMode) -> Self {
        Self { alpha, ..self }
    }

    /// How hard to work at making PNG, APNG and WebP files small.
    pub fn compression(self, compression: Compression) -> Self {
        Self { compression, ..self }
    }

    /// Burns the animation into `video`, whose size it must have. A movie keeps the video's length and sound,
    /// and a lone PNG shows one moment of it.
    pub fn over(self, video: Video) -> Self {
        Self { over: Some(video), ..self }
    }

    /// Calls `callback` as frames are finished, from any thread, but from one at a time.
    pub fn on_progress(self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { on_progress: Some(Arc::new(callback)), ..self }
    }

    /// Stops soon after `flag` is set, with an error of the kind [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn cancel_flag(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel_flag: Some(flag), ..self }
    }

    /// Draws and writes `footage`, and returns when it is done.
    ///
    /// # Errors
    /// [`Input`](crate::ErrorKind::Input) if the options suit neither each other nor the format,
    /// [`Io`](crate::ErrorKind::Io) if writing or ffmpeg fails, and [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn run(&self, source: &impl Exportable) -> Result<Report> {
        self.run_source(source)
    }

    fn run_source(&self, source: &dyn FrameSource) -> Result<Report> {
        let writer = self.resolved_format()?.writer();
        let job = Job::new(self, source, writer)?;
        let mut report = Report::default();
        report.warnings.extend(job.warning());
        writer.write(job, &mut report)?;
        Ok(report)
    }
}

/// Whether `output` stands for standard output.
pub(super) fn is_standard_output(output: &Path) -> bool {
    output.as_os_str() == "-"
}

impl fmt::Debug for Export {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Export").field("output", &self.output).field("format", &self.format).finish_non_exhaustive()
    }
}
