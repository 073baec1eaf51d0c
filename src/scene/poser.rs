//! Where each node of the tree is at one time: by its keys, by its group's presets and by the camera.

use std::sync::Arc;

use glam::{Mat3, Vec2};

use super::camera::Camera;
use super::layer::BoundLayer;
use super::tree::Tree;
use crate::AnimationFrameData;
use crate::display::{Effects, ShapeBuilder, linearized};
use crate::paint::Painter;
use crate::playback::{Scratch, Waited};

/// What is posed.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    pub(super) tree: &'a Tree,
    pub(super) layers: &'a [Arc<BoundLayer>],
    pub(super) camera: Option<&'a Camera>,
}

/// A moment, and the slot in which what is worked out for it is kept. With no time, all is at rest.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Instant {
    pub(super) time: Option<f64>,
    pub(super) slot: usize,
}

impl Instant {
    pub(super) fn at(time: f64) -> Self {
        Self { time: Some(time), slot: 0 }
    }
}

/// A node as one picture, in its parent's space.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct NodePose {
    pub(super) transform: Mat3,
    pub(super) opacity: f32,
    pub(super) effects: Effects,
}

/// One thread's working storage.
#[derive(Default)]
pub(super) struct Poser {
    pub(super) scratch: Scratch,
    painter: Painter,
    builder: ShapeBuilder,
    /// For each slot, and then for each group that has presets.
    groups: Vec<Vec<UnitPoses>>,
}

#[derive(Default)]
struct UnitPoses {
    /// What they were worked out for.
    time: Option<f64>,
    frame: Vec<AnimationFrameData>,
    poses: Vec<(Mat3, Effects)>,
}

impl Poser {
    pub(super) fn forget_scene(&mut self) {
        self.groups.clear();
    }

    /// Gives whether it is new.
    pub(super) fn set_waited(&mut self, waited: Waited) -> bool {
        let is_new = std::mem::replace(&mut self.scratch.waited, waited) != waited;
        if is_new {
            self.groups.iter_mut().flatten().for_each(|units| units.time = None);
        }
        is_new
    }

    pub(super) fn pose(&mut self, stage: Stage<'_>, index: usize, at: Instant) -> NodePose {
        let node = &stage.tree.nodes[index];
        let own = node.motion.at(at.time.zip(stage.layers.get(index)).map(|(time, layer)| time - layer.start));
        let mut pose = NodePose {
            transform: own.transform,
            opacity: own.opacity,
            effects: Effects { blur: own.blur, ..Effects::NONE },
        };
        if let Some((data, (transform, effects))) = self.unit(stage, index, at) {
            let blur = Vec2::new(own.blur.x.hypot(effects.blur.x), own.blur.y.hypot(effects.blur.y));
            let opacity = if data.wipe > 0.0 { own.opacity * data.opacity * data.write } else { 0.0 };
            pose = NodePose { transform: transform * own.transform, opacity, effects: Effects { blur, ..effects } };
        }
        if let Some((camera, time)) = stage.camera.zip(at.time).filter(|_| node.parent.is_none() && !node.is_fixed) {
            let view = camera.transform(time);
            (pose.transform, pose.effects) = (view * pose.transform, pose.effects.transformed(view, Vec2::ZERO));
        }
        pose
    }

    /// What its group's presets do to a node: its frame data, its transform and its effects.
    pub(super) fn unit(
        &mut self,
        stage: Stage<'_>,
        index: usize,
        at: Instant,
    ) -> Option<(&AnimationFrameData, (Mat3, Effects))> {
        let node = &stage.tree.nodes[index];
        let (unit, group, time) = (node.unit?, node.parent?, at.time?);
        self.groups.resize_with(self.groups.len().max(at.slot + 1), Vec::new);
        let (slot, layer) = (&mut self.groups[at.slot], &stage.layers[group]);
        slot.resize_with(slot.len().max(group + 1), UnitPoses::default);
        let units = &mut slot[group];
        if units.time.replace(time) != Some(time) {
            units.frame.resize(layer.content.units().len(), AnimationFrameData::IDENTITY);
            layer.pose(time, 0, &mut self.scratch, &mut units.frame);
            self.painter.pose_units(&layer.prepared, &units.frame, &mut self.builder, &mut units.poses);
        }
        Some((&units.frame[unit], units.poses[unit]))
    }

    /// A node's pose on the canvas, through all its groups. Of the effects, it has only the blur.
    pub(super) fn on_canvas(&mut self, stage: Stage<'_>, index: usize, at: Instant) -> NodePose {
        let own = self.pose(stage, index, at);
        let Some(parent) = stage.tree.nodes[index].parent else { return own };
        let outer = self.on_canvas(stage, parent, at);
        let near = stage.tree.nodes[index].motion.block.min.clamp(Vec2::splat(-1e6), Vec2::splat(1e6));
        let blur = Effects { blur: own.effects.blur, ..Effects::NONE }
            .transformed(linearized(outer.transform, near).into(), near)
            .blur;
        NodePose {
            transform: outer.transform * own.transform,
            opacity: outer.opacity * own.opacity,
            effects: Effects { blur: blur + outer.effects.blur, ..Effects::NONE },
        }
    }
}
