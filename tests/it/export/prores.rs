//! Our ProRes, read back by two decoders.

use std::fs;
use std::path::Path;

use kinetype::image::RgbaImage;
use kinetype::{AlphaMode, Encoder, Export, Scene};
use tempfile::tempdir;

use super::movies::{ffmpeg, streams};
use super::{frames_of, over_photo, spec};
use crate::tools;

/// Rows that end in slices of 1, 2 and 4 macroblocks, and a picture smaller than one.
fn scenes() -> [Scene; 3] {
    [spec().size(233, 91).build().unwrap(), over_photo((151, 70)), spec().size(9, 5).build().unwrap()]
}

/// BT.709's Y′, Cb and Cr, in 8-bit levels.
fn yuv([r, g, b, _]: [u8; 4]) -> [f64; 3] {
    let [r, g, b] = [r, g, b].map(|level| f64::from(level) / 255.0);
    let y = 0.2126 * r + 0.7152 * g + 0.0722 * b;
    [16.0 + 219.0 * y, 128.0 + 224.0 * (b - y) / 1.8556, 128.0 + 224.0 * (r - y) / 1.5748]
}

/// The root mean square error of the pixels that show, after checking that alpha is exact. The `samples` are four
/// planes for each frame, in 8-bit levels.
fn color_error(samples: &[f64], expected: &[RgbaImage]) -> f64 {
    let (area, mut squares) = (expected[0].len() / 4, vec![0.0]);
    assert_eq!(samples.len(), 4 * area * expected.len());
    for (planes, frame) in samples.chunks(4 * area).zip(expected) {
        for (index, pixel) in frame.pixels().enumerate() {
            assert_eq!(planes[3 * area + index].round(), f64::from(pixel[3]));
            let errors =
                yuv(pixel.0).into_iter().enumerate().map(|(plane, wanted)| planes[plane * area + index] - wanted);
            squares.extend(errors.filter(|error| pixel[3] > 0 && !error.is_nan()).map(|error| error * error));
        }
    }
    (squares.iter().sum::<f64>() / squares.len() as f64).sqrt()
}

fn decoded_by_ffmpeg(path: &Path, area: usize) -> Vec<f64> {
    let bytes = ffmpeg("-i", path, "-fps_mode passthrough -f rawvideo -pix_fmt yuva444p12le -");
    let sample = |(index, bytes): (usize, &[u8; 2])| {
        f64::from(u16::from_le_bytes(*bytes)) / if index / area % 4 == 3 { 4095.0 / 255.0 } else { 16.0 }
    };
    bytes.as_chunks().0.iter().enumerate().map(sample).collect()
}

/// oxideav-prores 0.1 takes a macroblock's chroma blocks in the order of luma, where ffmpeg's encoder and decoder go
/// down first. So two blocks are swapped back, and are NaN where the picture's edge has cut one off.
fn decoded_by_oxideav(path: &Path, (width, height): (u32, u32)) -> Vec<f64> {
    // Each frame starts with its length, and the first after the 36 bytes of `ftyp`, `wide` and `mdat`.
    let (file, mut samples) = (fs::read(path).unwrap(), Vec::new());
    let mut rest = &file[36..];
    while &rest[4..8] == b"icpf" {
        let frame = rest.split_off(..u32::from_be_bytes(*rest.first_chunk().unwrap()) as usize).unwrap();
        for (index, plane) in oxideav_prores::decoder::decode_packet(frame, None).unwrap().planes.iter().enumerate() {
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                let (x, y) = if index % 3 == 0 { (x, y) } else { (x & !8 | y & 8, y & !8 | x & 8) };
                samples.push(if x < width && y < height {
                    plane.data[(y * width + x) as usize].into()
                } else {
                    f64::NAN
                });
            }
        }
    }
    samples
}

#[test]
fn oxideav_reads_exact_alpha_and_colours_as_close_as_from_ffmpeg_s_encoder() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.mov");
    for scene in scenes() {
        let (expected, (width, height)) = (frames_of(&scene), scene.size());
        Export::new(&path).encoder(Encoder::Builtin).run(&scene).unwrap();
        let ours = color_error(&decoded_by_oxideav(&path, scene.size()), &expected);
        // The quantizer's step is 1.5 levels, and the decoder rounds to 8 bits.
        assert!(ours < 0.75, "{ours}");
        assert_eq!(fs::read(&path).unwrap()[47], 1, "alpha needs version 1 of the bitstream");
        // What ffmpeg 5 writes breaks RDD 36 in its version and its last run of alpha, so only ffmpeg can read it.
        if tools::available("ffmpeg") && width >= 16 {
            Export::new(&path).encoder(Encoder::Ffmpeg).run(&scene).unwrap();
            let rounded: Vec<f64> =
                decoded_by_ffmpeg(&path, (width * height) as usize).iter().map(|it| it.round()).collect();
            let theirs = color_error(&rounded, &expected);
            assert!((ours..1.5).contains(&theirs), "{ours} against {theirs}");
        }
    }
}

#[test]
fn ffmpeg_reads_exact_alpha_and_colours_as_close_as_from_its_own_encoder() {
    if !tools::available("ffmpeg") {
        return;
    }
    let path = tempdir().map(|folder| (folder.path().join("a.mov"), folder)).unwrap();
    for scene in &scenes()[..2] {
        let (expected, (width, height)) = (frames_of(scene), scene.size());
        let [ours, theirs] = [Encoder::Builtin, Encoder::Ffmpeg].map(|encoder| {
            Export::new(&path.0).encoder(encoder).run(scene).unwrap();
            color_error(&decoded_by_ffmpeg(&path.0, (width * height) as usize), &expected)
        });
        assert!(ours <= theirs, "{ours} against {theirs}");
    }
}

#[test]
fn a_movie_has_its_rate_its_length_and_alpha_unless_it_is_a_matte() {
    if !tools::available("ffprobe") {
        return;
    }
    let folder = tempdir().unwrap();
    for (rate, alpha, facts) in [
        ("23.976", AlphaMode::Straight, ["24000/1001", "24", "1.001000", "yuva444p12le"]),
        ("25", AlphaMode::Matte, ["25/1", "25", "1.000000", "yuv444p12le"]),
    ] {
        let scene = spec().frame_rate(rate.parse().unwrap()).build().unwrap();
        let report = Export::new(folder.path().join("a.mov")).alpha(alpha).run(&scene).unwrap();
        let stream = &streams(&report.paths()[0])[0];
        assert_eq!(["r_frame_rate", "nb_frames", "duration", "pix_fmt"].map(|it| stream[it].as_str().unwrap()), facts);
        assert!(stream["codec_tag_string"] == "ap4h" && stream["field_order"] == "progressive");
        assert_eq!(report.bytes(), fs::metadata(&report.paths()[0]).unwrap().len());
    }
}
