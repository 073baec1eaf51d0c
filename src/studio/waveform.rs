//! A scene's sound, as the timeline draws it.

use serde::Serialize;

use crate::Scene;

/// The analysis has no finer steps.
const COLUMNS_A_SECOND: f64 = 100.0;
const MOST_COLUMNS: f64 = 2000.0;
/// Of each column, which shows the loudest.
const SAMPLES: u32 = 8;
const MOST_BEATS: usize = 2000;

#[derive(Serialize)]
pub(super) struct Waveform {
    /// The scene's seconds that the levels span.
    duration: f64,
    /// From 0 to 100, at even steps.
    levels: Vec<u8>,
    beats: Vec<f64>,
}

impl Waveform {
    pub(super) fn of(scene: &Scene) -> Option<Self> {
        let sound = Some(scene.levels()).filter(|levels| levels.has_sound())?;
        let duration = sound.duration().min(scene.duration());
        let columns = (duration * COLUMNS_A_SECOND).clamp(2.0, MOST_COLUMNS) as u32;
        let level = |column: u32| {
            let time = |sample: u32| duration * f64::from(column * SAMPLES + sample) / f64::from(columns * SAMPLES);
            ((0..SAMPLES).map(|sample| sound.level(time(sample))).fold(0.0, f32::max) * 100.0).round() as u8
        };
        let beats = sound.beats().take_while(|&beat| beat <= duration).take(MOST_BEATS).collect();
        Some(Self { duration, levels: (0..columns).map(level).collect(), beats })
    }
}
