//! What ffprobe says about a video.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

use super::process::{file_url, last_words, start_error};
use crate::{Error, FrameRate, Result};

/// A video to lay an animation [`over`](crate::Export::over).
#[derive(Clone, Debug)]
pub struct Video {
    pub(in crate::export) path: PathBuf,
    /// The picture's place among the file's streams.
    pub(in crate::export) stream: u64,
    /// The codec of each sound track.
    pub(in crate::export) sound: Vec<String>,
    pub(in crate::export) names_its_matrix: bool,
    pub(in crate::export) is_hdr: bool,
    size: (u32, u32),
    frame_rate: FrameRate,
    duration: f64,
}

impl Video {
    /// Asks `ffprobe`, which comes with ffmpeg, about the file at `path`.
    ///
    /// # Errors
    /// If `ffprobe` is not on the `PATH`, or the file is no video.
    pub fn probe(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let refusal = |reason: &str| {
            Error::input(format!("cannot use {} as a video: {reason}", path.display()))
                .with_help("name a movie file, such as an .mp4 or a .mov")
        };
        if !fs::metadata(path).map_err(|cause| refusal(&cause.to_string()))?.is_file() {
            return Err(refusal("it is not a file"));
        }
        let mut command = Command::new("ffprobe");
        command.args(["-loglevel", "error", "-of", "json", "-show_streams", "-show_format", "-i"]).arg(file_url(path));
        let output = command.stdin(Stdio::null()).output().map_err(|cause| start_error("ffprobe", &cause))?;
        match serde_json::from_slice(&output.stdout) {
            Ok(description) if output.status.success() => Self::read(path, &description).map_err(refusal),
            _ => Err(refusal(&last_words(&output.stderr))),
        }
    }

    fn read(path: &Path, description: &Value) -> Result<Self, &'static str> {
        let streams = |kind: &'static str| {
            description["streams"].as_array().into_iter().flatten().filter(move |stream| stream["codec_type"] == kind)
        };
        if description["format"]["format_name"].as_str().is_some_and(|name| name == "image2" || name.ends_with("_pipe"))
        {
            return Err("it is a still picture, which can be a background instead");
        }
        let is_cover_art = |stream: &Value| stream["disposition"]["attached_pic"] == 1;
        let picture = streams("video").find(|stream| !is_cover_art(stream)).ok_or("it has no picture")?;
        Ok(Self {
            path: path.to_owned(),
            stream: picture["index"].as_u64().unwrap_or(0),
            sound: streams("audio").map(|stream| stream["codec_name"].as_str().unwrap_or("").to_owned()).collect(),
            names_its_matrix: picture["color_space"].as_str().is_some_and(|name| name != "unknown"),
            is_hdr: matches!(picture["color_transfer"].as_str(), Some("smpte2084" | "arib-std-b67")),
            size: shown_size(picture).ok_or("its picture has no size")?,
            frame_rate: frame_rate(picture).ok_or("it has no frame rate")?,
            duration: duration(picture, &description["format"]).ok_or("it does not say how long it is")?,
        })
    }

    /// The width and the height in px as a player shows it: turned upright, and with square pixels.
    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// Its rate; the usual one, if it varies.
    pub fn frame_rate(&self) -> FrameRate {
        self.frame_rate
    }

    /// Its length in seconds.
    pub fn duration(&self) -> f64 {
        self.duration
    }
}

/// A number above 0, or a fraction such as "30000/1001" or "4:3".
fn number(value: &Value) -> Option<f64> {
    let text = value.as_str()?;
    let (numerator, denominator) = text.split_once(['/', ':']).unwrap_or((text, "1"));
    Some(numerator.parse::<f64>().ok()? / denominator.parse::<f64>().ok()?).filter(|n| n.is_finite() && *n > 0.0)
}

fn shown_size(picture: &Value) -> Option<(u32, u32)> {
    let stretch = number(&picture["sample_aspect_ratio"]).unwrap_or(1.0);
    let (width, height) = (picture["width"].as_f64()?, picture["height"].as_f64()?);
    let width = if stretch == 1.0 { width } else { (width * stretch / 2.0).round() * 2.0 };
    let side_data = picture["side_data_list"].as_array().into_iter().flatten();
    let degrees = side_data.filter_map(|data| data["rotation"].as_f64()).next().unwrap_or(0.0);
    let is_on_its_side = (degrees.rem_euclid(180.0) - 90.0).abs() < 1.0;
    let (width, height) = if is_on_its_side { (height, width) } else { (width, height) };
    (width >= 1.0 && height >= 1.0).then_some((width as u32, height as u32))
}

/// The stated rate. But where frames come unevenly that can be any common multiple, and the mean is nearer.
fn frame_rate(picture: &Value) -> Option<FrameRate> {
    let stated = picture["r_frame_rate"].as_str().and_then(|rate| rate.parse::<FrameRate>().ok());
    match (stated, number(&picture["avg_frame_rate"])) {
        (Some(stated), Some(mean)) if stated.as_f64() < 1.5 * mean => Some(stated),
        (_, Some(mean)) => format!("{mean:.2}").parse().ok(),
        (stated, None) => stated,
    }
}

/// From the start of the file to the end of its picture, in seconds.
fn duration(picture: &Value, file: &Value) -> Option<f64> {
    let start = |part: &Value| number(&part["start_time"]).unwrap_or(0.0);
    let own = number(&picture["duration"]).map(|length| length + (start(picture) - start(file)).max(0.0));
    own.or_else(|| number(&file["duration"]))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(picture: Value) -> Video {
        let cover = json!({ "codec_type": "video", "width": 9, "height": 9, "disposition": { "attached_pic": 1 } });
        Video::read(Path::new("a.mp4"), &json!({ "streams": [cover, picture], "format": { "duration": "2.5" } }))
            .unwrap()
    }

    #[test]
    fn a_phone_s_video_is_upright_and_has_its_usual_rate() {
        let video = read(json!({
            "codec_type": "video", "width": 1920, "height": 1080, "side_data_list": [{ "rotation": -90 }],
            "r_frame_rate": "600/1", "avg_frame_rate": "18000/601", "duration": "2.4",
        }));
        assert_eq!((video.size(), video.duration()), ((1080, 1920), 2.4));
        assert_eq!(video.frame_rate().to_string(), "599/20");
    }

    #[test]
    fn wide_pixels_become_square_and_a_fractional_rate_stays_exact() {
        let video = read(json!({
            "codec_type": "video", "width": 1440, "height": 1080, "sample_aspect_ratio": "4:3",
            "r_frame_rate": "30000/1001", "avg_frame_rate": "0/0",
        }));
        assert_eq!((video.size(), video.duration()), ((1920, 1080), 2.5));
        assert_eq!(video.frame_rate().to_string(), "30000/1001");
    }
}
