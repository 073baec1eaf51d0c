//! The smallest canvas that holds a whole animation.

use glam::Vec2;

use super::BoundLayer;
use super::spec::{CanvasSize, MotionBlur};
use super::timing::Timing;
use crate::paint::Painter;
use crate::playback::Scratch;
use crate::{AnimationFrameData, Rect, Result};

/// A short animation is also measured between its frames, where a single picture may be taken.
const MEASUREMENTS_WANTED: u64 = 512;
const MOST_MEASUREMENTS_A_FRAME: u64 = 8;

/// Moves the layers, by whole px, onto the smallest canvas that holds their ink at every frame.
pub(super) fn fit(layers: &mut [BoundLayer], timing: Timing, motion_blur: Option<MotionBlur>) -> Result<(u32, u32)> {
    let ink = layers.iter().map(|layer| ink(layer, timing, motion_blur)).fold(Rect::EMPTY, Rect::union);
    if ink.is_empty() {
        return Ok((1, 1));
    }
    let size = (ink.max.ceil() - ink.min.floor()).max(Vec2::ONE).as_uvec2();
    CanvasSize::Fixed(size.x, size.y)
        .check()
        .map_err(|error| error.with_help("the animation reaches that far: make it smaller, or give a size"))?;
    for layer in layers {
        layer.subject.translate(-ink.min.floor());
        layer.artwork.translate(-ink.min.floor());
    }
    Ok((size.x, size.y))
}

fn ink(layer: &BoundLayer, timing: Timing, motion_blur: Option<MotionBlur>) -> Rect {
    let between = (MEASUREMENTS_WANTED / timing.frame_count).clamp(1, MOST_MEASUREMENTS_A_FRAME);
    let mut offsets: Vec<f64> = (0..between).map(|step| step as f64 / between as f64).collect();
    offsets.extend(motion_blur.into_iter().flat_map(MotionBlur::offsets));

    let (mut painter, mut scratch) = (Painter::default(), Scratch::default());
    let mut frame = vec![AnimationFrameData::HIDDEN; layer.characters.len()];
    let mut before = frame.clone();
    let mut ink = Rect::EMPTY;
    let times = (0..timing.frame_count).map(|frame| timing.frame_rate.time_of(frame));
    for time in times.filter(|&time| layer.is_shown(time)) {
        for offset in &offsets {
            layer.pose(time + offset / timing.frame_rate.as_f64(), &mut scratch, &mut frame);
            if frame != before {
                ink = ink.union(painter.bounds(&layer.artwork, &frame));
                std::mem::swap(&mut frame, &mut before);
            }
        }
    }
    ink
}
