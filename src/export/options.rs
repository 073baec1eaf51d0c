//! The options of an export that every format reads.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use super::ffmpeg::Video;
use super::png::{Compression, PngEncoder};
use crate::checksum::checksum;
use crate::input::names;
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

/// What encodes a `.mov` file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Encoder {
    /// Kinetype's own, which needs no other program. Over a video, ffmpeg is used all the same.
    #[default]
    Builtin,
    /// ffmpeg's `prores_ks`.
    Ffmpeg,
}

impl FromStr for Encoder {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        names::choose("encoder", name, [("builtin", Self::Builtin), ("ffmpeg", Self::Ffmpeg)])
    }
}

/// An encoder, and the last file that it made.
type StillEncoder = (PngEncoder, Vec<u8>);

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
    pub(super) encoder: Encoder,
    /// For a lone PNG. A batch shares it between rows, so that it keeps its work on what they have in common.
    pub(crate) still_encoder: Option<Arc<Mutex<StillEncoder>>>,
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
        checksum((format, self.alpha, self.compression, self.encoder, selection, video))
    }
}
