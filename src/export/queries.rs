//! What an export's options come to, for its own job and for a batch of such exports.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use super::sequence::Pattern;
use super::{Export, Format, Progress};
use crate::checksum::checksum;
use crate::scene::FrameSource;
use crate::{Error, Result, limits, memory};

/// About the most memory that one thread takes to draw `footage`, and to convert and encode pictures of this size.
pub(super) fn thread_bytes(source: &dyn FrameSource, (width, height): (u32, u32)) -> u64 {
    const FOR_EACH_PIXEL: u64 = 9;
    source.renderer_bytes() + u64::from(width) * u64::from(height) * FOR_EACH_PIXEL
}

impl Export {
    pub(crate) fn output(&self) -> &Path {
        &self.output
    }

    /// The same options, for another output.
    pub(crate) fn with_output(&self, output: impl Into<PathBuf>) -> Self {
        Self { output: output.into(), ..self.clone() }
    }

    /// The format that was set, or else the one that the output's name calls for.
    pub(crate) fn resolved_format(&self) -> Result<Format> {
        self.format.map_or_else(|| Format::for_output(&self.output), Ok)
    }

    /// Whether the output is numbered files, so that runs with different [`frames`](Self::frames) add up to one.
    pub(crate) fn is_sequence(&self) -> bool {
        self.resolved_format().is_ok_and(|format| format == Format::PNG)
            && matches!(Pattern::of(&self.output), Ok(Some(_)))
    }

    pub(crate) fn resumes(&self) -> bool {
        self.resume
    }

    /// Whether it draws one picture of `footage`, and so keeps only one thread busy.
    pub(crate) fn is_still(&self, source: &dyn FrameSource) -> bool {
        let is_lone_png = self.resolved_format().is_ok_and(|format| format == Format::PNG) && !self.is_sequence();
        let is_one_frame = self.frames.as_ref().map_or(source.frame_count() == 1, |it| it.start() == it.end());
        self.over.is_none() && (self.time.is_some() || is_lone_png || is_one_frame)
    }

    /// The threads that were asked for, or fewer if their pictures of `footage`, at this size, would take too much memory.
    pub(crate) fn affordable_threads(&self, source: &dyn FrameSource, (width, height): (u32, u32)) -> usize {
        let wanted = match self.threads {
            0 => std::thread::available_parallelism().map_or(1, NonZero::get),
            threads => threads.min(limits::THREADS),
        };
        let affordable = limits::PIXELS_IN_FLIGHT / (u64::from(width) * u64::from(height)).max(1);
        let each = thread_bytes(source, (width, height));
        (2..=wanted.min(affordable as usize)).rfind(|&threads| memory::has_room(threads as u64 * each)).unwrap_or(1)
    }

    pub(crate) fn check_cancelled(&self) -> Result<()> {
        match &self.cancel_flag {
            Some(flag) if flag.load(Ordering::Relaxed) => Err(Error::cancelled()),
            _ => Ok(()),
        }
    }

    pub(crate) fn report_progress(&self, done: u64, total: u64) {
        self.on_progress.iter().for_each(|callback| callback(Progress { done, total }));
    }

    /// Stands for the options that decide the output's bytes. A video is known by its length and its time.
    pub(crate) fn fingerprint(&self) -> u64 {
        let video = self.over.as_ref().and_then(|video| video.path.metadata().ok());
        let video = video.map(|file| (file.len(), file.modified().ok()));
        let moments = (&self.frames, self.time.map(f64::to_bits), self.start_number);
        let options = (self.format.map(Format::name), self.alpha, self.compression, moments, video);
        checksum(options)
    }
}
