//! What to write, where, and how.

use std::fmt;
use std::ops::Range;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::budget::ThreadBudget;
use super::ffmpeg::Video;
use super::formats::Format;
use super::input_files::InputFiles;
use super::job::{Job, select_frames};
use super::options::{Encoder, Options, Progress};
use super::png::Compression;
use super::report::Report;
use super::sequence::Pattern;
use crate::scene::FrameSource;
use crate::{AlphaMode, Error, Result, Scene, limits};

/// What an [`Export`] can write: a [`Scene`], or [`Captions`](crate::jobs::Captions). It cannot be implemented outside this crate.
#[expect(private_bounds, reason = "the private supertrait seals this one")]
pub trait Exportable: FrameSource {}

impl Exportable for Scene {}

/// Writes an animation to files.
///
/// A file appears under its name only when it is whole, so a failure or a cancellation leaves no broken one. An export
/// that would replace a file from which its animation or its video was read is refused before it writes anything.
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
    pub(crate) options: Options,
    format: Option<Format>,
}

impl Export {
    /// `output` is a folder (for `frame_0000.png` and so on), a pattern (`shot_%04d.png` or `shot_####.png`),
    /// a file whose extension picks the format, or `-` for standard output. Missing folders are created.
    pub fn new(output: impl Into<PathBuf>) -> Self {
        Self { options: Options { output: output.into(), ..Options::default() }, format: None }
    }

    /// Uses this format, whatever the output's extension.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Writes only these frames, counted from 0. Their files are the same as in a whole run.
    pub fn frames(mut self, frames: RangeInclusive<u64>) -> Self {
        self.options.frames = Some(frames);
        self
    }

    /// Writes the one picture at `seconds`.
    pub fn time(mut self, seconds: f64) -> Self {
        self.options.time = Some(seconds);
        self
    }

    /// The number in the name of frame 0's file. It is 0 unless set.
    pub fn start_number(mut self, start_number: u64) -> Self {
        self.options.start_number = start_number;
        self
    }

    /// Draws on this many threads. 0, the default, means one for each core. The output is the same.
    pub fn threads(mut self, threads: usize) -> Self {
        self.options.threads = threads;
        self
    }

    /// Keeps the finished frames of a PNG sequence, and refuses if they were made from other inputs.
    pub fn resume(mut self, resume: bool) -> Self {
        self.options.resume = resume;
        self
    }

    /// How transparency is stored.
    pub fn alpha(mut self, alpha: AlphaMode) -> Self {
        self.options.alpha = alpha;
        self
    }

    /// How hard to work at making PNG, APNG and WebP files small.
    pub fn compression(mut self, compression: Compression) -> Self {
        self.options.compression = compression;
        self
    }

    /// What encodes a `.mov` file.
    pub fn encoder(mut self, encoder: Encoder) -> Self {
        self.options.encoder = encoder;
        self
    }

    /// Burns the animation into `video`, whose size it must have. A movie keeps the video's length and sound,
    /// and a lone PNG shows one frame of it.
    pub fn over(mut self, video: Video) -> Self {
        self.options.over = Some(video);
        self
    }

    /// Calls `callback` as frames are finished, from any thread, but from one at a time.
    pub fn on_progress(mut self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.options.on_progress = Some(Arc::new(callback));
        self
    }

    /// Stops soon after `flag` is set, with an error of the kind [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn cancel_flag(mut self, flag: Arc<AtomicBool>) -> Self {
        self.options.cancel_flag = Some(flag);
        self
    }

    /// Draws and writes `source`, and returns when it is done.
    ///
    /// # Errors
    /// [`Input`](crate::ErrorKind::Input) if the options suit neither each other nor the format, or an output is an input,
    /// [`Io`](crate::ErrorKind::Io) if writing or ffmpeg fails, and [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn run(&self, source: &impl Exportable) -> Result<Report> {
        self.run_source(source)
    }

    pub(crate) fn run_source(&self, source: &dyn FrameSource) -> Result<Report> {
        let writer = self.resolved_format()?.writer();
        if self.options.over.is_some() && !writer.burns_in(&self.options) {
            return Err(Error::input("only a movie, one picture or a contact sheet can be laid over a video")
                .with_help("write an .mp4, .mov or .webm file, or one .png"));
        }
        let job = Job::new(&self.options, source)?;
        self.check_spares(&self.input_files(source.input_files()), source.frame_count())?;
        let mut report = Report::default();
        report.warnings.extend(job.warning());
        writer.write(job, &mut report)?;
        Ok(report)
    }
}

/// What the options come to, for a batch of such exports and for the command line.
impl Export {
    pub(crate) fn output(&self) -> &Path {
        &self.options.output
    }

    /// The same options, for another output.
    pub(crate) fn with_output(&self, output: impl Into<PathBuf>) -> Self {
        Self { options: Options { output: output.into(), ..self.options.clone() }, format: self.format }
    }

    /// The format that was set, or else the one that the output's name calls for.
    pub(crate) fn resolved_format(&self) -> Result<Format> {
        self.format.map_or_else(|| Format::for_output(self.output()), Ok)
    }

    /// Whether the output is numbered files, so that runs with different [`frames`](Self::frames) add up to one.
    pub(crate) fn is_sequence(&self) -> bool {
        self.is_png() && matches!(Pattern::of(self.output()), Ok(Some(_)))
    }

    fn is_png(&self) -> bool {
        self.resolved_format().is_ok_and(|format| format == Format::PNG)
    }

    /// Whether it draws one picture of `source`, and so keeps only one thread busy.
    pub(crate) fn is_still(&self, source: &dyn FrameSource) -> bool {
        let Options { frames, time, over, .. } = &self.options;
        let is_one_frame = frames.as_ref().map_or(source.frame_count() == 1, |it| it.start() == it.end());
        over.is_none() && (time.is_some() || is_one_frame || self.is_png() && !self.is_sequence())
    }

    /// The threads that were asked for, or fewer if their frames of `source` would take too much memory.
    pub(crate) fn affordable_threads(&self, source: &dyn FrameSource) -> usize {
        ThreadBudget::new(&self.options, source).threads(self.options.threads)
    }

    /// The `files` that an animation was made from, and those that the export itself reads.
    pub(crate) fn input_files(&self, files: impl IntoIterator<Item = PathBuf>) -> InputFiles {
        InputFiles::new(files.into_iter().chain(self.options.over.as_ref().map(|video| video.path.clone())))
    }

    /// Refuses if writing an animation of `frame_count` frames would replace one of `inputs`.
    pub(crate) fn check_spares(&self, inputs: &InputFiles, frame_count: u64) -> Result<()> {
        // Frames that cannot be selected, or are too many, are refused by the run, and never written.
        let frames = select_frames(&self.options, frame_count).map(|(frames, _)| frames).ok();
        let frames = frames.filter(|frames| frames.end - frames.start <= limits::FRAMES).unwrap_or_default();
        inputs.check(self.files(frames)?)
    }

    /// Every file that it writes for `frames`.
    pub(crate) fn files(&self, frames: Range<u64>) -> Result<Box<dyn Iterator<Item = PathBuf>>> {
        Ok(self.resolved_format()?.writer().files(&self.options, frames))
    }

    /// A checksum of the options that decide the output's bytes.
    pub(crate) fn fingerprint(&self) -> u64 {
        self.options.fingerprint(self.format.map(Format::name))
    }
}

impl fmt::Debug for Export {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Export")
            .field("output", &self.options.output)
            .field("format", &self.format)
            .finish_non_exhaustive()
    }
}
