//! What ffprobe says about a video.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::probe::{known, positive, probe};
use super::timing::{Header, Timing};
use super::{SoundTrack, VideoColor};
use crate::{Error, FrameRate, Result};

/// A video to lay an animation [`over`](crate::Export::over).
#[derive(Clone, Debug)]
pub struct Video {
    pub(in crate::export) path: PathBuf,
    pub(in crate::export) picture: Picture,
    pub(in crate::export) sound: Vec<SoundTrack>,
    /// The codecs of the tracks that ffmpeg cannot decode.
    pub(in crate::export) unknown_sound: Vec<String>,
    pub(in crate::export) timing: Arc<Timing>,
}

/// How a video's frames are stored.
#[derive(Clone, Debug)]
pub(in crate::export) struct Picture {
    /// Its place among the file's streams.
    pub(in crate::export) stream: u64,
    /// In its own pixels, turned upright.
    pub(in crate::export) stored_size: (u32, u32),
    shown_size: (u32, u32),
    pub(in crate::export) color: VideoColor,
    /// The YUV matrix and range, as ffmpeg's tags name them.
    pub(in crate::export) matrix: String,
    pub(in crate::export) range: Option<String>,
    /// Whether it has more than 8 bits a sample.
    pub(in crate::export) is_deep: bool,
    pub(in crate::export) is_interlaced: bool,
    /// Whether it is progressive 8-bit 4:2:0, with the matrix of BT.709 or BT.601.
    pub(in crate::export) is_plain: bool,
}

impl Video {
    /// Asks `ffprobe`, which comes with ffmpeg, about the file at `path`. Unless the file has an index and a steady rate,
    /// that reads all of it, without decoding.
    ///
    /// # Errors
    /// If `ffprobe` is not on the `PATH`, or the file is no video.
    pub fn probe(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let description = describe(path)?;
        let streams = |kind: &'static str| {
            description["streams"].as_array().into_iter().flatten().filter(move |stream| stream["codec_type"] == kind)
        };
        let file = &description["format"];
        if file["format_name"].as_str().is_some_and(|name| name == "image2" || name.ends_with("_pipe")) {
            return Err(refusal(path, "it is a still picture, which can be a background instead"));
        }
        let stream = streams("video").find(|stream| stream["disposition"]["attached_pic"] != 1);
        let stream = stream.ok_or_else(|| refusal(path, "it has no picture"))?;
        let picture = Picture::read(stream).ok_or_else(|| refusal(path, "its picture has no size"))?;
        let mut sound = streams("audio").filter_map(|stream| SoundTrack::read(stream).ok()).collect();
        let unknown_sound = streams("audio").filter_map(|stream| Some(SoundTrack::read(stream).err()?.to_owned()));
        let timing = Timing::read(path, &Header { file, picture: stream }, &mut sound)?;
        let timing = Arc::new(timing.ok_or_else(|| cut_short(path, "it has no frames"))?);
        Ok(Self { path: path.to_owned(), picture, sound, unknown_sound: unknown_sound.collect(), timing })
    }

    /// The width and the height in px as a player shows it: turned upright, and with square pixels.
    pub fn size(&self) -> (u32, u32) {
        self.picture.shown_size
    }

    /// Its rate; the one at which it moves, if it varies. Each field of an interlaced video counts as a frame.
    pub fn frame_rate(&self) -> FrameRate {
        let rate = self.timing.rate;
        // Some files already store each field alone.
        let has_pairs = self.picture.is_interlaced && rate.as_f64() <= 31.0;
        has_pairs
            .then(|| FrameRate::new(rate.numerator().checked_mul(2)?, rate.denominator()).ok())
            .flatten()
            .unwrap_or(rate)
    }

    /// Its length in seconds, to the end of its picture or of its sound.
    pub fn duration(&self) -> f64 {
        self.timing.duration
    }

    /// What to tell the user, if the file ends before it should.
    pub(in crate::export) fn cut_short(&self) -> Option<String> {
        let of = self.timing.cut_short?.map_or(String::new(), |stated| format!(" of {stated:.2} s"));
        Some(format!("{} is cut short: it ends at {:.2} s{of}", self.path.display(), self.duration()))
    }
}

fn refusal(path: &Path, reason: &str) -> Error {
    Error::input(format!("cannot use {} as a video: {reason}", path.display()))
        .with_help("name a movie file, such as an .mp4 or a .mov")
}

fn cut_short(path: &Path, sign: &str) -> Error {
    refusal(path, &format!("it is cut short, and {sign}")).with_help("copy it again, or let its recording finish")
}

fn describe(path: &Path) -> Result<Value> {
    if !fs::metadata(path).map_err(|cause| refusal(path, &cause.to_string()))?.is_file() {
        return Err(refusal(path, "it is not a file"));
    }
    let mut json = String::new();
    let outcome = probe(path, "-of json -show_streams -show_format", |line| json.push_str(line))?;
    match serde_json::from_str(&json) {
        Ok(description) if outcome.succeeded => Ok(description),
        _ if outcome.log.contains("moov atom not found") && starts_as_mp4(path) => {
            Err(cut_short(path, "lacks its index"))
        }
        _ => Err(refusal(path, &outcome.log)),
    }
}

fn starts_as_mp4(path: &Path) -> bool {
    let mut start = [0; 8];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start.ends_with(b"ftyp")
}

impl Picture {
    fn read(stream: &Value) -> Option<Self> {
        let (width, height) = (positive(&stream["width"])?, positive(&stream["height"])?);
        let stretch = positive(&stream["sample_aspect_ratio"]).unwrap_or(1.0);
        let shown_width = if stretch == 1.0 { width } else { (width * stretch / 2.0).round().max(1.0) * 2.0 };
        let side_data = stream["side_data_list"].as_array().into_iter().flatten();
        let degrees = side_data.filter_map(|data| data["rotation"].as_f64()).next().unwrap_or(0.0);
        let is_on_its_side = (degrees.rem_euclid(180.0) - 90.0).abs() < 1.0;
        let upright =
            |width: f64| if is_on_its_side { (height as u32, width as u32) } else { (width as u32, height as u32) };

        let color = VideoColor::read(stream);
        // Players take high definition with no tag as BT.709, where ffmpeg would take it as BT.601.
        let is_high_definition = width.max(height) >= 1280.0 || width.min(height) > 576.0;
        let usual_matrix = match (color.is_hdr(), is_high_definition) {
            (true, _) => "bt2020nc",
            (false, true) => "bt709",
            (false, false) => "smpte170m",
        };
        let pixels = stream["pix_fmt"].as_str().unwrap_or_default();
        let matrix = known(&stream["color_space"]).unwrap_or(usual_matrix);
        let is_interlaced = matches!(stream["field_order"].as_str(), Some("tt" | "bb" | "tb" | "bt"));
        Some(Self {
            is_plain: matches!(pixels, "yuv420p" | "yuvj420p")
                && matches!(matrix, "bt709" | "bt470bg" | "smpte170m")
                && !is_interlaced,
            stream: stream["index"].as_u64().unwrap_or(0),
            stored_size: upright(width),
            shown_size: upright(shown_width),
            color,
            matrix: matrix.to_owned(),
            range: known(&stream["color_range"]).map(str::to_owned),
            is_deep: ["p10", "p12", "p16"].iter().any(|depth| pixels.contains(depth)),
            is_interlaced,
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_picture_is_shown_upright_and_with_square_pixels() {
        let size = |stream: Value| Picture::read(&stream).unwrap().shown_size;
        assert_eq!(
            size(json!({ "width": 1920, "height": 1080, "side_data_list": [{ "rotation": -90 }] })),
            (1080, 1920)
        );
        assert_eq!(size(json!({ "width": 1440, "height": 1080, "sample_aspect_ratio": "4:3" })), (1920, 1080));
    }

    #[test]
    fn an_untagged_picture_has_the_matrix_that_players_give_its_size() {
        let matrix = |(width, height)| Picture::read(&json!({ "width": width, "height": height })).unwrap().matrix;
        let sizes = [(1280, 534), (720, 1280), (960, 720), (1024, 576), (480, 854)];
        assert_eq!(sizes.map(matrix), ["bt709", "bt709", "bt709", "smpte170m", "smpte170m"]);
    }
}
