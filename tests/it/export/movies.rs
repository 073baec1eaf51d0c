//! Movies, read back by ffmpeg and ffprobe.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;

use kinetype::image::RgbaImage;
use kinetype::{AlphaMode, ErrorKind, Export, FrameRate, Video};
use serde_json::Value;
use tempfile::tempdir;

use super::{ORANGE, frames_of, output_of, spec, split_frames};
use crate::tools;

pub(super) fn ffmpeg(before: &str, path: impl AsRef<OsStr>, after: &str) -> Vec<u8> {
    let mut command = Command::new("ffmpeg");
    output_of(command.args(["-v", "error"]).args(before.split_whitespace()).arg(path).args(after.split_whitespace()))
}

pub(super) fn streams(path: &Path) -> Vec<Value> {
    let json = output_of(Command::new("ffprobe").args(["-v", "error", "-of", "json", "-show_streams"]).arg(path));
    serde_json::from_value(serde_json::from_slice::<Value>(&json).unwrap()["streams"].take()).unwrap()
}

/// Decodes as BT.709, whatever the tags say.
pub(super) fn decode(path: &Path, size: (u32, u32)) -> Vec<RgbaImage> {
    // ffmpeg's own VP9 decoder drops the alpha.
    let input = if path.extension().unwrap() == "webm" { "-c:v libvpx-vp9 -i" } else { "-i" };
    let filter = "scale=in_color_matrix=bt709:in_range=tv:flags=accurate_rnd+full_chroma_int";
    split_frames(&ffmpeg(input, path, &format!("-vf {filter} -fps_mode passthrough -f rawvideo -pix_fmt rgba -")), size)
}

/// A pixel in the middle of a solid stretch of `frame`'s letters.
pub(super) fn solid_spot(frame: &RgbaImage) -> (u32, u32) {
    let is_solid = |&(x, y): &(u32, u32)| (0..81).all(|i| frame[(x + i % 9 - 4, y + i / 9 - 4)][3] == 255);
    (4..frame.height() - 4).flat_map(|y| (4..frame.width() - 4).map(move |x| (x, y))).find(is_solid).unwrap()
}

#[track_caller]
pub(super) fn assert_near(actual: &[u8], expected: &[u8], tolerance: u8) {
    assert!(actual.iter().zip(expected).all(|(a, b)| a.abs_diff(*b) <= tolerance), "{actual:?} is not {expected:?}");
}

#[test]
fn the_same_export_gives_the_same_movie() {
    if !tools::available("ffmpeg") {
        return;
    }
    let (folder, scene) = (tempdir().unwrap(), spec().build().unwrap());
    for name in ["a.mov", "a.webm", "a.mp4"] {
        let path = folder.path().join(name);
        let write = || Export::new(&path).frames(0..=2).run(&scene).map(|_| std::fs::read(&path).unwrap()).unwrap();
        assert!(write() == write(), "{name}");
    }
}

#[test]
fn each_movie_has_its_codec_rate_colours_and_alpha() {
    if !tools::available("ffmpeg") {
        return;
    }
    let (folder, scene) = (tempdir().unwrap(), spec().frame_rate("29.97".parse().unwrap()).build().unwrap());
    let expected = frames_of(&scene);
    for (name, codec, size, warnings) in
        [("a.mov", "prores", (151, 91), 0), ("a.webm", "vp9", (151, 91), 0), ("a.mp4", "h264", (152, 92), 2)]
    {
        let path = folder.path().join(name);
        assert_eq!(Export::new(&path).run(&scene).unwrap().warnings().len(), warnings, "{name}");
        let stream = &streams(&path)[0];
        let facts = ["codec_name", "r_frame_rate", "color_space", "color_primaries", "color_transfer"];
        assert_eq!(facts.map(|fact| stream[fact].as_str().unwrap()), [codec, "30000/1001", "bt709", "bt709", "bt709"]);

        let frames = decode(&path, size);
        assert_eq!(frames.len(), 30, "{name}");
        assert_near(&frames[29][solid_spot(&expected[29])].0, &ORANGE, 4);
        for (actual, expected) in frames.iter().zip(&expected) {
            // With no alpha to keep, the letters lie on black, where their red is their alpha.
            let channel = if codec == "h264" { 0 } else { 3 };
            let errors = expected.enumerate_pixels().map(|(x, y, pixel)| actual[(x, y)][channel].abs_diff(pixel[3]));
            let mean = errors.map(f64::from).sum::<f64>() / (151.0 * 91.0);
            assert!(mean < if codec == "h264" { 3.0 } else { 0.5 }, "{name}: {mean}");
        }
        if codec != "h264" {
            // Edges keep the letters' colour, with no dark fringe.
            frames[29].pixels().filter(|pixel| pixel[3] > 64).for_each(|pixel| assert_near(&pixel.0, &ORANGE, 16));
            assert_eq!((frames[29][(0, 0)][3], frames[29][solid_spot(&expected[29])][3]), (0, 255), "{name}");
        }
    }
}

#[test]
fn an_mp4_carries_alpha_as_a_matte() {
    if !tools::available("ffmpeg") {
        return;
    }
    let (folder, scene) = (tempdir().unwrap(), spec().size(152, 92).build().unwrap());
    let report = Export::new(folder.path().join("a.mp4")).alpha(AlphaMode::Matte).run(&scene).unwrap();
    assert_eq!(report.warnings(), []);
    let (frame, (x, y)) = (&decode(&report.paths()[0], (304, 92))[29], solid_spot(&frames_of(&scene)[29]));
    assert_near(&frame[(x, y)].0, &ORANGE, 4);
    assert_near(&frame[(152 + x, y)].0, &[255; 3], 4);
}

#[test]
fn text_over_a_phone_s_video_keeps_its_shape_length_colours_and_sound() {
    if !tools::available("ffmpeg") {
        return;
    }
    let folder = tempdir().unwrap();
    let (flat, turned) = (folder.path().join("flat.mp4"), folder.path().join("-a: turned.mp4"));
    let sources = "-f lavfi -i color=0x2080c0:92x152:25:2 -f lavfi -i sine=d=2 -colorspace smpte170m";
    ffmpeg(sources, &flat, "");
    std::fs::write(&turned, turn_a_quarter(std::fs::read(&flat).unwrap())).unwrap();

    let video = Video::probe(&turned).unwrap();
    assert_eq!((video.size(), video.frame_rate().to_string(), video.duration()), ((152, 92), "25".into(), 2.0));
    let scene = spec().size(152, 92).frame_rate(video.frame_rate()).build().unwrap();
    for (name, sound) in [("b.mp4", "aac"), ("b.webm", "opus"), ("b.mov", "aac")] {
        let path = folder.path().join(name);
        assert_eq!(Export::new(&path).over(video.clone()).run(&scene).unwrap().warnings(), []);
        assert_eq!(streams(&path)[1]["codec_name"], sound);
        let frames = decode(&path, (152, 92));
        assert_eq!(frames.len(), 50, "{name}");
        assert_near(&frames[49][(2, 2)].0, &[0x20, 0x80, 0xc0, 255], 4);
        assert_near(&frames[49][solid_spot(&frames_of(&scene)[24])].0, &ORANGE, 5);
    }
    let sound_of = |path: &Path| ffmpeg("-i", path, "-map 0:a -c copy -f md5 -");
    assert_eq!(sound_of(&folder.path().join("b.mp4")), sound_of(&flat));

    let part = Export::new(folder.path().join("part.mp4")).over(video.clone()).frames(30..=39).run(&scene).unwrap();
    assert_eq!(decode(&part.paths()[0], (152, 92)).len(), 10);
    for output in [turned, folder.path().join("b.gif")] {
        assert_eq!(Export::new(output).over(video.clone()).run(&scene).unwrap_err().kind(), ErrorKind::Input);
    }
}

#[test]
fn one_picture_lies_over_its_own_moment_of_a_video() {
    if !tools::available("ffmpeg") {
        return;
    }
    let folder = tempdir().unwrap();
    let (clip, picture) = (folder.path().join("clip.mp4"), folder.path().join("a.png"));
    // Only the last frame, from 1.8 s, is blue.
    ffmpeg("-f lavfi -i color=black:152x92:5:2 -vf drawbox=c=0x2080c0:t=fill:enable=eq(n\\,9)", &clip, "");
    let (video, scene) = (Video::probe(&clip).unwrap(), spec().size(152, 92).frame_rate(FrameRate::new(5, 1).unwrap()));
    let (export, scene) = (|path: &Path| Export::new(path).over(video.clone()), scene.duration(2.0).build().unwrap());
    for (time, corner) in [(1.79, [0, 0, 0, 255]), (1.8, [0x20, 0x80, 0xc0, 255]), (1.99, [0x20, 0x80, 0xc0, 255])] {
        export(&picture).time(time).run(&scene).unwrap();
        let image = kinetype::image::open(&picture).unwrap().into_rgba8();
        assert_near(&image[(2, 2)].0, &corner, 4);
        assert_near(&image[solid_spot(&scene.image(time).unwrap())].0, &ORANGE, 2);
    }
    for output in [picture, folder.path().join("a.mp4")] {
        assert!(export(&output).time(2.0).run(&scene).unwrap_err().message().contains("ends at 2.00 s"));
    }
    assert_eq!(export(&folder.path().join("frames/")).run(&scene).unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn surround_sound_is_kept_in_webm() {
    if !tools::available("ffmpeg") {
        return;
    }
    let folder = tempdir().unwrap();
    let (film, output) = (folder.path().join("film.mkv"), folder.path().join("a.webm"));
    ffmpeg("-f lavfi -i color=s=152x92:r=30:d=0.2 -f lavfi -i anullsrc=cl=5.1(side) -t 0.2 -c:a ac3", &film, "");
    Export::new(&output).over(Video::probe(&film).unwrap()).run(&spec().size(152, 92).build().unwrap()).unwrap();
    assert_eq!(streams(&output)[1]["channels"], 6);
}

/// Sets the matrix of an MP4's first track, for which ffmpeg's options differ from version to version.
fn turn_a_quarter(mut file: Vec<u8>) -> Vec<u8> {
    let matrix = file.windows(4).position(|name| name == b"tkhd").unwrap() + 44;
    file[matrix..matrix + 20].copy_from_slice([0, 1 << 16, 0, -1 << 16, 0].map(i32::to_be_bytes).as_flattened());
    file
}

#[test]
fn what_is_no_video_is_refused_by_name() {
    if !tools::available("ffprobe") {
        return;
    }
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("notes.mp4"), "no movie").unwrap();
    ffmpeg("-f lavfi -i sine=d=0.1", folder.path().join("sound.wav"), "");
    ffmpeg("-f lavfi -i color=s=16x16 -frames:v 1", folder.path().join("still.jpg"), "");
    for name in ["notes.mp4", "sound.wav", "still.jpg", "missing.mp4"] {
        let error = Video::probe(folder.path().join(name)).unwrap_err();
        assert!(error.kind() == ErrorKind::Input && error.message().contains(name), "{error}");
    }
}
