//! What the peers draw: the output of `kinetype data`.

use std::collections::BTreeMap;
use std::ops::Range;

use kinetype::Scene;
use serde::Deserialize;

use crate::Result;

/// The JSON for `frames` of `scene`.
pub fn json(scene: &Scene, frames: Range<u64>) -> Result<Vec<u8>> {
    let mut json = Vec::new();
    scene.write_data(frames.map(|frame| scene.frame_rate().time_of(frame)), &mut json)?;
    Ok(json)
}

#[derive(Deserialize)]
pub struct Data {
    pub width: u16,
    pub height: u16,
    pub fonts: [Font; 1],
    pub characters: Vec<Character>,
    pub frames: Vec<Frame>,
}

#[derive(Deserialize)]
pub struct Font {
    pub variations: BTreeMap<String, f32>,
}

#[derive(Deserialize)]
pub struct Character {
    pub font_size: f32,
    pub glyphs: Vec<Glyph>,
}

#[derive(Deserialize)]
pub struct Glyph {
    pub id: u32,
    pub position: [f32; 2],
}

#[derive(Deserialize)]
pub struct Frame {
    pub characters: Vec<Pose>,
}

#[derive(Deserialize)]
pub struct Pose {
    pub color: [f32; 4],
    pub opacity: f32,
    pub shadow_offset: (f64, f64),
    pub shadow_color: [f32; 4],
    pub transform: [f64; 6],
}
