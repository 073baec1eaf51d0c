//! The smallest canvas that holds a whole animation.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::BoundLayer;
use super::copies::CopyPoser;
use super::poser::{Instant, Poser, Stage};
use super::spec::{CanvasSize, MotionBlur};
use super::timing::Timing;
use super::tree::Tree;
use crate::display::{ShapeBuilder, blur_reach, transformed};
use crate::paint::Painter;
use crate::{AnimationFrameData, Error, Rect, Result, limits};

/// A short animation is also measured between its frames, where a single picture may be taken.
const MEASUREMENTS_WANTED: u64 = 512;
const MOST_MEASUREMENTS_A_FRAME: u64 = 8;
/// Measuring a shorter text is hardly quicker.
const FEWEST_CHARACTERS: usize = 10;

/// Moves the layers, by whole px, onto the smallest canvas that holds their ink at every frame. If they were placed on
/// a `canvas`, only the ink on that counts.
pub(super) fn fit(
    layers: &mut [Arc<BoundLayer>],
    tree: &mut Tree,
    timing: Timing,
    motion_blur: Option<MotionBlur>,
    canvas: Option<Vec2>,
) -> Result<(u32, u32)> {
    let offsets = offsets(timing, motion_blur);
    let poses = |layer: &Arc<BoundLayer>| {
        let frames = frames_around(layer, timing);
        frames.end.saturating_sub(frames.start)
            * (offsets.len()
                * layer.parts().map(|part| part.content.units().len()).sum::<usize>().max(FEWEST_CHARACTERS))
                as u64
            * (1 + layer.timeline.copies().count() as u64)
    };
    if layers.iter().map(poses).sum::<u64>() > limits::AUTO_SIZE_POSES {
        return Err(Error::input(format!("{} frames of this much text are too many to measure", timing.frame_count))
            .with_help("give a size in px, which a shorter render with an automatic size will tell you"));
    }
    let stage = Stage { tree, layers, camera: None };
    let ink = layers
        .iter()
        .enumerate()
        .filter(|(index, _)| tree.is_seen(*index))
        .flat_map(|(index, layer)| layer.parts().map(move |part| (index, part)))
        .map(|(index, part)| ink(stage, index, part, timing, &offsets))
        .fold(Rect::EMPTY, Rect::union);
    let ink = canvas.map_or(ink, |max| ink.intersection(Rect { min: Vec2::ZERO, max }));
    if ink.is_empty() {
        return Ok((1, 1));
    }
    let size = (ink.max.ceil() - ink.min.floor()).max(Vec2::ONE).as_uvec2();
    CanvasSize::Fixed(size.x, size.y)
        .check()
        .map_err(|error| error.with_help("the animation reaches that far: make it smaller, or give a size"))?;
    tree.nodes.iter_mut().for_each(|node| node.motion.translate(-ink.min.floor()));
    for layer in layers.iter_mut().filter_map(Arc::get_mut) {
        layer.translate(-ink.min.floor());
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

/// Around all that a part of the layer at `index` draws on the canvas.
fn ink(stage: Stage<'_>, index: usize, layer: &BoundLayer, timing: Timing, offsets: &[f64]) -> Rect {
    let (mut painter, mut poser, mut builder) = (Painter::default(), Poser::default(), ShapeBuilder::default());
    let moves = stage.tree.moves(index);
    let mut frame = vec![AnimationFrameData::HIDDEN; layer.content.units().len()];
    let (mut before, mut copies) = (frame.clone(), CopyPoser::default());
    let (mut own, mut ink) = (Rect::EMPTY, Rect::EMPTY);
    let times = frames_around(layer, timing).map(|frame| timing.frame_rate.time_of(frame));
    for time in times.filter(|&time| layer.is_shown(time)) {
        for time in offsets.iter().map(|offset| time + offset / timing.frame_rate.as_f64()) {
            layer.pose(time, 0, &mut poser.scratch, &mut frame);
            let of_copies = copies.bounds(layer, time, &frame, &mut builder);
            if frame != before {
                own = painter.bounds(&layer.prepared, &frame, &mut builder);
                std::mem::swap(&mut frame, &mut before);
            } else if !moves && of_copies.is_empty() {
                continue;
            }
            let pose = poser.on_canvas(stage, index, Instant::at(time));
            if pose.opacity > 0.0 || !moves {
                ink = ink
                    .union(transformed(own.union(of_copies), pose.transform).inflated(blur_reach(pose.effects.blur)));
            }
        }
    }
    ink
}
