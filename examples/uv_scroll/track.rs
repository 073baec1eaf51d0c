//! A custom track for characters.

use kinetype::curve::Curve;
use kinetype::glam::Vec2;
use kinetype::playback::{CharacterTarget, CustomTrack, TrackRegistry};
use kinetype::preset::Preset;
use serde::Deserialize;

/// From 0 to 1 in 2 s, for ever. `unit` and `loop` are fields that every track has.
const PRESET: &str = r#"{
  "phase": "loop",
  "tracks": [
    { "type": "uv_scroll", "unit": "all", "loop": "repeat",
      "keyframes": [{ "time": 0, "value": [0, 0] }, { "time": 2, "value": [1, 0] }] }
  ]
}"#;

/// Moves an image fill across the letters, in fractions of its size.
#[derive(Deserialize)]
struct UvScroll {
    keyframes: Curve<Vec2>,
}

impl CustomTrack for UvScroll {
    type Target = CharacterTarget;
    type State = Vec2;

    fn blend_id(&self) -> &str {
        "uv_scroll"
    }

    fn duration(&self) -> f64 {
        self.keyframes.duration()
    }

    fn calculate_state(&self, _: &CharacterTarget, time: f64) -> Vec2 {
        self.keyframes.sample(time)
    }

    fn mix_state(&self, a: Vec2, b: Vec2, t: f32) -> Vec2 {
        a.lerp(b, t)
    }

    fn rest_state(&self, _: &CharacterTarget) -> Vec2 {
        Vec2::ZERO
    }

    fn apply_state(&self, character: &mut CharacterTarget, offset: Vec2) {
        character.frame.image_offset += offset;
    }
}

pub fn preset() -> kinetype::Result<Preset> {
    let mut registry = TrackRegistry::new();
    registry.register::<UvScroll>("uv_scroll")?;
    registry.parse("uv-scroll.json", PRESET)
}
