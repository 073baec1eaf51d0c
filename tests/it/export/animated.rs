//! APNG, WebP, GIF and raw frames.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;
use std::process::Command;

use kinetype::image::codecs::{png::PngDecoder, webp::WebPDecoder};
use kinetype::image::{AnimationDecoder, RgbaImage};
use kinetype::{AlphaMode, Compression, Export, Scene};
use tempfile::tempdir;

use super::{ORANGE, frames_of, output_of, spec, split_frames};
use crate::tools;

fn scenes() -> [Scene; 2] {
    [spec(), spec().background("#204060".parse().unwrap())].map(|spec| spec.build().unwrap())
}

fn has_pillow() -> bool {
    let import = Command::new("python3").args(["-c", "import PIL"]).output();
    import.is_ok_and(|output| output.status.success()) || tools::left_out("Python's Pillow")
}

/// The frames as Pillow shows them, and their length in milliseconds.
fn read_with_pillow(path: &Path, size: (u32, u32)) -> (Vec<RgbaImage>, f64) {
    const SCRIPT: &str = "
import struct, sys
from PIL import Image, ImageSequence
total = 0
for frame in ImageSequence.Iterator(Image.open(sys.argv[1])):
    sys.stdout.buffer.write(frame.convert('RGBA').tobytes())
    total += frame.info['duration']
sys.stdout.buffer.write(struct.pack('<d', total))";
    let output = output_of(Command::new("python3").args(["-c", SCRIPT]).arg(path));
    let (pixels, length) = output.split_last_chunk().unwrap();
    (split_frames(pixels, size), f64::from_le_bytes(*length))
}

#[test]
fn the_image_crate_reads_apng_and_webp_back_unchanged() {
    let folder = tempdir().unwrap();
    for (scene, compression) in scenes().iter().zip([Compression::Fast, Compression::Small]) {
        let written = |name: &str| {
            Export::new(folder.path().join(name)).compression(compression).run(scene).unwrap();
            BufReader::new(File::open(folder.path().join(name)).unwrap())
        };
        let apng = PngDecoder::new(written("a.apng")).unwrap().apng().unwrap().into_frames();
        for frames in [apng, WebPDecoder::new(written("a.webp")).unwrap().into_frames()] {
            assert!(frames.map(|frame| frame.unwrap().into_buffer()).eq(frames_of(scene)));
        }
    }
}

#[test]
fn pillow_reads_apng_and_webp_back_unchanged_and_as_long() {
    if !has_pillow() {
        return;
    }
    let (folder, scene) = (tempdir().unwrap(), spec().frame_rate("29.97".parse().unwrap()).build().unwrap());
    for name in ["a.apng", "a.webp"] {
        Export::new(folder.path().join(name)).run(&scene).unwrap();
        let (frames, milliseconds) = read_with_pillow(&folder.path().join(name), scene.size());
        assert!(frames == frames_of(&scene), "{name}");
        assert!((milliseconds - 1001.0).abs() < 1e-6, "{name}: {milliseconds}");
    }
}

#[test]
fn a_gif_keeps_its_colours_its_frames_and_its_length() {
    if !has_pillow() {
        return;
    }
    let folder = tempdir().unwrap();
    for (scene, warnings) in scenes().iter().zip([1, 0]) {
        let report = Export::new(folder.path().join("a.gif")).run(scene).unwrap();
        assert_eq!(report.warnings().len(), warnings);
        let (frames, milliseconds) = read_with_pillow(&report.paths()[0], scene.size());
        assert_eq!((frames.len(), milliseconds), (30, 1000.0));
        for (actual, expected) in frames.iter().zip(frames_of(scene)) {
            for (actual, expected) in actual.pixels().zip(expected.pixels()) {
                assert_eq!(actual[3], if expected[3] < 128 { 0 } else { 255 });
                // Colours that agree in their top 6 bits share an entry.
                assert!(actual[3] == 0 || (0..3).all(|channel| actual[channel].abs_diff(expected[channel]) <= 3));
            }
        }
    }
}

#[test]
fn a_gif_too_fast_for_browsers_is_slowed_to_their_rate_and_keeps_its_length() {
    let (folder, scene) = (tempdir().unwrap(), spec().frame_rate("60".parse().unwrap()).build().unwrap());
    let report = Export::new(folder.path().join("a.gif")).run(&scene).unwrap();
    assert!(report.warnings()[0].to_string().contains("50 frames a second"));
    let decoder = gif::Decoder::new(File::open(&report.paths()[0]).unwrap()).unwrap();
    assert_eq!(decoder.into_iter().map(|frame| frame.unwrap().delay).collect::<Vec<_>>(), [2; 50]);
}

#[test]
fn raw_frames_are_the_pictures_in_each_alpha_mode() {
    let (folder, scene) = (tempdir().unwrap(), spec().build().unwrap());
    let written = |alpha: AlphaMode, size| {
        Export::new(folder.path().join("a.rgba")).alpha(alpha).run(&scene).unwrap();
        split_frames(&fs::read(folder.path().join("a.rgba")).unwrap(), size)
    };
    let straight = frames_of(&scene);
    assert!(written(AlphaMode::Straight, (151, 91)) == straight);

    // Frame 6 is half way through the fade.
    let (premultiplied, matte) =
        (&written(AlphaMode::Premultiplied, (151, 91))[6], &written(AlphaMode::Matte, (302, 91))[6]);
    let (x, y, pixel) = straight[6].enumerate_pixels().max_by_key(|(.., pixel)| pixel[3]).unwrap();
    let ([r, g, b], a) = (ORANGE, pixel[3]);
    assert!(matches!(a, 127 | 128));
    assert_eq!(premultiplied[(x, y)].0, [a, g / 2, b / 2, a]);
    assert_eq!((matte[(x, y)].0, matte[(151 + x, y)].0), ([r, g, b, 255], [a, a, a, 255]));
}
