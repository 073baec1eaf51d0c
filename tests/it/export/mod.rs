//! Each format, read back by a program that is not ours.

mod animated;
#[cfg(all(unix, feature = "cli"))]
mod faults;
#[cfg(all(unix, feature = "cli"))]
mod inputs;
mod lottie;
mod movies;
mod prores;
mod recordings;
mod reuse;
mod sheets;

use std::process::Command;

use kinetype::image::RgbaImage;
use kinetype::preset::Preset;
use kinetype::{Layer, MemoryAssets, Scene, SceneSpec, Style};

const ORANGE: [u8; 3] = [255, 96, 16];

/// One second of orange letters that wait, slide in, hold, and jump, on a canvas with odd sides.
fn spec() -> SceneSpec {
    let preset = r#"{ "defaults": { "character_delay": 0 }, "tracks": [
        { "type": "opacity", "start_time": 0.1, "duration": 0.2, "from": 0, "to": 1 },
        { "type": "translation", "start_time": 0.1, "keyframes": [
            { "time": 0, "value": [-25, 9] }, { "time": 0.4, "value": [0, 0], "interp": "constant" },
            { "time": 0.7, "value": [21, -5] } ] } ] }"#;
    let style = Style::new().font_size(64.0).font_weight(900.0).color("#ff6010".parse().unwrap());
    let layer = Layer::text("Hi").style(style).preset(Preset::parse("test", preset).unwrap());
    SceneSpec::new().size(151, 91).duration(1.0).layer(layer)
}

/// A stand-in for a photograph: smooth colours under a grain.
fn photo((width, height): (u32, u32)) -> MemoryAssets {
    let photo = RgbaImage::from_fn(width, height, |x, y| {
        let grain = (x * 7919 + y * 104_729).wrapping_pow(3).wrapping_mul(0x9e37_79b1) >> 29;
        [40 + x % 170 + grain, 60 + y % 150 + grain, 200 - (x + y) % 130, 255].map(|level| level as u8).into()
    });
    let mut png = std::io::Cursor::new(Vec::new());
    photo.write_to(&mut png, kinetype::image::ImageFormat::Png).unwrap();
    MemoryAssets::new().with_file("photo.png", png.into_inner())
}

/// The letters of [`spec`] over a [`photo`].
fn over_photo(size: (u32, u32)) -> Scene {
    spec().size(size.0, size.1).assets(photo(size)).background_image("photo.png").build().unwrap()
}

fn frames_of(scene: &Scene) -> Vec<RgbaImage> {
    (0..scene.frame_count()).map(|frame| scene.image(scene.frame_rate().time_of(frame)).unwrap()).collect()
}

fn split_frames(pixels: &[u8], (width, height): (u32, u32)) -> Vec<RgbaImage> {
    let frames = pixels.chunks((4 * width * height) as usize);
    frames.map(|frame| RgbaImage::from_raw(width, height, frame.to_vec()).unwrap()).collect()
}

fn output_of(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}
