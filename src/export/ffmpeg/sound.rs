//! A video's sound tracks.

use std::ops::Range;
use std::path::Path;

use serde_json::Value;

use super::probe::{known, number, probe};
use crate::{Error, Result};

#[derive(Clone, Debug)]
pub(in crate::export) struct SoundTrack {
    /// Its place among the file's streams.
    pub(in crate::export) stream: u64,
    pub(in crate::export) codec: String,
    pub(in crate::export) sample_rate: f64,
    pub(in crate::export) channels: u32,
    /// Whether it has more than 16 bits a sample.
    pub(in crate::export) is_deep: bool,
    /// When it plays: by the file's clock as it is read, and in seconds of the video once that has been timed.
    pub(in crate::export) span: Range<f64>,
}

impl SoundTrack {
    /// The first one of the file at `path`.
    pub(in crate::export) fn first_of(path: &Path) -> Result<Self> {
        let mut json = String::new();
        let outcome = probe(path, "-of json -show_streams -select_streams a:0", |line| json.push_str(line))?;
        let description: Value = serde_json::from_str(&json).unwrap_or_default();
        Self::read(&description["streams"][0])
            .map_err(|_| Error::failure(format!("ffmpeg cannot read the sound of {}: {}", path.display(), outcome.log)))
    }

    /// The track that ffprobe describes, or else the name of its codec, which ffmpeg cannot decode.
    pub(super) fn read(stream: &Value) -> Result<Self, &str> {
        let codec = known(&stream["codec_name"]);
        // Only a decoder can tell the format of the samples.
        let (Some(codec), Some(_)) = (codec, known(&stream["sample_fmt"])) else {
            return Err(stream["codec_tag_string"]
                .as_str()
                .filter(|tag| !tag.contains('['))
                .or(codec)
                .unwrap_or("unknown"));
        };
        let bits = ["bits_per_sample", "bits_per_raw_sample"].map(|field| number(&stream[field]).unwrap_or(0.0));
        Ok(Self {
            stream: stream["index"].as_u64().unwrap_or(0),
            codec: codec.to_owned(),
            sample_rate: number(&stream["sample_rate"]).unwrap_or(0.0),
            channels: number(&stream["channels"]).unwrap_or(0.0).min(64.0) as u32,
            is_deep: bits.iter().any(|&bits| bits > 16.0),
            span: number(&stream["start_time"]).unwrap_or(0.0)..f64::INFINITY,
        })
    }
}
