//! Presets evaluated on a plain row of cells, which needs no font.

mod conformance;
mod properties;
mod timing;
mod vocabulary;

use glam::Vec2;
use icu_segmenter::GraphemeClusterSegmenter;
use serde_json::Value;

use super::{AnimationFrameData, Binding, Clip};
use crate::preset::Preset;
use crate::{Character, Rect};

/// Cells half an em wide and one em high, with the baseline at 0.8 of that.
fn lay_out(text: &str, font_size: f32) -> Vec<Character> {
    let (mut characters, mut words) = (Vec::new(), 0u32);
    for (line, row) in text.lines().filter(|row| !row.is_empty()).enumerate() {
        let breaks: Vec<usize> = GraphemeClusterSegmenter::new().segment_str(row).collect();
        let mut is_in_word = false;
        for (column, cluster) in breaks.windows(2).map(|ends| &row[ends[0]..ends[1]]).enumerate() {
            let is_white_space = cluster.trim().is_empty();
            words += u32::from(!is_white_space && !is_in_word);
            is_in_word = !is_white_space;
            let corner = Vec2::new(column as f32 * 0.5, line as f32) * font_size;
            characters.push(Character {
                text: cluster.into(),
                is_white_space,
                line: line as u32,
                word: words.saturating_sub(1),
                origin: corner + Vec2::Y * 0.8 * font_size,
                leader: characters.len() as u32,
                ..Character::of_box(Rect { min: corner, max: corner + Vec2::new(0.5, 1.0) * font_size }, font_size)
            });
        }
    }
    characters
}

fn preset(json: &Value) -> Preset {
    Preset::from_value(json, &["glow"]).unwrap()
}

fn bind(json: &Value, text: &str) -> Clip {
    Clip::new(&preset(json), &lay_out(text, 100.0), &Binding::default())
}

fn frames(clip: &Clip, time: f64) -> Vec<AnimationFrameData> {
    let mut frames = vec![AnimationFrameData::IDENTITY; clip.character_count];
    clip.evaluate(time, &mut frames);
    frames
}

fn rotations(clip: &Clip, time: f64) -> Vec<f32> {
    frames(clip, time).iter().map(|frame| frame.rotation).collect()
}

fn opacities(clip: &Clip, time: f64) -> Vec<f32> {
    frames(clip, time).iter().map(|frame| frame.opacity).collect()
}

#[track_caller]
fn assert_near(found: &[f32], expected: &[f32]) {
    let is_near = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3);
    assert!(is_near, "found {found:?}, expected {expected:?}");
}
