//! Text over videos as phones, screen recorders, browsers and broadcasters write them.

use std::fs;
use std::path::{Path, PathBuf};

use kinetype::{Export, Layer, Report, Scene, SceneSpec, Style, Video};
use serde_json::Value;
use tempfile::{TempDir, tempdir};

use super::movies::{assert_near, decode, ffmpeg, solid_spot, streams};
use crate::command::project_file;
use crate::tools;

const SIZE: (u32, u32) = (96, 64);
const H264: &str = "-c:v libx264 -preset ultrafast -qp 1";
/// Frame n has the luma 16 + 2n.
const COUNTER: &str = "-f lavfi -i color=s=96x64:r=10:d=10,geq=lum=16+2*N:cb=128:cr=128";

struct Folder(TempDir);

impl Folder {
    fn new() -> Option<Self> {
        tools::available("ffmpeg").then(|| Self(tempdir().unwrap()))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn make(&self, name: &str, options: &str) -> PathBuf {
        ffmpeg(options, self.path(name), "");
        self.path(name)
    }

    /// Lays a white square over the middle of `video`.
    fn burn(&self, video: &Video, name: &str, choose: impl FnOnce(Export) -> Export) -> Report {
        choose(Export::new(self.path(name)).over(video.clone())).run(&square(video)).unwrap()
    }

    fn corner_at(&self, video: &Video, time: f64) -> [u8; 4] {
        self.burn(video, "still.png", |export| export.time(time));
        kinetype::image::open(self.path("still.png")).unwrap().into_rgba8()[(2, 2)].0
    }
}

fn square(video: &Video) -> Scene {
    let ((width, height), layer) = (video.size(), Layer::text("■").style(Style::new().font_size(30.0)));
    let spec = SceneSpec::new().size(width, height).frame_rate(video.frame_rate()).duration(video.duration());
    spec.layer(layer).build().unwrap()
}

/// The numbers of the frames of [`COUNTER`] that a movie shows.
fn numbers(movie: &Path) -> Vec<u32> {
    let number = |grey: u8| (f64::from(grey) * 219.0 / 255.0 / 2.0).round() as u32;
    decode(movie, SIZE).iter().map(|frame| number(frame[(2, 2)][1])).collect()
}

/// The seconds at which the movie's sound is first and last loud, and its length.
fn loud_span(movie: &Path) -> [f64; 3] {
    let samples = ffmpeg("-i", movie, "-map 0:a -ac 1 -ar 8000 -f u8 -");
    let is_loud = |sample: &u8| sample.abs_diff(128) > 6;
    let places = [samples.iter().position(is_loud).unwrap(), samples.iter().rposition(is_loud).unwrap(), samples.len()];
    places.map(|place| place as f64 / 8000.0)
}

#[test]
fn frames_and_sound_come_from_the_right_place_in_any_container() {
    let Some(folder) = Folder::new() else { return };
    let beep = "-f lavfi -i aevalsrc=sin(3000*t)*between(t\\,7\\,7.5)/2:d=10:s=16000";
    let options = "-c:v libx264 -preset veryfast -crf 1 -g 40 -sc_threshold 0 -c:a aac -output_ts_offset 100";
    for name in ["a.ts", "a.mkv"] {
        let video = Video::probe(folder.make(name, &format!("{COUNTER} {beep} {options}"))).unwrap();
        assert_eq!((video.frame_rate().to_string(), video.duration()), ("10".into(), 10.0), "{name}");
        folder.burn(&video, "part.mov", |export| export.frames(65..=84));
        assert_eq!(numbers(&folder.path("part.mov")), Vec::from_iter(65..=84), "{name}");
        let span = loud_span(&folder.path("part.mov"));
        assert!(span.iter().zip([0.5, 1.0, 2.0]).all(|(a, b)| (a - b).abs() < 0.02), "{name}: {span:?}");
    }
}

#[test]
fn a_long_video_with_an_index_is_timed_by_its_end() {
    let Some(folder) = Folder::new() else { return };
    let source = "-f lavfi -i color=s=96x64:r=2:d=40,geq=lum=16+2*N:cb=128:cr=128 -g 30";
    let video = Video::probe(folder.make("a.mp4", &format!("{source} {H264}"))).unwrap();
    assert_eq!((video.frame_rate().to_string(), video.duration()), ("2".into(), 40.0));
    folder.burn(&video, "b.mp4", |export| export.frames(77..=79));
    assert_eq!(numbers(&folder.path("b.mp4")), [77, 78, 79]);
}

#[test]
fn a_stream_plays_on_though_its_clock_jumps_or_its_size_changes() {
    let Some(folder) = Folder::new() else { return };
    let first = folder.make("1.ts", &format!("{COUNTER} -t 1 {H264} -output_ts_offset 50"));
    let second = folder.make("2.ts", &format!("{COUNTER} -ss 1 -t 1 -s 192x128 {H264}"));
    fs::write(folder.path("a.ts"), [first, second].map(|path| fs::read(path).unwrap()).concat()).unwrap();
    for path in [folder.path("a.ts"), folder.make("no-clock.h264", &format!("{COUNTER} -t 2 {H264}"))] {
        folder.burn(&Video::probe(&path).unwrap(), "b.mp4", |export| export.frames(5..=99));
        assert_eq!(numbers(&folder.path("b.mp4")), Vec::from_iter(5..20), "{path:?}");
    }
}

#[test]
fn held_frames_show_for_as_long_as_they_are_held() {
    let Some(folder) = Folder::new() else { return };
    let moves = "-f lavfi -i color=red:96x64:30:3,drawbox=c=blue:t=fill:enable=gte(t\\,2),select=lt(n\\,9)+between(n\\,60\\,65)";
    let recording =
        folder.make("a.mkv", &format!("{moves} -f lavfi -i sine=d=5 -fps_mode passthrough {H264} -c:a flac"));
    let video = Video::probe(recording).unwrap();
    assert_eq!((video.frame_rate().to_string(), video.duration()), ("30".into(), 5.0));
    assert_near(&folder.corner_at(&video, 1.99), &[255, 0, 0], 4);
    assert_near(&folder.corner_at(&video, 4.5), &[0, 0, 255], 4);
}

#[test]
fn a_browser_s_recording_has_the_rate_and_the_length_of_its_frames() {
    let Some(folder) = Folder::new() else { return };
    // Their last frames come at 1.418 and 1.444 s.
    for (name, frames) in [("chrome-1000fps.webm", 44), ("chrome-no-duration.webm", 45)] {
        let video = Video::probe(project_file(&format!("tests/videos/{name}"))).unwrap();
        assert_eq!(video.frame_rate().to_string(), "30");
        assert_eq!(folder.burn(&video, "a.mp4", |export| export).warnings(), []);
        assert_eq!(decode(&folder.path("a.mp4"), video.size()).len(), frames, "{name}");
    }
}

#[test]
fn each_field_of_an_interlaced_video_becomes_a_frame() {
    let Some(folder) = Folder::new() else { return };
    let fields = "-f lavfi -i color=s=96x64:r=50:d=0.2,geq=lum=16+20*N:cb=128:cr=128,interlace=scan=bff:lowpass=0";
    let video = Video::probe(folder.make("a.ts", &format!("{fields} {H264} -flags +ildct"))).unwrap();
    assert_eq!(video.frame_rate().to_string(), "50");
    folder.burn(&video, "b.mov", |export| export);
    let frames = decode(&folder.path("b.mov"), SIZE);
    assert_eq!(frames.len(), 10);
    for (field, frame) in frames.iter().enumerate().take(9).skip(1) {
        let grey = (field as f64 * 20.0 * 255.0 / 219.0).round() as u8;
        assert_near(&[frame[(2, 10)][1], frame[(2, 11)][1]], &[grey; 2], 4);
    }
}

/// A flat video of these 10-bit values, tagged with a matrix, primaries and a transfer.
fn flat([y, u, v]: [u32; 3], [matrix, primaries, transfer]: [&str; 3]) -> String {
    let tags = format!("setparams=colorspace={matrix}:color_primaries={primaries}:color_trc={transfer}:range=tv");
    let source = format!("-f lavfi -i color=s=96x64:r=10:d=0.2,format=yuv420p10,geq=lum={y}:cb={u}:cr={v},{tags}");
    format!("{source} {H264} -colorspace {matrix} -color_primaries {primaries} -color_trc {transfer}")
}

#[test]
fn a_wide_gamut_is_converted() {
    let Some(folder) = Folder::new() else { return };
    // BT.709's (200, 50, 50) in BT.2020, as zimg converts it.
    let video = Video::probe(folder.make("a.mp4", &flat([406, 435, 671], ["bt2020nc", "bt2020", "bt709"]))).unwrap();
    folder.burn(&video, "b.mp4", |export| export);
    assert_near(&decode(&folder.path("b.mp4"), SIZE)[0][(2, 2)].0, &[200, 50, 50], 3);
}

#[test]
fn hdr_stays_hdr_with_text_at_reference_white_and_a_still_is_tone_mapped() {
    let Some(folder) = Folder::new() else { return };
    // By BT.2408, 18% grey and reference white are at 38% and 75% of HLG, and at 38% and 58% of PQ.
    for (transfer, white, name) in [("arib-std-b67", 721, "b.mp4"), ("smpte2084", 573, "b.webm")] {
        let source = folder.make(&format!("{transfer}.mp4"), &flat([397, 512, 512], ["bt2020nc", "bt2020", transfer]));
        let video = Video::probe(source).unwrap();
        assert_eq!(folder.burn(&video, name, |export| export).warnings(), []);
        let stream = &streams(&folder.path(name))[0];
        let tags = ["pix_fmt", "color_space", "color_primaries", "color_transfer"].map(|tag| &stream[tag]);
        assert_eq!(tags, ["yuv420p10le", "bt2020nc", "bt2020", transfer]);
        let samples = ffmpeg("-i", folder.path(name), "-frames:v 1 -f rawvideo -");
        let luma = |(x, y): (u32, u32)| u16::from_le_bytes(samples.as_chunks().0[(y * SIZE.0 + x) as usize]);
        let [corner, text] = [(2, 2), solid_spot(&square(&video).image(0.0).unwrap())].map(luma);
        assert!(corner.abs_diff(397) <= 2 && text.abs_diff(white) <= 5, "{transfer}: {corner}, {text}");
        // That grey is 26 of reference white's 203 cd/m², and 255 × (26 / 203)^(1 / 2.4) is 108.
        assert_near(&folder.corner_at(&video, 0.0), &[108; 3], 3);
    }
}

#[test]
fn each_sound_track_is_copied_converted_or_named_as_left_out() {
    let Some(folder) = Folder::new() else { return };
    let tracks = "-f lavfi -i sine=d=0.3 -t 0.3 -map 0 -map 1 -map 1 -map 1 -c:a:0 ac3 -c:a:1 pcm_s24be -c:a:2 mp3 -ar:a:2 11025";
    let path = folder.make("a.mov", &format!("{COUNTER} {tracks} {H264} -strict -1"));
    // An iPhone's spatial audio has this tag.
    let mut bytes = fs::read(&path).unwrap();
    for (old, new) in [(b"ac-3", b"apac"), (b"dac3", b"dapa")] {
        while let Some(place) = bytes.windows(4).position(|tag| tag == old) {
            bytes[place..place + 4].copy_from_slice(new);
        }
    }
    fs::write(&path, bytes).unwrap();
    let video = Video::probe(path).unwrap();
    for (name, codecs) in [("b.mov", ["pcm_s24be", "pcm_s16le"]), ("b.mp4", ["aac", "aac"])] {
        let report = folder.burn(&video, name, |export| export);
        assert!(matches!(report.warnings(), [only] if only.to_string().contains("`apac`")), "{report:?}");
        let names: Vec<Value> =
            streams(&folder.path(name))[1..].iter().map(|stream| stream["codec_name"].clone()).collect();
        assert_eq!(names, codecs);
    }
}

#[test]
fn a_video_that_is_cut_short_is_said_to_be() {
    let Some(folder) = Folder::new() else { return };
    let halved = |name: &str, options: &str| {
        let path = folder.make(name, &format!("-f lavfi -i testsrc2=s=96x64:r=10:d=4 {H264} -g 1 {options}"));
        let bytes = fs::read(&path).unwrap();
        fs::write(&path, &bytes[..bytes.len() / 2]).unwrap();
        Video::probe(path)
    };
    for (name, options) in [("a.mp4", "-movflags +faststart"), ("a.mkv", ""), ("a.avi", "")] {
        let video = halved(name, options).unwrap();
        let warning = folder.burn(&video, "b.png", |export| export.time(0.0)).warnings()[0].to_string();
        assert!(warning.contains("is cut short") && warning.contains("of 4.00 s"), "{warning}");
        assert!((1.5..2.5).contains(&video.duration()), "{name}: {}", video.duration());
    }
    assert!(halved("no-index.mp4", "").unwrap_err().message().contains("cut short"));
}
