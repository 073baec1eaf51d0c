//! The options of an export that every format reads.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::ffmpeg::Video;
use super::png::Compression;
use crate::checksum::checksum;
use crate::{AlphaMode, Error, Result};

/// How far an export has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Frames finished, or the rows of a batch.
    pub done: u64,
    /// Frames or rows in all.
    pub total: u64,
}

/// As they were given, unchecked. The methods of [`Export`](crate::Export) describe them.
#[derive(Clone, Default)]
pub(crate) struct Options {
    pub(crate) output: PathBuf,
    pub(super) frames: Option<RangeInclusive<u64>>,
    pub(super) time: Option<f64>,
    pub(super) start_number: u64,
    pub(super) threads: usize,
    pub(crate) resume: bool,
    pub(super) alpha: AlphaMode,
    pub(super) compression: Compression,
    pub(super) over: Option<Video>,
    pub(super) on_progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    pub(super) cancel_flag: Option<Arc<AtomicBool>>,
}

impl Options {
    pub(crate) fn check_cancelled(&self) -> Result<()> {
        match &self.cancel_flag {
            Some(flag) if flag.load(Ordering::Relaxed) => Err(Error::cancelled()),
            _ => Ok(()),
        }
    }

    pub(crate) fn report_progress(&self, done: u64, total: u64) {
        self.on_progress.iter().for_each(|callback| callback(Progress { done, total }));
    }

    /// A checksum of the options that decide the output's bytes. A video is known by its length and its time.
    pub(super) fn fingerprint(&self, format: Option<&str>) -> u64 {
        let video = self.over.as_ref().and_then(|video| video.path.metadata().ok());
        let video = video.map(|file| (file.len(), file.modified().ok()));
        let selection = (&self.frames, self.time.map(f64::to_bits), self.start_number);
        checksum((format, self.alpha, self.compression, selection, video))
    }
}
