//! A track as the timeline draws it: its keys, its curve, and when each unit runs.

use glam::Vec4;
use serde::Serialize;
use serde_json::Value;

use crate::curve::Curve;
use crate::input::json::to_value;
use crate::playback::PlacedClip;
use crate::preset::{AnyTrack, Preset, ResolvedTrack, TrackOptions, TrackType, expand_shorthands};
use crate::scene::BoundLayer;

const CURVE_SAMPLES: u16 = 64;
/// Of a longer text, the chart shows units at even steps.
const MOST_RUNS: usize = 144;
/// Of a unit's text.
const MOST_CHARACTERS: usize = 24;

#[derive(Serialize)]
pub(super) struct TrackOutline {
    #[serde(rename = "type")]
    track_type: Option<TrackType>,
    /// With the preset's defaults and parameters filled in.
    options: Value,
    /// A muted track has none.
    motion: Option<Motion>,
}

#[derive(Serialize)]
struct Motion {
    /// Of one unit, in seconds of its keys.
    duration: f64,
    /// A key at `time` is reached by the first unit at `origin + time × rate` of the scene.
    origin: f64,
    rate: f64,
    /// In the file's order.
    keys: Value,
    /// Even samples over the duration, scaled into 0 … 1, of each component that changes.
    curves: Vec<Vec<f32>>,
    runs: Vec<Run>,
}

#[derive(Serialize)]
struct Run {
    text: String,
    /// In seconds of the scene. A unit that is not selected has none.
    times: Option<[f64; 2]>,
}

impl TrackOutline {
    /// Those of a `preset` that was bound to `layer` with `seed`, and is now `placed`.
    pub(super) fn all(preset: &Preset, layer: &BoundLayer, placed: &PlacedClip, seed: u64) -> Vec<Self> {
        let no_defaults = TrackOptions::default();
        let defaults = preset.settings().defaults.as_ref().unwrap_or(&no_defaults);
        let outline = |(index, track): (usize, &AnyTrack)| {
            let resolved = preset.resolved_tracks().iter().find(|resolved| resolved.index == index);
            Self {
                track_type: track.track_type(),
                options: to_value(&track.options().with_defaults(defaults)),
                motion: resolved.and_then(|resolved| Motion::of(track, resolved, layer, placed, seed)),
            }
        };
        preset.tracks().iter().enumerate().map(outline).collect()
    }
}

impl Motion {
    fn of(
        track: &AnyTrack,
        resolved: &ResolvedTrack,
        layer: &BoundLayer,
        placed: &PlacedClip,
        seed: u64,
    ) -> Option<Self> {
        let runs = placed.clip.runs(resolved.timing, seed)?;
        let scene_time = |time: f64| layer.start + placed.origin + time * placed.stretch;
        let run = |(characters, times): &(std::ops::Range<usize>, Option<[f64; 2]>)| Run {
            text: layer.content.units()[characters.clone()].iter().take(MOST_CHARACTERS).map(|c| c.text()).collect(),
            times: times.map(|times| times.map(scene_time)),
        };
        // An odd step does not hide every other unit of an interval.
        let step = runs.units.len().div_ceil(MOST_RUNS) | 1;
        Some(Self {
            duration: resolved.timing.duration,
            origin: scene_time(runs.origin),
            rate: runs.rate * placed.stretch,
            keys: keys_of(track, &resolved.options)?,
            curves: curves_of(&resolved.keys.as_ref()?.curve, resolved.timing.duration),
            runs: runs.units.iter().step_by(step).map(run).collect(),
        })
    }
}

fn keys_of(track: &AnyTrack, options: &TrackOptions) -> Option<Value> {
    match track {
        AnyTrack::Number(track) => Some(to_value(&expand_shorthands(track, options).ok()?)),
        AnyTrack::Vector(track) => Some(to_value(&expand_shorthands(track, options).ok()?)),
        AnyTrack::Color(track) => Some(to_value(&expand_shorthands(track, options).ok()?)),
        AnyTrack::Custom(_) => None,
    }
}

fn curves_of(curve: &Curve<Vec4>, duration: f64) -> Vec<Vec<f32>> {
    let sample = |step: u16| curve.sample(duration * f64::from(step) / f64::from(CURVE_SAMPLES));
    let samples: Vec<Vec4> = (0..=CURVE_SAMPLES).map(sample).collect();
    let least = samples.iter().copied().fold(Vec4::INFINITY, Vec4::min);
    let range = samples.iter().copied().fold(Vec4::NEG_INFINITY, Vec4::max) - least;
    let scaled = |lane: usize| samples.iter().map(|sample| (sample[lane] - least[lane]) / range[lane]).collect();
    (0..4).filter(|&lane| range[lane] > 1e-5).map(scaled).collect()
}
