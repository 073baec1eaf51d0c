//! The smallest canvas that holds a whole animation.

use std::ops::Range;

use glam::Vec2;

use super::BoundLayer;
use super::spec::{CanvasSize, MotionBlur};
use super::timing::Timing;
use super::tree::Tree;
use crate::display::{ShapeBuilder, transformed};
use crate::paint::Painter;
use crate::playback::Scratch;
use crate::{AnimationFrameData, Error, Rect, Result, limits};

/// A short animation is also measured between its frames, where a single picture may be taken.
const MEASUREMENTS_WANTED: u64 = 512;
const MOST_MEASUREMENTS_A_FRAME: u64 = 8;
/// Measuring a shorter text is hardly quicker.
const FEWEST_CHARACTERS: usize = 10;

/// Moves the layers, by whole px, onto the smallest canvas that holds their ink at every frame.
pub(super) fn fit(
    layers: &mut [BoundLayer],
    tree: &mut Tree,
    timing: Timing,
    motion_blur: Option<MotionBlur>,
) -> Result<(u32, u32)> {
    let offsets = offsets(timing, motion_blur);
    let poses = |layer: &BoundLayer| {
        let frames = frames_around(layer, timing);
        frames.end.saturating_sub(frames.start) * (offsets.len() * layer.characters.len().max(FEWEST_CHARACTERS)) as u64
    };
    if layers.iter().map(poses).sum::<u64>() > limits::AUTO_SIZE_POSES {
        return Err(Error::input(format!("{} frames of this much text are too many to measure", timing.frame_count))
            .with_help("give a size in px, which a shorter render with an automatic size will tell you"));
    }
    let ink = layers
        .iter()
        .enumerate()
        .filter(|(index, _)| tree.is_seen(*index))
        .map(|(index, layer)| transformed(ink(layer, timing, &offsets), tree.to_canvas(index)))
        .fold(Rect::EMPTY, Rect::union);
    if ink.is_empty() {
        return Ok((1, 1));
    }
    let size = (ink.max.ceil() - ink.min.floor()).max(Vec2::ONE).as_uvec2();
    CanvasSize::Fixed(size.x, size.y)
        .check()
        .map_err(|error| error.with_help("the animation reaches that far: make it smaller, or give a size"))?;
    tree.follow_translation(-ink.min.floor());
    for layer in layers {
        layer.content.translate(-ink.min.floor());
        layer.prepared.translate(-ink.min.floor());
    }
    Ok((size.x, size.y))
}

/// When each frame is measured, in frames from its own time.
fn offsets(timing: Timing, motion_blur: Option<MotionBlur>) -> Vec<f64> {
    let between = (MEASUREMENTS_WANTED / timing.frame_count).clamp(1, MOST_MEASUREMENTS_A_FRAME);
    let mut offsets: Vec<f64> = (0..between).map(|step| step as f64 / between as f64).collect();
    offsets.extend(motion_blur.into_iter().flat_map(MotionBlur::offsets));
    offsets
}

/// The frames in which `layer` is shown, and perhaps one more at each end.
fn frames_around(layer: &BoundLayer, timing: Timing) -> Range<u64> {
    let [start, end] = [layer.start, layer.end].map(|time| time * timing.frame_rate.as_f64());
    start as u64..(end.ceil() as u64).min(timing.frame_count)
}

fn ink(layer: &BoundLayer, timing: Timing, offsets: &[f64]) -> Rect {
    let (mut painter, mut scratch, mut builder) = (Painter::default(), Scratch::default(), ShapeBuilder::default());
    let mut frame = vec![AnimationFrameData::HIDDEN; layer.characters.len()];
    let mut before = frame.clone();
    let mut ink = Rect::EMPTY;
    let times = frames_around(layer, timing).map(|frame| timing.frame_rate.time_of(frame));
    for time in times.filter(|&time| layer.is_shown(time)) {
        for offset in offsets {
            layer.pose(time + offset / timing.frame_rate.as_f64(), &mut scratch, &mut frame);
            if frame != before {
                ink = ink.union(painter.bounds(&layer.prepared, &frame, &mut builder));
                std::mem::swap(&mut frame, &mut before);
            }
        }
    }
    ink
}
