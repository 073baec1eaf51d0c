//! A scene at one time, as plain values: which layers are shown, where, and with what frame data.

use std::ops::Range;
use std::sync::Arc;

use glam::Affine2;

use super::built::Scene;
use super::layer::BoundLayer;
use super::spec::MotionBlur;
use super::tree::NodeContent;
use crate::animation::Focus;
use crate::curve::INSTANT;
use crate::display::CompositeMode;
use crate::playback::Scratch;
use crate::{AnimationFrameData, Result};

/// All that decides a picture. Equal states give equal pictures.
#[derive(Default, PartialEq)]
pub(super) struct FrameState {
    /// From the bottom up.
    pub(super) steps: Vec<Step>,
    pub(super) frames: Vec<AnimationFrameData>,
}

#[derive(PartialEq)]
pub(super) enum Step {
    Draw(LayerState),
    BeginGroup,
    EndGroup { opacity: f32, mode: CompositeMode },
}

pub(super) struct LayerState {
    pub(super) layer: Arc<BoundLayer>,
    /// To the picture.
    pub(super) transform: Affine2,
    /// Its characters' frame data, in each sample of the shutter.
    pub(super) frames: Range<usize>,
    pub(super) focus: Option<Focus>,
}

impl PartialEq for LayerState {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.layer, &other.layer)
            && (self.transform, &self.frames, self.focus) == (other.transform, &other.frames, other.focus)
    }
}

/// Where frame data comes from.
#[derive(Clone, Copy)]
pub(super) enum Animation<'a> {
    /// The layers' presets, at a time in seconds.
    At(f64, MotionBlur),
    /// One for each of the scene's characters. Every layer is shown.
    Given(&'a [AnimationFrameData]),
}

/// One thread's working storage for evaluating a scene.
#[derive(Default)]
pub(super) struct Evaluator {
    scratch: Scratch,
    /// The layers of sequences that a state still holds, by their nodes and their numbers.
    built: Vec<((usize, usize), Arc<BoundLayer>)>,
}

impl Evaluator {
    /// Drops what belongs to one scene.
    pub(super) fn forget_scene(&mut self) {
        self.built.clear();
    }

    pub(super) fn evaluate(&mut self, scene: &Scene, animation: Animation<'_>, state: &mut FrameState) -> Result<()> {
        state.steps.clear();
        let mut walk = Walk { evaluator: self, scene, animation, state, length: 0 };
        walk.nodes(&scene.tree().roots, scene.viewport().transform)?;
        let length = walk.length;
        state.frames.truncate(length);
        self.built.retain(|(_, layer)| Arc::strong_count(layer) > 1);
        Ok(())
    }
}

struct Walk<'a> {
    evaluator: &'a mut Evaluator,
    scene: &'a Scene,
    animation: Animation<'a>,
    state: &'a mut FrameState,
    /// How much of the state's frame data has been written.
    length: usize,
}

impl Walk<'_> {
    /// `outer` leads from their parent's space to the picture.
    fn nodes(&mut self, nodes: &[usize], outer: Affine2) -> Result<()> {
        let tree = self.scene.tree();
        let mut visible = nodes.iter().filter(|&&index| tree.nodes[index].is_visible);
        visible.try_for_each(|&index| self.node(index, outer * tree.nodes[index].transform))
    }

    fn node(&mut self, index: usize, transform: Affine2) -> Result<()> {
        let (tree, first) = (self.scene.tree(), self.state.steps.len());
        let node = &tree.nodes[index];
        if node.opacity <= 0.0 {
            return Ok(());
        }
        self.state.steps.extend(node.is_isolated().then_some(Step::BeginGroup));
        self.content(index, transform)?;
        self.nodes(&node.children, transform)?;
        if !node.is_isolated() {
            return Ok(());
        }
        if self.state.steps.len() == first + 1 {
            self.state.steps.truncate(first);
            return Ok(());
        }
        if let Some((matte, mode)) = node.matte {
            self.state.steps.push(Step::BeginGroup);
            self.node(matte, self.scene.viewport().transform * tree.to_canvas(matte))?;
            self.state.steps.push(Step::EndGroup { opacity: 1.0, mode });
        }
        self.state.steps.push(Step::EndGroup { opacity: node.opacity, mode: node.blend });
        Ok(())
    }

    fn content(&mut self, node: usize, transform: Affine2) -> Result<()> {
        let scene = self.scene;
        match (&scene.tree().nodes[node].content, self.animation) {
            (NodeContent::Layer(index), _) => self.layer(&scene.bound_layers()[*index], transform, false),
            (NodeContent::Background(layer), _) => self.layer(layer, transform, true),
            (NodeContent::Sequence(sequence), Animation::At(time, _)) => {
                let Some(item) = sequence.item_at(time) else { return Ok(()) };
                let built = &mut self.evaluator.built;
                let layer = match built.iter().find(|(key, _)| *key == (node, item)) {
                    Some((_, layer)) => layer.clone(),
                    None => built.push_mut(((node, item), Arc::new(sequence.build(item)?))).1.clone(),
                };
                self.layer(&layer, transform, false);
            }
            (NodeContent::Sequence(_), Animation::Given(_)) => {}
        }
        Ok(())
    }

    fn layer(&mut self, layer: &Arc<BoundLayer>, transform: Affine2, is_still: bool) {
        let (start, count) = (self.length, layer.characters.len());
        let mut focus = None;
        match self.animation {
            _ if count == 0 => return,
            _ if is_still => {
                let sample = self.reserve(count);
                self.state.frames[sample].fill(AnimationFrameData::IDENTITY);
            }
            Animation::At(time, _) if !layer.is_shown(time) => return,
            Animation::At(time, shutter) => {
                let frame_rate = self.scene.frame_rate().as_f64();
                // A layer starts and a scene ends at rest, but a loop is blurred at its seam as it is elsewhere.
                let last_frame = (self.scene.frame_count() - 1) as f64 / frame_rate;
                let is_at_end = [layer.start, last_frame].iter().any(|end| (time - end).abs() <= INSTANT);
                let shutter = if is_at_end && !layer.timeline.extent().is_loop { MotionBlur::NONE } else { shutter };
                for offset in shutter.offsets() {
                    let sample = self.reserve(count);
                    layer.pose(time + offset / frame_rate, &mut self.evaluator.scratch, &mut self.state.frames[sample]);
                }
                average_fades(&mut self.state.frames[start..self.length], count);
                focus = layer.box_focus(time);
            }
            Animation::Given(frame) => {
                let sample = self.reserve(count);
                self.state.frames[sample].copy_from_slice(&frame[layer.characters.clone()]);
            }
        }
        self.state.steps.push(Step::Draw(LayerState {
            layer: layer.clone(),
            transform,
            frames: start..self.length,
            focus,
        }));
    }

    /// The next `count` of the state's frame data.
    fn reserve(&mut self, count: usize) -> Range<usize> {
        self.length += count;
        if self.state.frames.len() < self.length {
            self.state.frames.resize(self.length, AnimationFrameData::HIDDEN);
        }
        self.length - count..self.length
    }
}

/// Gives a character that only fades its mean opacity in all `samples`, which spares drawing it once for each.
fn average_fades(samples: &mut [AnimationFrameData], characters: usize) {
    let count = samples.len() / characters;
    for index in (0..characters).filter(|_| count > 1) {
        let (first, all) = (samples[index], samples[index..].iter().step_by(characters));
        let fades = all.clone().any(|data| data.opacity != first.opacity);
        if fades && all.clone().all(|data| AnimationFrameData { opacity: first.opacity, ..*data } == first) {
            let mean = all.map(|data| data.opacity).sum::<f32>() / count as f32;
            samples[index..].iter_mut().step_by(characters).for_each(|data| data.opacity = mean);
        }
    }
}
