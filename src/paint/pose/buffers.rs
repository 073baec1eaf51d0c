//! The storage for one posed layer.

use super::plates::Plates;
use super::posed::PosedLayer;
use super::reshape::Reshaped;
use super::state::Pose;
use super::transforms::pose_all;
use crate::AnimationFrameData;
use crate::display::ShapeBuilder;
use crate::paint::prepare::layer::PreparedLayer;

#[derive(Default)]
pub(crate) struct PoseBuffers {
    poses: Vec<Pose>,
    reshaped: Reshaped,
    pub(crate) plates: Plates,
    scale: f32,
}

impl PoseBuffers {
    /// Poses `layer` for a picture that has `scale` px for each of its own.
    pub(crate) fn set(
        &mut self,
        layer: &PreparedLayer,
        frame: &[AnimationFrameData],
        scale: f32,
        builder: &mut ShapeBuilder,
    ) {
        self.scale = scale;
        pose_all(layer, frame, &mut self.poses);
        self.reshaped.update(layer, frame, &self.poses, scale, builder);
        self.plates.update(PosedLayer { layer, frame, poses: &self.poses, reshaped: &self.reshaped, scale }, builder);
    }

    /// The result, given the `layer` and the `frame` that it was last [`set`](Self::set) for.
    pub(crate) fn posed<'a>(&'a self, layer: &'a PreparedLayer, frame: &'a [AnimationFrameData]) -> PosedLayer<'a> {
        PosedLayer { layer, frame, poses: &self.poses, reshaped: &self.reshaped, scale: self.scale }
    }
}
