//! Each format, read back by a program that is not ours.

mod animated;
#[cfg(all(unix, feature = "cli"))]
mod faults;
#[cfg(all(unix, feature = "cli"))]
mod inputs;
mod lottie;
mod movies;
mod recordings;
mod sheets;

use std::process::Command;

use kinetype::image::RgbaImage;
use kinetype::preset::Preset;
use kinetype::{Layer, Scene, SceneSpec, Style};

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
