//! Players, graphs and custom tracks, as a host uses them.

mod custom_tracks;
mod dialogue;
mod graph;
mod mixing;
mod properties;
mod state;

use kinetype::playback::Player;
use kinetype::preset::Preset;
use kinetype::{Character, Layer, SceneSpec};
use serde_json::{Value, json};

fn characters(text: &str) -> Vec<Character> {
    SceneSpec::new().layer(Layer::text(text)).build().unwrap().characters().to_vec()
}

fn preset(json: Value) -> Preset {
    Preset::parse("test", &json.to_string()).unwrap()
}

/// Holds each field of `values` for 1 s.
fn pose(values: Value) -> Preset {
    let track = |(kind, value)| json!({ "type": kind, "from": value, "to": value });
    let tracks: Vec<_> = values.as_object().unwrap().iter().map(track).collect();
    preset(json!({ "defaults": { "duration": 1, "unit": "all" }, "tracks": tracks }))
}

/// Turns all characters together.
fn turn(from: f64, to: f64, duration: f64) -> Preset {
    preset(json!({ "tracks": [{ "type": "rotation", "from": from, "to": to, "duration": duration, "unit": "all" }] }))
}

/// A player in which each preset plays with its weight, as a clip named for its index.
fn playing(text: &str, clips: &[(&Preset, f64)]) -> Player {
    let mut player = Player::new(&characters(text));
    for (index, (preset, weight)) in clips.iter().enumerate() {
        let clip = player.add(&index.to_string(), preset).unwrap();
        let state = player.state_mut(clip).unwrap();
        state.set_weight(*weight).unwrap();
        state.play();
    }
    player
}

#[track_caller]
fn assert_near<T: Into<f64> + Copy + std::fmt::Debug, const N: usize>(actual: [T; N], expected: [f64; N]) {
    let is_near = actual.iter().zip(expected).all(|(&actual, expected)| (actual.into() - expected).abs() < 1e-4);
    assert!(is_near, "{actual:?} is not {expected:?}");
}

/// The last events of a clip that finishes after so many passes, as JSON.
fn ending(passes: u64) -> [Value; 2] {
    [json!({ "type": "pass_ended", "count": passes }), json!({ "type": "finished" })]
}
