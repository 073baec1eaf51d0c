//! A custom track for a type of the host's, and two clips that key it.

use kinetype::curve::{Curve, Key};
use kinetype::playback::{CustomTrack, Player};
use kinetype::preset::{Preset, TrackOptions};
use kinetype::{Character, Result};

/// Stands for a light in the host's own world.
#[derive(Default)]
pub struct Light {
    pub intensity: f32,
}

struct Intensity(Curve<f32>);

impl CustomTrack for Intensity {
    type Target = Light;
    type State = f32;

    fn blend_id(&self) -> &str {
        "light.intensity"
    }

    fn duration(&self) -> f64 {
        self.0.duration()
    }

    fn calculate_state(&self, _: &Light, time: f64) -> f32 {
        self.0.sample(time)
    }

    fn mix_state(&self, a: f32, b: f32, t: f32) -> f32 {
        a + (b - a) * t
    }

    fn rest_state(&self, _: &Light) -> f32 {
        0.0
    }

    fn apply_state(&self, light: &mut Light, intensity: f32) {
        light.intensity = intensity;
    }
}

/// A player with two clips: in `calm` the light rises to 2 with the title, and in `alarm` it pulses from 6 to 10.
pub fn player(characters: &[Character]) -> Result<Player> {
    let mut player = Player::new(characters);
    player.add("calm", &lit("rise", &[(0.0, 0.0), (1.0, 2.0)])?)?;
    player.add("alarm", &lit("wave", &[(0.0, 6.0), (0.5, 10.0), (1.0, 6.0)])?)?;
    Ok(player)
}

/// A built-in preset that also drives the light through `keys` of time and intensity.
fn lit(name: &str, keys: &[(f64, f32)]) -> Result<Preset> {
    let curve = Curve::new(keys.iter().map(|&(time, intensity)| Key::new(time, intensity)))?;
    let mut preset = Preset::load(name)?;
    preset.push_custom_track(Intensity(curve), TrackOptions::default())?;
    Ok(preset)
}
