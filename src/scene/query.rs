//! Questions that an editor asks of a scene: where a layer is, and what is under the pointer.

use std::fmt;
use std::ops::Range;

use glam::{Mat3, Vec2};

use super::built::Scene;
use super::copies::CopyPoser;
use super::layer::BoundLayer;
use super::poser::{Instant, NodePose, Poser};
use super::spec::{Layer, template};
use crate::display::{ShapeBuilder, blur_reach, project, transformed};
use crate::paint::Painter;
use crate::playback::{Scratch, check_time};
use crate::text::written_range;
use crate::{AnimationFrameData, Rect, Result};

/// One of a built scene's layers.
#[derive(Clone, Copy)]
pub struct SceneLayer<'a> {
    scene: &'a Scene,
    index: usize,
}

impl Scene {
    /// Its layers and those of its groups, in the order of drawing. A group comes before its children.
    pub fn layers(&self) -> impl ExactSizeIterator<Item = SceneLayer<'_>> + DoubleEndedIterator {
        (0..self.bound_layers().len()).map(|index| SceneLayer { scene: self, index })
    }

    /// The layer with this `id`, or the first copy of a repeated one.
    pub fn layer(&self, id: &str) -> Option<SceneLayer<'_>> {
        self.layers().find(|layer| layer.bound().spec.get_id() == Some(id))
    }

    /// The layer that holds one of its [`characters`](Self::characters).
    pub fn layer_of(&self, character: usize) -> Option<SceneLayer<'_>> {
        self.layers().nth(self.bound_layers().partition_point(|layer| layer.all_characters().end <= character))
    }

    /// For each of its [`characters`](Self::characters), the transform from its place at rest to the picture at `time`
    /// seconds. The bottom row gives perspective.
    ///
    /// # Errors
    /// As [`frame_data`](Self::frame_data).
    pub fn transforms(&self, time: f64) -> Result<Vec<Mat3>> {
        Ok(self.transforms_of(&self.frame_data(time)?, time).into_iter().map(|(transform, _)| transform).collect())
    }

    /// The topmost of its [`characters`](Self::characters) whose cell, as it is at `time` seconds, holds a `point` of
    /// the picture. One that is not yet or no longer seen does not count.
    ///
    /// # Errors
    /// As [`frame_data`](Self::frame_data).
    pub fn character_at(&self, point: Vec2, time: f64) -> Result<Option<usize>> {
        check_time(time)?;
        let mut poser = Poser::default();
        let mut seen =
            self.layers().rev().filter(|layer| self.tree().is_seen(layer.index) && !layer.characters().is_empty());
        Ok(seen.find_map(|layer| {
            let pose = Some(layer.pose(time, &mut poser)).filter(|pose| pose.opacity > 0.0)?;
            let point = project(pose.transform.inverse(), point);
            layer.bound().texts().rev().find_map(|text| {
                let hit = Painter::hit_test(&text.prepared, text.content.characters(), &frame_of(text, time), point);
                Some(text.characters.start + hit?)
            })
        }))
    }

    /// The bytes that a character comes from in its [layer's](Self::layer_of) text as that is written, with its
    /// markup. One from a variable has the whole `{name}`. A rectangle, a picture or a text that changes has none.
    pub fn source_range(&self, character: usize) -> Option<Range<usize>> {
        let layer = self.layer_of(character).filter(|layer| layer.bound().later.is_empty())?;
        let (spec, bound) = (layer.spec(), layer.bound());
        let offset = bound.content.layout()?.attributes[character - bound.characters.start].source as usize;
        let (written, variables) = (spec.text.as_deref()?, &*bound.scope);
        let expanded = template::expand(written, variables, spec.markup).ok()?;
        template::written_range(written, variables, spec.markup, written_range(&expanded, spec.markup, offset)?)
    }

    /// One of its layers' box at rest, in its group's space.
    #[cfg(feature = "studio")]
    pub(crate) fn rest_box(&self, layer: &BoundLayer) -> Rect {
        let motion = layer.index.map(|index| &self.tree().nodes[index].motion);
        motion.map_or(Rect::EMPTY, |motion| transformed(motion.block, motion.rest()))
    }

    /// Each character's transform in `frame`, and its layer's opacity, at `time`.
    pub(super) fn transforms_of(&self, frame: &[AnimationFrameData], time: f64) -> Vec<(Mat3, f32)> {
        let mut poser = Poser::default();
        let of_layer = |layer: SceneLayer<'_>| {
            let of_text = |text: &BoundLayer| Painter::transforms(&text.prepared, &frame[text.characters.clone()]);
            let poses: Vec<Mat3> = layer.bound().texts().flat_map(of_text).collect();
            let NodePose { transform: outer, opacity, .. } = layer.pose(time, &mut poser);
            poses.into_iter().map(move |pose| (if outer == Mat3::IDENTITY { pose } else { outer * pose }, opacity))
        };
        self.layers().filter(|layer| !layer.characters().is_empty()).flat_map(of_layer).collect()
    }
}

impl<'a> SceneLayer<'a> {
    /// Its place among the scene's [`layers`](Scene::layers).
    pub fn index(self) -> usize {
        self.index
    }

    /// The layer as it is written.
    pub fn spec(self) -> &'a Layer {
        self.bound().path.find(self.scene.spec().layers())
    }

    /// The group that it is in.
    pub fn parent(self) -> Option<Self> {
        self.scene.tree().nodes[self.index].parent.map(|index| Self { index, ..self })
    }

    /// Its own among the scene's [`characters`](Scene::characters). A group has none.
    pub fn characters(self) -> Range<usize> {
        self.bound().all_characters()
    }

    /// When it is shown, in seconds of the scene. It has no end unless it or its group has a duration, scrolls, or is in a sequence.
    pub fn time(self) -> Range<f64> {
        self.bound().start..self.bound().end
    }

    /// From its own space, where its characters have their cells, to the picture, at rest: with no keys, no scrolling,
    /// no presets of groups and no camera. The bottom row gives perspective.
    pub fn transform(self) -> Mat3 {
        Mat3::from(self.scene.viewport().transform) * self.scene.tree().to_canvas(self.index)
    }

    /// As [`transform`](Self::transform), with all of those at `time` seconds.
    ///
    /// # Errors
    /// As [`Scene::frame_data`].
    pub fn transform_at(self, time: f64) -> Result<Mat3> {
        check_time(time).map(|()| self.pose(time, &mut Poser::default()).transform)
    }

    /// In the picture.
    fn pose(self, time: f64, poser: &mut Poser) -> NodePose {
        let (pose, view) = (
            poser.on_canvas(self.scene.stage(), self.index, Instant::at(time)),
            Mat3::from(self.scene.viewport().transform),
        );
        NodePose { transform: view * pose.transform, effects: pose.effects.transformed(view, Vec2::ZERO), ..pose }
    }

    /// The bounding box of its layout at rest, in the picture's px. An empty text has none.
    pub fn layout_bounds(self) -> Option<Rect> {
        Some(transformed(self.bound().content.block(), self.transform())).filter(|bounds| !bounds.is_empty())
    }

    /// A bounding box of all that it draws at `time` seconds, in the picture's px: strokes, shadows and boxes too,
    /// and a group's children. There is none while it draws nothing.
    ///
    /// # Errors
    /// As [`Scene::frame_data`].
    pub fn bounds(self, time: f64) -> Result<Option<Rect>> {
        check_time(time)?;
        Ok(Some(self.ink(time, &mut ShapeBuilder::default(), &mut Poser::default()))
            .filter(|bounds| !bounds.is_empty()))
    }

    fn ink(self, time: f64, builder: &mut ShapeBuilder, poser: &mut Poser) -> Rect {
        let pose = self.pose(time, poser);
        if pose.opacity <= 0.0 {
            return Rect::EMPTY;
        }
        let of_part = |part: &BoundLayer| {
            let frame = frame_of(part, time);
            let own = Painter::default().bounds(&part.prepared, &frame, builder);
            own.union(CopyPoser::default().bounds(part, time, &frame, builder))
        };
        let own = self.bound().parts().map(of_part).fold(Rect::EMPTY, Rect::union);
        let nodes = &self.scene.tree().nodes;
        let children = nodes[self.index].children.iter().filter(|&&index| nodes[index].is_visible);
        children
            .map(|&index| Self { index, ..self }.ink(time, builder, poser))
            .fold(transformed(own, pose.transform).inflated(blur_reach(pose.effects.blur)), Rect::union)
    }

    pub(crate) fn bound(self) -> &'a BoundLayer {
        &self.scene.bound_layers()[self.index]
    }
}

fn frame_of(part: &BoundLayer, time: f64) -> Vec<AnimationFrameData> {
    let mut frame = vec![AnimationFrameData::HIDDEN; part.content.units().len()];
    part.evaluate(time, &mut Scratch::default(), &mut frame);
    frame
}

impl fmt::Debug for SceneLayer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SceneLayer").field(&self.bound().path.to_string()).finish()
    }
}
