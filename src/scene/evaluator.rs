//! Walks the tree at one time, which gives a frame's state.

mod copies;
mod layer;

use std::ops::Range;
use std::sync::Arc;

use glam::{Mat3, Vec2};

use super::built::Scene;
use super::copies::CopyPoser;
use super::culling::Window;
use super::frame_state::{Animation, Excerpt, FrameState, Step};
use super::layer::BoundLayer;
use super::poser::{Instant, NodePose, Poser};
use super::spec::MotionBlur;
use super::tree::NodeContent;
use crate::curve::INSTANT;
use crate::display::{CompositeMode, Effects, GroupId, project};
use crate::playback::Waited;
use crate::preset::TrackType;
use crate::{AnimationFrameData, Result};

/// One thread's working storage for evaluating a scene.
#[derive(Default)]
pub(super) struct Evaluator {
    poser: Poser,
    copies: CopyPoser,
    /// Whether a group that some frame needs is in every frame.
    pub(super) keeps_groups: bool,
    /// The pages that a state still holds, by their nodes and their numbers.
    pages: Vec<((usize, usize), Arc<BoundLayer>)>,
    /// Likewise, by their nodes and their clusters.
    excerpts: Vec<(ExcerptKey, Arc<Excerpt>)>,
}

type ExcerptKey = (usize, Range<usize>);

impl Evaluator {
    /// Drops what belongs to one scene.
    pub(super) fn forget_scene(&mut self) {
        self.poser.forget_scene();
        self.pages.clear();
        self.excerpts.clear();
    }

    /// Has loops run on by what a dialogue has `waited`. Gives whether that is new.
    pub(super) fn set_waited(&mut self, waited: Waited) -> bool {
        self.poser.set_waited(waited)
    }

    pub(super) fn evaluate(&mut self, scene: &Scene, animation: Animation<'_>, state: &mut FrameState) -> Result<()> {
        state.steps.clear();
        state.copies.clear();
        let length = self.append(scene, animation, state, 0)?;
        state.frames.truncate(length);
        Ok(())
    }

    /// Adds a scene on top of a `state`, of whose frame data the first `length` are in use. Gives how many are then.
    pub(super) fn append(
        &mut self,
        scene: &Scene,
        animation: Animation<'_>,
        state: &mut FrameState,
        length: usize,
    ) -> Result<usize> {
        let (time, shutter) = match animation {
            Animation::At(time, shutter) => (Some(time), shutter),
            Animation::Given(_) => (None, MotionBlur::NONE),
        };
        let mut walk = Walk { evaluator: self, scene, animation, state, length };
        let context = Context {
            at: Instant { time, slot: 0 },
            shutter,
            outer: scene.viewport().transform.into(),
            is_moved: false,
        };
        scene
            .tree()
            .roots
            .iter()
            .filter(|&&root| scene.tree().nodes[root].is_visible)
            .try_for_each(|&root| walk.node(root, context, false))?;
        let length = walk.length;
        self.pages.retain(|(_, layer)| Arc::strong_count(layer) > 1);
        self.excerpts.retain(|(_, excerpt)| Arc::strong_count(excerpt) > 1);
        Ok(length)
    }
}

/// What a node is drawn under.
#[derive(Clone, Copy)]
struct Context {
    at: Instant,
    /// It is closed within a sample.
    shutter: MotionBlur,
    /// From its parent's space to the picture.
    outer: Mat3,
    /// Whether a group that it is in moves while the shutter is open.
    is_moved: bool,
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
    fn pose(&mut self, index: usize, at: Instant) -> NodePose {
        self.evaluator.poser.pose(self.scene.stage(), index, at)
    }

    /// From the space of a node's parent to the picture.
    fn outer(&mut self, index: usize, at: Instant) -> Mat3 {
        let (view, parent) = (Mat3::from(self.scene.viewport().transform), self.scene.tree().nodes[index].parent);
        parent.map_or(view, |parent| view * self.evaluator.poser.on_canvas(self.scene.stage(), parent, at).transform)
    }

    /// The moments while `shutter` is open, if they are several.
    fn samples(&self, Context { at, shutter, .. }: Context) -> impl Iterator<Item = Instant> + use<> {
        let frame_rate = self.scene.frame_rate().as_f64();
        let time = at.time.filter(|_| shutter.offsets().nth(1).is_some());
        (1..)
            .zip(shutter.offsets())
            .map_while(move |(slot, offset)| Some(Instant { time: Some(time? + offset / frame_rate), slot }))
    }

    /// Whether a node moves against its parent while the shutter is open.
    fn moves(&mut self, index: usize, context: Context) -> bool {
        let (node, mut samples) = (&self.scene.tree().nodes[index], self.samples(context));
        let is_framed = node.parent.is_none() && !node.is_fixed && self.scene.stage().camera.is_some();
        let Some(first) = samples.next().filter(|_| is_framed || node.unit.is_some() || node.motion.moves()) else {
            return false;
        };
        let place = |pose: NodePose| (pose.transform, pose.effects.clip, pose.effects.wipe);
        let first = place(self.pose(index, first));
        samples.any(|at| place(self.pose(index, at)) != first)
    }

    /// Draws a node, with motion blur if it moves. A matte has nothing to blend with.
    fn node(&mut self, index: usize, mut context: Context, is_matte: bool) -> Result<()> {
        let (node, first) = (&self.scene.tree().nodes[index], self.state.steps.len());
        let layer = self.scene.bound_layers().get(index);
        if let (Animation::At(time, _), Some(layer)) = (self.animation, layer) {
            if !layer.is_shown(time) {
                return Ok(());
            }
            // A scene starts and ends at rest.
            let last_frame = self.scene.last_frame();
            context.is_moved |= time > INSTANT && (time - last_frame).abs() > INSTANT && self.moves(index, context);
        }
        // Samples are pictures of their own, in which a layer would have nothing to blend with.
        let is_sampled = context.is_moved && (!node.holds_blend || node.is_isolated());
        let blend = if is_matte { CompositeMode::SrcOver } else { node.blend };
        if !is_sampled {
            return self.picture(index, context, blend);
        }
        self.state.steps.push(Step::BeginGroup);
        let mut count = 0;
        for at in self.samples(context) {
            let outer = self.outer(index, at);
            self.picture(
                index,
                Context { at, shutter: MotionBlur::NONE, outer, is_moved: false },
                CompositeMode::SrcOver,
            )?;
            self.state.steps.push(Step::EndSample);
            count += 1;
        }
        match self.state.steps.len() == first + 1 + count {
            true => self.state.steps.truncate(first),
            false => self.state.steps.push(Step::end_group(blend, Effects::NONE, None)),
        }
        Ok(())
    }

    /// A node with its blur, its matte and its opacity.
    fn picture(&mut self, index: usize, context: Context, mode: CompositeMode) -> Result<()> {
        let (node, first) = (&self.scene.tree().nodes[index], self.state.steps.len());
        let NodePose { transform, opacity, effects } = self.pose(index, context.at);
        if opacity <= 0.0 {
            return Ok(());
        }
        let is_kept = self.evaluator.keeps_groups && node.may_be_isolated();
        let is_isolated =
            opacity < 1.0 || mode != CompositeMode::SrcOver || node.matte.is_some() || !effects.is_none() || is_kept;
        let inner = Context { outer: context.outer * transform, ..context };
        if !is_isolated {
            return self.content(index, inner);
        }
        let near = project(transform, node.motion.block.point(Vec2::splat(0.5)));
        let mut effects = effects.transformed(context.outer, if near.is_finite() { near } else { Vec2::ZERO });
        // A matte cuts what has been blurred.
        let blur = node.matte.map(|_| std::mem::take(&mut effects.blur)).filter(|blur| *blur != Vec2::ZERO);
        self.state.steps.extend([Some(Step::BeginGroup), blur.map(|_| Step::BeginGroup)].into_iter().flatten());
        let start = self.state.steps.len();
        self.content(index, inner)?;
        if self.state.steps.len() == start {
            self.state.steps.truncate(first);
            return Ok(());
        }
        self.state
            .steps
            .extend(blur.map(|blur| Step::end_group(CompositeMode::SrcOver, Effects { blur, ..Effects::NONE }, None)));
        if let Some((matte, mode)) = node.matte {
            self.state.steps.push(Step::BeginGroup);
            let is_moved = self.scene.tree().outwards(matte).skip(1).any(|it| self.moves(it, context));
            let outer = self.outer(matte, context.at);
            self.node(matte, Context { outer, is_moved, ..context }, true)?;
            self.state.steps.push(Step::end_group(mode, Effects::NONE, Some(GroupId::Matte)));
        }
        self.state.steps.push(Step::EndGroup { opacity, mode, effects, id: Some(GroupId::Layer(index as u32)) });
        Ok(())
    }

    /// What a node shows itself, and then its children. `context` leads from its own space.
    fn content(&mut self, index: usize, context: Context) -> Result<()> {
        let (scene, own) = (self.scene, self.state.steps.len());
        let node = &scene.tree().nodes[index];
        match (&node.content, self.animation) {
            (NodeContent::Layer, Animation::At(time, _)) => self.parts(index, time, context),
            (NodeContent::Layer, Animation::Given(_)) => {
                let layer = &scene.bound_layers()[index];
                [layer].into_iter().chain(&layer.later).for_each(|text| self.layer(index, text, context));
            }
            (NodeContent::Background(layer), _) => {
                self.layer(index, layer, Context { at: Instant { time: None, slot: 0 }, ..context })
            }
            (NodeContent::Pages(pages), Animation::At(time, _)) => {
                let Some(item) = pages.item_at(time) else { return Ok(()) };
                let built = &mut self.evaluator.pages;
                let layer = match built.iter().find(|(key, _)| *key == (index, item)) {
                    Some((_, layer)) => layer.clone(),
                    None => built.push_mut(((index, item), Arc::new(pages.build(item)?))).1.clone(),
                };
                if layer.is_shown(time) {
                    self.layer(index, &layer, context);
                }
            }
            (NodeContent::Pages(_), Animation::Given(_)) => {}
        }
        if node.children.is_empty() {
            return Ok(());
        }
        let is_masked = match self.state.steps.get(own) {
            Some(Step::Draw(plate)) if self.evaluator.keeps_groups => {
                plate.layer.timeline.fields().contains(TrackType::Size)
            }
            Some(Step::Draw(plate)) => self.state.frames[plate.frames.clone()]
                .iter()
                .any(|data| data.opacity > 0.0 && data.size.min_element() < 1.0),
            _ => false,
        };
        self.state.steps.extend(is_masked.then_some(Step::BeginGroup));
        let window = Window::new(context.outer, scene.viewport().rect());
        let seen = node
            .children
            .iter()
            .enumerate()
            .filter(|&(place, _)| node.extents.get(place).is_none_or(|&it| window.shows(it)));
        seen.filter(|&(_, &child)| scene.tree().nodes[child].is_visible)
            .try_for_each(|(_, &child)| self.node(child, context, false))?;
        self.state.steps.extend(is_masked.then_some(Step::EndMasked(own)));
        Ok(())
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
